import { Masker } from '../../runner/mask/masker.ts';
import { Secrets } from '../../runner/mask/secrets.ts';

/** The search takes some twenty bytes of memory for each byte that it is given at once. */
const SLICE_BYTES = 256 * 1024;
/** JSON within JSON, such as a file in a command in a tool's arguments. */
const MOST_LEVELS = 4;
const ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g;

export interface MaskJob {
  values: string[];
  texts: string[];
  areUnfinished: boolean;
}

function maskPlain(secrets: Secrets, text: string, isUnfinished: boolean): string {
  const [masker, bytes] = [new Masker(secrets), Buffer.from(text)];
  const shown: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) shown.push(masker.write(bytes.subarray(at, at + SLICE_BYTES)).shown);
  if (!isUnfinished) shown.push(masker.end().shown);
  return Buffer.concat(shown).toString();
}

/** Encoders differ in what they escape. If only decoding shows a secret, the decoded text is what is kept. */
function maskEscaped(secrets: Secrets, text: string, isUnfinished: boolean): string {
  let kept = maskPlain(secrets, text, isUnfinished);
  for (let level = 0, current = kept; level < MOST_LEVELS; level++) {
    const decoded = current.replace(ESCAPE, (found) => JSON.parse(`"${found}"`)).toWellFormed();
    if (decoded === current) break;
    current = maskPlain(secrets, decoded, isUnfinished);
    if (current !== decoded) kept = current;
  }
  return kept;
}

export function maskTexts({ values, texts, areUnfinished }: MaskJob): string[] {
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return texts.map((text) => maskEscaped(secrets, text, areUnfinished));
}
