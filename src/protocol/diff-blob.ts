// A diff is stored as one line of JSON for each file, followed by that file's part of the patch. So it can be read
// from any file on, and the parts together are a patch for `git apply`.
import type { ChangedFile } from './diffs.ts';

const NEWLINE = 0x0a;

export interface FileDiff {
  file: ChangedFile;
  patch: Uint8Array;
}

export function* encodeDiff(files: Iterable<FileDiff>): Generator<Uint8Array> {
  for (const { file, patch } of files) {
    yield new TextEncoder().encode(`${JSON.stringify({ ...file, bytes: patch.length })}\n`);
    yield patch;
  }
}

/** The files that lie whole in `data`, and where the last of them ends. */
export function decodeDiff(data: Uint8Array): { files: FileDiff[]; end: number } {
  const [files, decoder]: [FileDiff[], InstanceType<typeof TextDecoder>] = [[], new TextDecoder()];
  let end = 0;
  for (let line = data.indexOf(NEWLINE); line >= 0; line = data.indexOf(NEWLINE, end)) {
    const { bytes, ...file } = JSON.parse(decoder.decode(data.subarray(end, line)));
    if (!Number.isInteger(bytes) || bytes < 0 || typeof file.path !== 'string') throw new Error('This is no diff.');
    if (line + 1 + bytes > data.length) break;
    end = line + 1 + bytes;
    files.push({ file, patch: data.subarray(line + 1, end) });
  }
  return { files, end };
}
