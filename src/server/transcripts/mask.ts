import { Secrets } from '../../runner/mask/secrets.ts';
import { maskText, unescaped } from '../../runner/mask/texts.ts';

/** JSON within JSON, such as a file in a command in a tool's arguments. */
const MOST_LEVELS = 4;

export interface MaskJob {
  values: string[];
  texts: string[];
  areUnfinished: boolean;
}

/** Encoders differ in what they escape. If only decoding shows a secret, the decoded text is what is kept. */
function maskEscaped(secrets: Secrets, text: string, isUnfinished: boolean): string {
  let kept = maskText(secrets, text, isUnfinished);
  for (let level = 0, current = kept; level < MOST_LEVELS; level++) {
    const decoded = unescaped(current);
    if (decoded === current) break;
    current = maskText(secrets, decoded, isUnfinished);
    if (current !== decoded) kept = current;
  }
  return kept;
}

export function maskTexts({ values, texts, areUnfinished }: MaskJob): string[] {
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return texts.map((text) => maskEscaped(secrets, text, areUnfinished));
}
