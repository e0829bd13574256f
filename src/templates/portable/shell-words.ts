import { accept, giveUp, mark, nested, peek, refuse, type Scan, type Token } from './shell-scan.ts';

/** Reads up to the next blank or operator, and places the values on the way. */
export function readWord(scan: Scan): Token {
  const start = scan.at;
  const bare: number[] = [];
  // bash evaluates the subscript in `list[...]=` as arithmetic.
  let text = accept(scan, /\w*\[[^\]\n'"`$\\#;<]{0,200}\]\+?=/y);
  refuse(scan, { start, end: scan.at }, 'in an array subscript');
  for (let next = peek(scan); next && !' \t\n;&|<>()'.includes(next); next = peek(scan)) {
    if (next === '\0') bare.push(scan.at);
    text += readPart(scan, next);
  }
  const token: Token = { kind: 'word', start, end: scan.at, raw: scan.script.slice(start, scan.at), text, bare };
  // `NAME=a b` would run b.
  const assigns = /^\w+(?:\[[^\]]*\])?\+?=/.test(token.raw);
  for (const at of bare) scan.places.set(at, assigns ? 'word' : 'words');
  return token;
}

/** Returns the part's text without quotes. */
export function readPart(scan: Scan, next: string): string {
  const start = scan.at;
  if (next === "'") {
    const quoted = accept(scan, /'[^']*'?/y);
    mark(scan, { start, end: scan.at }, 'single');
    return quoted.slice(1, -1);
  }
  if (next === '"') {
    scan.at++;
    readExpanding(scan, 'double');
    return scan.script.slice(start + 1, scan.at - 1).replace(/\\([\\"$`])/g, '$1');
  }
  if (next === '\\') return readEscape(scan);
  if (next === '$' || next === '`') {
    readExpansion(scan, false);
    return scan.script.slice(start, scan.at);
  }
  scan.at++;
  return next;
}

export function readEscape(scan: Scan): string {
  const start = scan.at;
  const escaped = accept(scan, /\\.?/sy).slice(1);
  refuse(scan, { start, end: scan.at }, 'right after a backslash');
  return escaped === '\n' ? '' : escaped;
}

/** Reads past the closing double quote, or to the end of an unquoted here-document. */
export function readExpanding(scan: Scan, place: 'double' | 'document'): void {
  for (let next = peek(scan); next; next = peek(scan)) {
    if (next === '\\') readEscape(scan);
    else if (next === '$' || next === '`') readExpansion(scan, true);
    else {
      if (next === '\0') scan.places.set(scan.at, place);
      scan.at++;
      if (next === '"' && place === 'double') return;
    }
  }
}

export function readExpansion(scan: Scan, quoted: boolean): void {
  const start = scan.at;
  nested(scan, () => {
    const where = skipExpansion(scan, quoted);
    if (where) refuse(scan, { start, end: scan.at }, where);
  });
}

/** Returns a description of the expansion if no value may stand in it. */
export function skipExpansion(scan: Scan, quoted: boolean): string | undefined {
  if (accept(scan, /`/y)) {
    skipEscaped(scan, '`');
    return 'in backticks (rather than $(...))';
  }
  scan.at++;
  while (accept(scan, /\\\n/y));
  if (accept(scan, /\0/y)) return 'right after "$" (braces that are meant for another program go in {% raw %})';
  if (accept(scan, /\{/y)) return skipParameter(scan, quoted);
  if (accept(scan, /\[/y)) return skipArithmetic(scan, '[', ']');
  if (accept(scan, /\((?=\()/y)) return skipArithmetic(scan, '(', ')');
  if (!quoted && accept(scan, /'/y)) {
    const disputed = skipEscaped(scan, "'") && !scan.bash;
    if (disputed) giveUp(scan, "after $'...\\'...', which shells read differently,");
    return "in $'...'";
  }
  if (accept(scan, /\(/y)) readSubstitution(scan);
  else accept(scan, /\$/y);
  return undefined;
}

export function readSubstitution(scan: Scan): void {
  const outer = scan.pending;
  scan.pending = [];
  scan.readCommands(scan, ')');
  if (scan.pending.length > 0) giveUp(scan, 'after a here-document that starts in $(...) and ends outside it');
  scan.pending = outer;
}

/** Returns whether the closing character also occurred escaped. */
export function skipEscaped(scan: Scan, closing: string): boolean {
  let escaped = false;
  for (let next = peek(scan); next; next = peek(scan)) {
    if (next === '\\') escaped = readEscape(scan) === closing || escaped;
    else if (scan.script[scan.at++] === closing) break;
  }
  return escaped;
}

export function skipParameter(scan: Scan, quoted: boolean): string {
  // Within double quotes, sh takes a single quote as a quote only in a pattern.
  const singleQuotes = !quoted || scan.bash || accept(scan, /(?:\w+|[@*])[#%]/y) !== '';
  for (let next = peek(scan); next && next !== '}'; next = peek(scan)) {
    if (next === "'" && !singleQuotes) scan.at++;
    else if (next === '$') readExpansion(scan, !singleQuotes);
    else readPart(scan, next);
  }
  accept(scan, /\}/y);
  return 'in ${...}';
}

/** Starts after the first opening bracket. */
export function skipArithmetic(scan: Scan, opening: string, closing: string): string {
  let open = 1;
  for (let next = peek(scan); next && open > 0; next = peek(scan)) {
    open += Number(next === opening) - Number(next === closing);
    readPart(scan, next);
  }
  return 'in arithmetic (where "| int | raw" is safe)';
}
