import { isShell, readsCode, refuseCode, refuseComparisons } from './shell-commands.ts';
import { readDocuments } from './shell-documents.ts';
import { accept, giveUp, mark, nested, peek, refuse, type Scan, type Token } from './shell-scan.ts';
import { readSubstitution, readWord, skipArithmetic } from './shell-words.ts';

export function newScan(script: string, bash: boolean): Scan {
  return {
    script,
    at: 0,
    end: script.length,
    depth: 0,
    bash,
    places: new Map(),
    pending: [],
    quoted: [],
    readCommands,
  };
}

/** Finds the place of each NUL in the script. It accepts more than a shell does: syntax errors are the shell's job. */
export function scanScript(script: string): Scan {
  const line = /^#!.*/.exec(script)?.[0] ?? '';
  const program = line ? interpreter(line) : 'sh';
  const bash = program === 'bash';
  const scan = newScan(script, bash);
  if (line.includes('\0')) giveUp(scan, 'in or under a #! line that is itself a template');
  else if (!isShell(program)) giveUp(scan, `in a script for "${program.slice(0, 40)}" (not sh, dash, ash or bash)`);
  else readCommands(scan, '');
  return scan;
}

export function interpreter(line: string): string {
  const words = line
    .slice(2)
    .trim()
    .split(/\s+/)
    .filter((word) => !/^-|=/.test(word));
  return words.map((word) => word.slice(word.lastIndexOf('/') + 1)).find((name) => !/^(env|busybox)$/.test(name)) ?? '';
}

export function nextToken(scan: Scan): Token {
  while (accept(scan, /[ \t]+|\\\n/y));
  const comment = scan.at;
  if (accept(scan, /#[^\n]*/y)) mark(scan, { start: comment, end: scan.at }, 'comment');
  const start = scan.at;
  const raw = accept(scan, /[<>]\(|\d*(?:<<[<-]?|>>|[<>]&|<>|>\||[<>])|;;&?|;&|&&|\|[|&]?|[;&()\n]/y);
  if (!raw && peek(scan)) return readWord(scan);
  if (raw === '\n') readDocuments(scan);
  const substitutes = raw === '<(' || raw === '>(';
  if (substitutes) nested(scan, () => readSubstitution(scan));
  const kind = substitutes ? 'word' : raw ? 'operator' : 'end';
  return { kind, start, end: substitutes ? scan.at : start + raw.length, raw, text: '', bare: [] };
}

/** Reads past the closer (for `esac`, also past the `;;` that ends a branch) and returns what it was. */
export function readCommands(scan: Scan, closer: '' | ')' | 'esac'): string {
  let command = newCommand(scan.at, scan.pending.length);
  for (;;) {
    // Here-documents are read with the newline, so their command is judged before it.
    if (atLineEnd(scan)) judge(scan, command);
    const token = nextToken(scan);
    const { kind, raw } = token;
    const first = command.words.length === 0;
    if (kind === 'word' && first && raw === 'esac' && closer === 'esac') return raw;
    if (kind === 'word') addWord(scan, token, command.words);
    else if (/[<>]/.test(raw)) readRedirection(scan, raw, command);
    else if (raw === '(') nested(scan, () => readParentheses(scan, token, command.words));
    else {
      judge(scan, command);
      if (kind === 'end' || raw === closer || (closer === 'esac' && /^;[;&]/.test(raw))) return raw;
      if (raw === '|' || raw === '|&') command = { ...command, words: [], piped: token.start, inputs: [] };
      else if (raw !== '\n' || !first) command = newCommand(scan.at, scan.pending.length);
    }
  }
}

/** A command in a pipeline that spans `start` to `piped` so far, and whose here-documents begin at `documents`. */
export type Command = { words: Token[]; inputs: Token[]; start: number; piped: number; documents: number };

export function newCommand(start: number, documents: number): Command {
  return { words: [], inputs: [], start, piped: start, documents };
}

export function atLineEnd(scan: Scan): boolean {
  const start = scan.at;
  const found = scan.pending.length > 0 && accept(scan, /[ \t]*[#\n]/y) !== '';
  scan.at = start;
  return found;
}

export function judge(scan: Scan, command: Command): void {
  refuseCode(scan, command.words);
  if (!readsCode(command.words)) return;
  for (const span of [{ start: command.start, end: command.piped }, ...command.inputs]) {
    refuse(scan, span, 'that is fed to a shell');
  }
  for (const pending of scan.pending.slice(command.documents)) pending.code = true;
  Object.assign(command, { start: command.piped, documents: scan.pending.length });
}

export function addWord(scan: Scan, token: Token, words: Token[]): void {
  const [first] = words;
  if (token.raw === '{' && first?.raw === 'function') words.length = 0;
  else if (token.raw === 'do' && first?.raw === 'for' && words.length <= 2) words.length = 0;
  else if (first) words.push(token);
  else if (token.raw === 'case') nested(scan, () => readCase(scan));
  else if (token.raw === '[[') refuseComparisons(scan, readUntil(scan, ']]'));
  else if (!/^(?:if|then|elif|else|while|until|do|time|[!{])$/.test(token.raw)) words.push(token);
}

export function keepWhole(scan: Scan, token: Token): void {
  for (const at of token.bare) scan.places.set(at, 'word');
}

/** Reads words that are not a command, and in which a list cannot spread. */
export function readUntil(scan: Scan, closer: string, first = nextToken(scan)): Token[] {
  const tokens: Token[] = [];
  for (let token = first; token.kind !== 'end' && token.raw !== closer; token = nextToken(scan)) {
    keepWhole(scan, token);
    tokens.push(token);
  }
  return tokens;
}

export function readCase(scan: Scan): void {
  readUntil(scan, 'in');
  for (let token = nextToken(scan); token.kind !== 'end' && token.raw !== 'esac'; token = nextToken(scan)) {
    if (token.raw === '\n') continue;
    const pattern = readUntil(scan, ')', token);
    // Each of bash's `@(a|b)` has a closing parenthesis of its own.
    for (let open = pattern.slice(1).filter(({ raw }) => raw === '(').length; open > 0; open--) readUntil(scan, ')');
    if (readCommands(scan, 'esac') === 'esac') return;
  }
}

/** An array, arithmetic, the `()` of a function, or a subshell. */
export function readParentheses(scan: Scan, opening: Token, words: Token[]): void {
  const last = words.at(-1);
  if (last?.end === opening.start && last.raw.endsWith('=')) {
    for (let token = nextToken(scan); token.kind !== 'end' && token.raw !== ')'; token = nextToken(scan));
  } else if (peek(scan) === '(') {
    const where = skipArithmetic(scan, '(', ')');
    refuse(scan, { start: opening.start, end: scan.at }, where);
  } else if (accept(scan, /[ \t]*\)/y)) words.length = 0;
  else readCommands(scan, ')');
}

export function readRedirection(scan: Scan, operator: string, command: Command): void {
  while (accept(scan, /[ \t]+|\\\n/y));
  if (accept(scan, /[<>]\(/y)) {
    nested(scan, () => readSubstitution(scan));
    return;
  }
  const target = readWord(scan);
  keepWhole(scan, target);
  // bash expands the word after `>&` twice.
  if (operator.endsWith('&')) refuse(scan, target, `after "${operator.slice(-2)}"`);
  else if (operator.endsWith('<<<')) command.inputs.push(target);
  else if (operator.includes('<<')) {
    scan.pending.push({ delimiter: target, stripTabs: operator.endsWith('-'), code: false });
    if (!target.raw.includes('\0')) return;
    giveUp(scan, 'in or after a templated here-document delimiter');
    refuse(scan, target, 'in a here-document delimiter');
  }
}
