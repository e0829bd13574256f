import { MASK_BYTES, NOTE_FIELD, type Note } from '../../protocol/transcripts.ts';
import type { Host } from '../program.ts';

const CLOSING_BRACE = 0x7d;

function valuesOf(host: Pick<Host, 'secrets'>): string[] | undefined {
  try {
    const values = host.secrets?.().values().filter(Boolean);
    return values && JSON.stringify(values).length <= MASK_BYTES ? values : undefined;
  } catch {
    // $SLUICE_MASK cannot be read, which fails the attempt by itself.
    return undefined;
  }
}

/** Adds the note to a request as its last field, which outranks one of that name from the harness. */
export function withNote(body: Buffer, host: Pick<Host, 'secrets'>, continues: boolean): Buffer {
  const end = body.lastIndexOf(CLOSING_BRACE);
  // The gateway refuses a request without any field.
  if (end < 0 || !body.includes('"')) return body;
  const note: Note = { mask: valuesOf(host), continues };
  return Buffer.concat([
    body.subarray(0, end),
    Buffer.from(`,"${NOTE_FIELD}":${JSON.stringify(note)}`),
    body.subarray(end),
  ]);
}
