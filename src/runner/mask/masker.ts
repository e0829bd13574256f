import type { Secrets } from './secrets.ts';

export const MASK = '***';
const STARS = Buffer.from(MASK);
const NOTHING: Buffer = Buffer.alloc(0);

/** A search takes some twenty bytes of memory for each byte that it is given at once. */
export const SLICE_BYTES = 256 * 1024;

/** So few characters before a line break say nothing of a secret that they might begin. */
const CHANCE = /^(?:[^\r\n][\r\n]*){0,2}[^\r\n][\r\n]+$/;

/** A stretch of a stream. Over the whole stream, `real` adds up to what was written. */
export interface Piece {
  shown: Buffer;
  real: Buffer;
  /** What the masks in it stand for. */
  secrets?: string[];
}

/** Masks one stream, however it is cut into writes. It holds back what may be the beginning of a secret. */
export class Masker {
  readonly #secrets: Secrets;
  /** What has to be searched again with the next write. */
  #held = NOTHING;
  /** How much of that has been given out, and whether it ended in a mask. */
  #given = 0;
  #isInMask = false;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  get isHolding(): boolean {
    return this.#given < this.#held.length;
  }

  write(data: Buffer): Piece {
    if (this.#secrets.isEmpty) return { shown: data, real: data };
    return this.#advance(Buffer.concat([this.#held, data]), false);
  }

  /** For a pause in the stream, so that the last line is shown whole. If a secret goes on, its rest is still masked. */
  pause(): Piece {
    const rest = CHANCE.test(this.#held.toString('latin1')) ? this.#held.subarray(this.#given) : NOTHING;
    this.#given += rest.length;
    if (rest.length > 0) this.#isInMask = false;
    return { shown: rest, real: rest };
  }

  end(): Piece {
    return this.#advance(this.#held, true);
  }

  #advance(text: Buffer, isLast: boolean): Piece {
    const { ranges, undecided } = this.#secrets.find(text);
    const [from, decided] = [this.#given, isLast ? text.length : undecided];
    const parts: Buffer[] = [];
    const secrets: string[] = [];
    let given = from;
    for (const [start, end] of ranges) {
      if (start >= decided || end <= given) continue;
      if (start >= given || !this.#isInMask) parts.push(text.subarray(given, Math.max(given, start)), STARS);
      secrets.push(text.toString('utf8', start, end));
      given = end;
      this.#isInMask = true;
    }
    if (given < decided) {
      parts.push(text.subarray(given, decided));
      given = decided;
      this.#isInMask = false;
    }
    this.#held = text.subarray(decided);
    this.#given = given - decided;
    return { shown: Buffer.concat(parts), real: text.subarray(from, given), secrets };
  }
}

/** Masks a text of any length, a slice at a time. An unfinished one loses an end that may be the start of a secret. */
export function* piecesOf(secrets: Secrets, text: Buffer, isUnfinished = false): Generator<Piece> {
  const masker = new Masker(secrets);
  for (let at = 0; at < text.length; at += SLICE_BYTES) yield masker.write(text.subarray(at, at + SLICE_BYTES));
  if (!isUnfinished) yield masker.end();
}
