type Colour = 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan' | 'gray';
type Format = Colour | 'reset' | 'bold' | 'dim' | 'inverse' | 'underline' | 'italic';
export type Style = Format | Format[];

/** Text with a style. Only what displays it turns that into markup, so users' text can never bring its own. */
export interface Styled {
  text: string;
  style: Style;
}
export type Piece = string | Styled;
export type Line = Piece | Piece[];

export const styled = (style: Style, text: string): Styled => ({ text, style });

export const textOf = (line: Line): string =>
  [line]
    .flat()
    .map((piece) => (typeof piece === 'string' ? piece : piece.text))
    .join('');

/** Control characters but the tab, and the marks that reorder text. */
const UNSAFE = /[^\P{Cc}\t]|[\u2028-\u202e\u2066-\u2069]/gu;
const SHORT: Record<string, string> = { '\n': '\\n', '\r': '\\r' };

const escaped = (char: string) => SHORT[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Spells out what a terminal would act on, as JSON would, so that JSON text stays valid. */
export const neutral = (text: string): string => text.replaceAll(UNSAFE, escaped);
