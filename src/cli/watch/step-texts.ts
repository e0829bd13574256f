import type { RunSummary } from '../../protocol/records.ts';
import type { Access } from '../cluster/index.ts';
import { diffText, evidenceText } from './review-texts.ts';
import type { Snapshot } from './snapshot.ts';
import type { Text } from './text-page.ts';
import { TRANSCRIPT } from './transcript.ts';

/** `snapshot` has the selected step as `node`, and its selected `attempt`. */
export interface Selection {
  access: Access;
  run: Pick<RunSummary, 'name' | 'uid'>;
  snapshot: Snapshot;
}

/** A page that a key opens from a Run's page. */
export interface StepText {
  key: string;
  /** One word, for the footer. */
  name: string;
  /** For the list of keys. */
  help: string;
  /** Undefined if the selected step has no such page. It is asked for every frame, so only `read` may do I/O. */
  of(selection: Selection): Text | undefined;
}

export const STEP_TEXTS: StepText[] = [TRANSCRIPT, diffText, evidenceText];
