const [LF, CR, SPACE, PERCENT, PLUS] = [0x0a, 0x0d, 0x20, 0x25, 0x2b];

/** A longer run of line breaks counts as text, so that what a search has to hold back stays small. */
const MOST_BREAKS = 16;

/** A text as it is searched. Byte `n` stands for the text's bytes from `starts[n]` up to `ends[n]`. */
export interface View {
  bytes: Buffer;
  starts: Uint32Array;
  ends: Uint32Array;
  /** Where an escape begins that the text ends in the middle of. */
  unfinished?: number;
}

function builder(most: number) {
  const [bytes, starts, ends] = [Buffer.allocUnsafe(most), new Uint32Array(most), new Uint32Array(most)];
  let [length, breaks] = [0, 0];
  return {
    add(byte: number, start: number, end: number): void {
      breaks = byte === LF || byte === CR ? breaks + 1 : 0;
      if (breaks > 0 && breaks <= MOST_BREAKS) return;
      bytes[length] = byte === PLUS ? SPACE : byte;
      starts[length] = start;
      ends[length++] = end;
    },
    view: (): View => ({ bytes: bytes.subarray(0, length), starts, ends }),
  };
}

/** Without line breaks, so that wrapping hides nothing, and with `+` as the space that it is in a form. */
export function unwrapped(text: Buffer): View {
  const { add, view } = builder(text.length);
  for (let at = 0; at < text.length; at++) add(text[at] ?? 0, at, at + 1);
  return view();
}

/** Encoders differ in what they escape and in the case of its digits. Decoding covers them all. */
function decoded({ bytes, starts, ends }: View): View {
  const { add, view } = builder(bytes.length);
  for (let at = 0; at < bytes.length; at++) {
    const start = starts[at] ?? 0;
    const digits = bytes[at] === PERCENT ? bytes.toString('latin1', at + 1, at + 3) : undefined;
    const isEscape = digits !== undefined && /^[0-9a-f]*$/i.test(digits);
    if (isEscape && digits.length < 2) return { ...view(), unfinished: start };
    if (isEscape) at += 2;
    add(isEscape ? Number.parseInt(digits, 16) : (bytes[at] ?? 0), start, ends[at] ?? 0);
  }
  return view();
}

export function viewsOf(text: Buffer): View[] {
  const plain = unwrapped(text);
  return text.includes(PERCENT) ? [plain, decoded(plain)] : [plain];
}
