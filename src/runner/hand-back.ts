import { lchownSync, lstatSync, readdirSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { STEP_USER } from '../protocol/user.ts';
import { causeOf, codeOf } from './util.ts';

/** So that signals and the operator are heard meanwhile. */
const ENTRIES_PER_TURN = 200;

/**
 * Gives all that is below `root` to the user of other steps, who could not otherwise change or remove what a step
 * made as root. It follows no link and enters no other volume. Returns a line for the log if something was left.
 */
export async function handBack(root: string): Promise<string | undefined> {
  const { dev } = lstatSync(root);
  // Buffers keep every byte of a name that is not UTF-8.
  const below = (folder: Buffer) =>
    readdirSync(folder, 'buffer').map((name) => Buffer.concat([folder, Buffer.from('/'), name]));
  const paths = below(Buffer.from(root)).filter((path) => path.toString() !== `${root}/lost+found`);
  let [count, fault] = [0, ''];
  for (let path = paths.pop(); path; path = paths.pop()) {
    try {
      const stats = lstatSync(path);
      if (stats.dev !== dev) continue;
      if (stats.isDirectory()) for (const entry of below(path)) paths.push(entry);
      if (stats.uid !== STEP_USER) lchownSync(path, STEP_USER, STEP_USER);
    } catch (error) {
      // A step beside this one may have removed it.
      if (codeOf(error) !== 'ENOENT') fault ||= causeOf(error);
    }
    if (++count % ENTRIES_PER_TURN === 0) await nextTurn();
  }
  return fault ? `Later steps may be unable to change some of this step's files: ${fault}\n` : undefined;
}
