// The state of one pass over a shell script in which a NUL stands for each value.

/** `words` is bare, where a list may spread; `word` is bare, where it may not. */
export type Place = 'words' | 'word' | 'single' | 'double' | 'document' | 'comment';
export type Refusal = { refused: string };
export type Span = { start: number; end: number };

/** `raw` is as written, `text` without its quotes. An operator has only its `raw`; the end of input has neither. */
export type Token = Span & { kind: 'word' | 'operator' | 'end'; raw: string; text: string; bare: number[] };

/** A here-document whose body starts after the next newline. */
export type Pending = { delimiter: Token; stripTabs: boolean; code: boolean };
export type QuotedDocument = { delimiter: Span; body: Span; terminator: Span };

export type Scan = {
  script: string;
  at: number;
  /** Lowered while the body of a here-document is read. */
  end: number;
  depth: number;
  bash: boolean;
  places: Map<number, Place | Refusal>;
  pending: Pending[];
  /** The quoted here-documents that hold a value. */
  quoted: QuotedDocument[];
  /** The grammar, for a `$(...)` within a word. Importing it there would make a cycle. */
  readCommands(scan: Scan, closer: ')'): void;
  /** Why the scan stopped early, which is the refusal for every value that it did not reach. */
  lost?: string;
};

export function placeAt(scan: Scan, at: number): Place | Refusal {
  return scan.places.get(at) ?? { refused: scan.lost ?? 'in this place' };
}

/** Gives a place to every value in the span, replacing any that it had. */
export function mark(scan: Scan, { start, end }: Span, place: Place | Refusal): void {
  const text = scan.script.slice(start, end);
  for (let at = text.indexOf('\0'); at >= 0; at = text.indexOf('\0', at + 1)) scan.places.set(start + at, place);
}

export function refuse(scan: Scan, span: Span, where: string): void {
  mark(scan, span, { refused: where });
}

export function giveUp(scan: Scan, where: string): void {
  scan.lost ??= where;
  scan.at = scan.script.length;
}

export function peek(scan: Scan): string {
  return scan.at < scan.end && !scan.lost ? scan.script.charAt(scan.at) : '';
}

/** Moves past a match of the sticky pattern and returns it; '' if there is none. */
export function accept(scan: Scan, pattern: RegExp): string {
  if (!peek(scan)) return '';
  pattern.lastIndex = scan.at;
  const text = (pattern.exec(scan.script)?.[0] ?? '').slice(0, scan.end - scan.at);
  scan.at += text.length;
  return text;
}

export function nested(scan: Scan, read: () => void): void {
  if (++scan.depth > 40) giveUp(scan, 'after shell syntax that is nested this deeply');
  else read();
  scan.depth--;
}
