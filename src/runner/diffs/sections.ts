import { LIMITS } from '../../api/limits.ts';

const HEADER = 'diff --git ';
const BINARY = 'GIT binary patch';

/** One line of `git diff --raw`, with that file's part of the patch. Names and text are bytes as latin1. */
export interface Section {
  status: string;
  modes: [string, string];
  path: string;
  from?: string;
  added: number;
  removed: number;
  isBinary: boolean;
  /** Undefined if it is past the limit for one file. */
  text: string | undefined;
}

function sectionsIn(raw: string): Section[] {
  const [fields, sections]: [string[], Section[]] = [raw.split('\0'), []];
  for (let at = 0; at < fields.length; ) {
    const [before = '', after = '', , , [status = ''] = ''] = (fields[at++] ?? '').slice(1).split(' ');
    const from = status === 'R' ? fields[at++] : undefined;
    const path = fields[at++] ?? '';
    sections.push({ status, modes: [before, after], path, from, added: 0, removed: 0, isBinary: false, text: '' });
  }
  return sections;
}

/** Takes apart what `git diff -z --raw --patch` prints, holding no more than one file's part at a time. */
export async function* readSections(output: AsyncIterable<Buffer>): AsyncGenerator<Section> {
  let [pending, sections, isInHunks]: [string, Section[] | undefined, boolean] = ['', undefined, false];
  let [current, headersLeft]: [Section | undefined, number] = [undefined, 0];
  for await (const chunk of output) {
    const searched = Math.max(0, pending.length - 1);
    pending += chunk.toString('latin1');
    if (!sections) {
      const end = pending.indexOf('\0\0', searched);
      if (end < 0) continue;
      sections = sectionsIn(pending.slice(0, end)).reverse();
      pending = pending.slice(end + 2);
    } else if (!chunk.includes('\n')) continue;
    const lines = pending.split('\n');
    pending = lines.pop() ?? '';
    for (const line of lines) {
      if (line.startsWith(HEADER)) {
        isInHunks = false;
        if (headersLeft === 0) {
          if (current) yield current;
          current = sections.pop();
          // A file that has become a link, or the reverse, is printed as deleted and then as added.
          headersLeft = current?.status === 'T' ? 2 : 1;
        }
        headersLeft -= 1;
      }
      if (!current) throw new Error('git printed a patch for a file that it had not listed.');
      if (isInHunks && line[0] === '+') current.added += 1;
      else if (isInHunks && line[0] === '-') current.removed += 1;
      else if (line.startsWith('@@')) isInHunks = true;
      else if (line === BINARY) current.isBinary = true;
      const fits = current.text !== undefined && current.text.length + line.length < LIMITS.diffFileBytes;
      // After `@@` git repeats a line of the file, cut short, in which a secret would not be found.
      const kept = line.startsWith('@@') ? line.slice(0, line.indexOf('@@', 2) + 2) : line;
      current.text = fits ? `${current.text}${kept}\n` : undefined;
    }
  }
  if (sections?.length || pending) throw new Error('git printed no patch for a file that it had listed.');
  if (current) yield current;
}
