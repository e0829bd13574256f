import type { BlobRef } from './blobs.ts';

/** A file in a checkout's .git whose time says when the clone was complete. */
export const CLONED_MARK = 'sluice-cloned';

export interface CheckoutId {
  /** Absolute. */
  path: string;
  /** The commit that was cloned; empty for an empty repository. */
  base: string;
  /** The step, and the item, that it was cloned for. */
  step: string;
  item?: number;
}

export interface Changes {
  files: number;
  /** Lines. */
  added: number;
  removed: number;
  /** How many of the files are listed without their content, and how many show a secret as `***`. */
  omitted: number;
  masked: number;
  /** What a reader has to know besides, as sentences. */
  notes?: string[];
  /** The files, as diff-blob.ts lays them out. Absent if there are none. */
  blob?: BlobRef;
}

/** A checkout against its starting commit, as an attempt left it, or why that is not known. */
export type KeptDiff = CheckoutId & (Changes | { missing: string });

export const NO_CHANGES: Changes = { files: 0, added: 0, removed: 0, omitted: 0, masked: 0 };

/** What bounds the diffs in one event. */
export const DIFF_BOUNDS = { notes: 4, noteChars: 600, blobBytes: 128 * 2 ** 20 };

export const blobsOfDiffs = (diffs: KeptDiff[] = []): BlobRef[] =>
  diffs.flatMap((it) => ('blob' in it && it.blob) || []);

export interface ChangedFile {
  /** From the checkout's root. A name that is not UTF-8 is in quotes with octal escapes, as git writes it. */
  path: string;
  change: 'added' | 'deleted' | 'modified' | 'renamed';
  from?: string;
  /** The old and the new mode, if they differ. */
  modes?: [string, string];
  added: number;
  removed: number;
  isBinary?: true;
  /** Why the patch lacks it. */
  omitted?: 'large' | 'full' | 'secret' | 'unreadable';
  /** The steps whose secrets it has, and its size and time then. Later steps cannot mask those values themselves. */
  masked?: { by: string[]; stamp: string };
}

/** The `masked.by` of a step that has masked more than its Secrets, so that having the same ones is not enough. */
export const withOwnValues = (step: string): string => `${step}+`;

export interface DiffOrder {
  checkout: CheckoutId;
  /** Folders in it that are not its own, such as other checkouts. */
  except: string[];
  /** Read every file and check every object, in place of trusting times that the step could have forged. */
  isThorough: boolean;
  /** The latest diff of the folder, if something in it was masked. */
  earlier?: BlobRef;
  /** A step with other Secrets has left no diff, so any file may hold one of them. */
  withholds?: boolean;
}

/** The diffs that a runner takes after its command. */
export interface DiffOrders {
  /** The command that runs Sluice's own git. */
  git: string[];
  step: string;
  /** Templates have given it values to mask besides its Secrets. */
  hasOwnValues?: boolean;
  /** The `masked.by` whose values this step has too. */
  knows: string[];
  checkouts: DiffOrder[];
}

/** A part of a diff's files, each with its part of the patch. `next` is the `from` of the following page. */
export interface DiffPage {
  files: Array<ChangedFile & { patch: string }>;
  next?: number;
}
