import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMessage } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LineCounter, parseAllDocuments, type YAMLError } from 'yaml';
import { type Path, printable } from '../../api/problem.ts';
import { Converter, type Fault } from './convert.ts';
import type { Spellings } from './spellings.ts';

/** kubectl takes a comment straight after a closing quote or bracket. */
const TOLERATED = 'Comments must be separated';

export interface YamlDocument<T = unknown> {
  object: T;
  /** The line of the deepest part of `path` that exists, from 1. */
  lineOf(path: Path): number;
  spellings?: Spellings;
}

export interface FileFault {
  line?: number;
  message: string;
}

export const nameOf = (file: string): string => (file === '-' ? '<stdin>' : file);

export const placeOf = (file: string, line?: number): string => printable(line ? `${file}:${line}` : file);

/** A file that cannot be read, or is not what kubectl would take. */
export class FileError extends Error {
  readonly faults: FileFault[];

  constructor(file: string, faults: FileFault[]) {
    super(faults.map(({ line, message }) => `${placeOf(nameOf(file), line)}: ${printable(message)}`).join('\n'));
    this.faults = faults;
  }
}

/** The documents of a YAML or JSON file, or of standard input for '-'. Empty ones and null fields are left out. */
export async function readYamlDocuments(file: string): Promise<YamlDocument[]> {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((error: NodeJS.ErrnoException) => {
    const cause = error.errno ? getSystemErrorMessage(error.errno) : error.message;
    throw new FileError(file, [{ message: `Cannot read it: ${cause}.` }]);
  });
  return parseYamlDocuments(legacyHookDecode(bytes, 'utf-8'), file);
}

export function parseYamlDocuments(written: string, file: string): YamlDocument[] {
  const text = written.replaceAll(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, lineCounter };
  const faults = controlFaults(text);
  const documents: YamlDocument[] = [];
  for (const { contents, errors } of parseAllDocuments(text, options)) {
    // Syntax errors after the first mostly follow from it.
    const syntaxError = errors.find(({ message }) => !message.startsWith(TOLERATED));
    if (syntaxError) {
      faults.push(syntaxFault(syntaxError, text));
      continue;
    }
    const converter = new Converter();
    const object = converter.convert(contents);
    for (const fault of converter.faults) faults.push(fault);
    const lineOf = (path: Path) => lineAt(converter.offsetOf(object, path) ?? contents?.range[0] ?? 0);
    if (object !== null) documents.push({ object, lineOf, spellings: converter.spellings });
  }
  if (faults.length === 0) return documents;
  throw new FileError(
    file,
    faults.map(({ offset, message }) => ({ line: lineAt(offset), message })),
  );
}

function controlFaults(text: string): Fault[] {
  const found = /[^\P{Cc}\t\n\x7f-\x9f]/u.exec(text);
  if (!found) return [];
  const message = `Not valid YAML: it holds the control character ${printable(found[0])}. Write that in double quotes.`;
  return [{ offset: found.index, message }];
}

const MENDS: Partial<Record<YAMLError['code'], string>> = {
  BLOCK_AS_IMPLICIT_KEY: ' Check the indentation, and quote a value that contains ": ".',
  MISSING_CHAR: ' Indent the further lines of a value more than its key.',
  UNEXPECTED_TOKEN: ' Quote a value that holds a template, brackets or quotation marks, or write it under "|".',
};

function syntaxFault({ code, message, pos: [offset] }: YAMLError, text: string): Fault {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset - 1) + 1).split('\n', 1);
  const mend = line.includes('\u00a0') ? ' The line has a no-break space; type a plain one.' : (MENDS[code] ?? '');
  return { offset, message: `Not valid YAML: ${message.slice(0, 200)}.${mend}` };
}
