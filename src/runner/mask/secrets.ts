import { formsOf } from './forms.ts';
import { unwrapped, type View, viewsOf } from './views.ts';

export interface Found {
  /** From where to where the text has a secret, in order of their starts. They may overlap. */
  ranges: Array<[start: number, end: number]>;
  /** From here on, the text may be the beginning of one. */
  undecided: number;
}

const NONE: Buffer[] = [];

/** The values to mask, and the search for them. */
export class Secrets {
  readonly #values = new Set<string>();
  readonly #forms = new Set<string>();
  /** By their first byte and then their second, which rules out most places at a glance. */
  readonly #patterns: Buffer[][][] = [];

  get isEmpty(): boolean {
    return this.#forms.size === 0;
  }

  values(): string[] {
    return [...this.#values];
  }

  add(value: string): void {
    if (this.#values.has(value)) return;
    this.#values.add(value);
    for (const form of formsOf(value)) {
      if (this.#forms.has(form)) continue;
      this.#forms.add(form);
      const pattern = unwrapped(Buffer.from(form)).bytes;
      const [first = 0, second = 0] = pattern;
      const alike = this.#patterns[first] ?? [];
      alike[second] = [...(alike[second] ?? NONE), pattern];
      this.#patterns[first] = alike;
    }
  }

  /** Whether some value has this text in it. */
  contain(part: string): boolean {
    return this.#values.values().some((value) => value.includes(part));
  }

  find(text: Buffer): Found {
    const found: Found = { ranges: [], undecided: text.length };
    for (const view of viewsOf(text)) this.#search(view, found);
    found.ranges.sort(([start, end], [otherStart, otherEnd]) => start - otherStart || otherEnd - end);
    return found;
  }

  #search({ bytes, starts, ends, unfinished = Infinity }: View, found: Found): void {
    found.undecided = Math.min(found.undecided, unfinished);
    for (let at = 0; at < bytes.length; at++) {
      const alike = this.#patterns[bytes[at] ?? 0];
      if (!alike) continue;
      const second = bytes[at + 1];
      for (const pattern of second === undefined ? alike.flat() : (alike[second] ?? NONE)) {
        let same = 1;
        while (same < pattern.length && pattern[same] === bytes[at + same]) same++;
        if (same === pattern.length) found.ranges.push([starts[at] ?? 0, ends[at + same - 1] ?? 0]);
        else if (at + same === bytes.length) found.undecided = Math.min(found.undecided, starts[at] ?? 0);
      }
    }
  }
}
