import { sluice } from './runs.ts';

/** The turns that `sluice transcript` prints. */
export async function transcriptOf(namespace: string, ...args: string[]) {
  const { stdout, stderr } = await sluice(namespace, ['transcript', ...args, '-o', 'json']);
  if (stderr) throw new Error(stderr);
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** A message's role, or else its kind. */
export const partOf = ({ kind, role = kind }) => role;
