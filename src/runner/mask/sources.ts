import { readFileSync, statSync } from 'node:fs';
import { importsOf } from '../../protocol/environment.ts';
import { RUNNER_ENV } from '../../protocol/runner.ts';
import { readText } from '../output.ts';
import { accountToken } from './account.ts';
import { Secrets } from './secrets.ts';

/** The file is read before each piece of output, since a script may print a value the moment that it has added it. */
const MASK_FILE_BYTES = 256 * 1024;

export const maskFile = (folder: string): string => `${folder}/mask`;

/** The values of the variables and files that the kubelet took from Secrets. */
export function secretsOfPod(): Secrets {
  const secrets = new Secrets();
  for (const name of process.env[RUNNER_ENV.secrets]?.split(',') ?? []) secrets.add(process.env[name] ?? '');
  for (const { value, isSecret } of importsOf(process.env)) if (isSecret) secrets.add(value);
  for (const file of process.env[RUNNER_ENV.secretFiles]?.split(',') ?? []) {
    // A missing one fails the step later, by its name.
    if (statSync(file, { throwIfNoEntry: false })?.isFile()) secrets.add(readFileSync(file, 'utf8'));
  }
  secrets.add(accountToken());
  return secrets;
}

/** Gives a function that takes in what is new in $SLUICE_MASK, and throws if that cannot be read. */
export function followMaskFile(folder: string, secrets: Secrets): () => void {
  let known = '';
  return () => {
    const text = readText(maskFile(folder), MASK_FILE_BYTES);
    if (text !== known) for (const line of text.split('\n')) secrets.add(line);
    known = text;
    secrets.add(accountToken());
  };
}
