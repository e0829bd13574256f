import { ANNOTATIONS } from '../api/names.ts';
import type { Run } from '../api/run.ts';
import type { Signer } from './signer.ts';

const PURPOSE = 'submitter';

/** The API server cuts `generateName` to this length, then appends random characters. */
const LONGEST_PREFIX = 58;
const RANDOM_CHARS = 5;

export interface NewRun {
  namespace: string;
  name?: string;
  generateName?: string;
}

/** At admission an object has no UID yet, and perhaps no name. */
export const signedName = ({ name, generateName = '' }: NewRun): string =>
  name || `${generateName.slice(0, LONGEST_PREFIX)}*`;

/** What `signedName` may have been for an object that has this name now. */
export const signedNames = (name: string): string[] => [name, `${name.slice(0, -RANDOM_CHARS)}*`];

/** The annotations that name who creates a Run. */
export function submitterStamp(run: NewRun, user: string, signer: Signer): Record<string, string> {
  return {
    [ANNOTATIONS.submitter]: user,
    [ANNOTATIONS.submitterSignature]: signer.sign(PURPOSE, run.namespace, signedName(run), user),
  };
}

/** Who created the Run, or undefined if the webhook did not sign that. */
export function submitterOf({ metadata }: Pick<Run, 'metadata'>, signer: Signer): string | undefined {
  const user = metadata.annotations?.[ANNOTATIONS.submitter];
  const signature = metadata.annotations?.[ANNOTATIONS.submitterSignature];
  if (user === undefined || signature === undefined) return undefined;
  const names = signedNames(metadata.name);
  return names.some((name) => signer.verify(signature, PURPOSE, metadata.namespace, name, user)) ? user : undefined;
}
