const encoder = new TextEncoder();

/** The size of a text in UTF-8. Unlike Node's `Buffer`, this also works in a browser. */
export const bytesOf = (text: string): number => encoder.encode(text).length;

/** Whether a path is a folder, or lies in it. Both are absolute and normalised. */
export const isWithin = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder}/`);

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
