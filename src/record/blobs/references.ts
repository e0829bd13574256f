import type { ObjectId } from 'mongodb';
import type { BlobRef } from '../../protocol/blobs.ts';
import type { StoredBlob, Tables } from './documents.ts';
import type { Owner } from './owners.ts';

/** Writes a reference, which counts only once `hold` or the end of an upload has confirmed it. */
export async function refer({ references, now }: Tables, owner: Owner, blob: ObjectId, digest: string): Promise<void> {
  const reference = { ...owner, blob, digest, madeAt: now() };
  await (await references()).updateOne({ _id: `${owner.name}/${blob}` }, { $setOnInsert: reference }, { upsert: true });
}

/**
 * False if the blob was removed first. The collector reads `holds`, then looks for references, and removes the blob only
 * if `holds` is still the same. So it either sees this reference or fails to remove the blob.
 */
export async function hold(tables: Tables, owner: Owner, blob: ObjectId, digest: string): Promise<boolean> {
  await refer(tables, owner, blob, digest);
  const held = await (await tables.blobs()).updateOne({ _id: blob, state: 'whole' }, { $inc: { holds: 1 } });
  return held.matchedCount === 1;
}

/** The whole blob with this digest that one of the owners refers to. With `part`, it lists that part alone. */
export async function heldBy(
  tables: Tables,
  owners: Owner[],
  digest: string,
  part?: number,
): Promise<StoredBlob | undefined> {
  if (owners.length === 0) return undefined;
  const named = owners.map(({ name, namespace }) => ({ name, namespace, digest }));
  const ids = await (await tables.references()).distinct('blob', { $or: named });
  if (ids.length === 0) return undefined;
  const projection = part === undefined ? {} : { namespace: 1, storage: 1, bytes: 1, [`parts.${part}`]: 1 };
  const options = { projection, sort: { isDamaged: 1 } } as const;
  return (await (await tables.blobs()).findOne({ _id: { $in: ids }, state: 'whole' }, options)) ?? undefined;
}

export async function copy(tables: Tables, from: Owner[], to: Owner, refs: BlobRef[]): Promise<boolean> {
  const sources = from.filter(({ namespace }) => namespace === to.namespace);
  const found = await Promise.all(
    refs.map(async ({ digest, bytes }) => {
      const blob = await heldBy(tables, sources, digest, 0);
      return blob?.bytes === bytes ? [{ id: blob._id, digest }] : [];
    }),
  );
  if (found.flat().length < refs.length) return false;
  return (await Promise.all(found.flat().map(({ id, digest }) => hold(tables, to, id, digest)))).every(Boolean);
}
