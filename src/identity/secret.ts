import { hasCode, type KubeClient } from '../controller/client.ts';
import { type Ref, SECRETS } from '../controller/kinds.ts';

const TRIES = 5;

/** A Secret's entries, as text. */
export type Entries = Record<string, string>;

export interface Secret {
  metadata: Ref & { uid?: string; deletionTimestamp?: string };
  data?: Record<string, string>;
}

const recode = (entries: Entries, from: BufferEncoding, to: BufferEncoding): Entries =>
  Object.fromEntries(Object.entries(entries).map(([key, value]) => [key, Buffer.from(value, from).toString(to)]));

/**
 * Gives a Secret the entries that `wanted` asks for, by compare-and-swap, and makes it if it is gone.
 * The replica that loses a race is asked again, about what the winner wrote.
 */
export async function ensureSecret<Wanted extends Entries>(
  client: KubeClient,
  ref: Ref,
  wanted: (found: Entries) => Promise<Wanted>,
): Promise<Wanted> {
  for (let tried = 1; ; tried++) {
    const secret = await client.get<Secret>(SECRETS, ref);
    const found = recode(secret?.data ?? {}, 'base64', 'utf8');
    const entries = await wanted(found);
    if (Object.entries(entries).every(([key, value]) => found[key] === value)) return entries;
    const data = { ...secret?.data, ...recode(entries, 'utf8', 'base64') };
    try {
      if (secret) await client.replace(SECRETS, { ...secret, data });
      else await client.create(SECRETS, { apiVersion: 'v1', kind: 'Secret', metadata: ref, data });
      return entries;
    } catch (error) {
      if (!hasCode(error, 409) || tried === TRIES) throw error;
    }
  }
}
