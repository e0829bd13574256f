import { ObjectId } from 'mongodb';
import { digestOf, type Part } from '../../protocol/blob-digest.ts';
import { type BlobRef, PART_BYTES, partsIn } from '../../protocol/blobs.ts';
import type { TenantOf } from '../tenant.ts';
import { remove } from './collect.ts';
import type { StoredBlob, Tables } from './documents.ts';
import { BlobError } from './errors.ts';
import type { Owner } from './owners.ts';
import { BLOB_OVERHEAD_BYTES, type BlobQuota } from './quota.ts';
import { heldBy, hold, refer } from './references.ts';

/** An upload belongs to the owner that began it. Any replica can take any step of it, and each can be repeated. */
export interface Uploads {
  /** `bytes` is the least that will come. Returns the upload's ID. */
  begin(owner: Owner, options?: { bytes?: number; isMetered?: boolean }): Promise<string>;
  /** The caller vouches for the part's hash. */
  put(owner: Owner, id: string, index: number, part: Part): Promise<void>;
  /** Gives the owner a reference, if the parts are what `ref` says. */
  finish(owner: Owner, id: string, ref: BlobRef): Promise<void>;
  abandon(owner: Owner, id: string): Promise<void>;
}

/** Whether exactly the parts of this blob are stored. */
export function isComplete(parts: StoredBlob['parts'], { digest, bytes }: BlobRef): boolean {
  const count = partsIn(bytes);
  if (Object.keys(parts).length !== count) return false;
  const inOrder = Array.from({ length: count }, (_, index) => parts[index]);
  return (
    inOrder.every((part, index) => part?.isStored && part.bytes === Math.min(PART_BYTES, bytes - index * PART_BYTES)) &&
    digestOf(inOrder.map((part) => part?.hash ?? '')) === digest
  );
}

const unknown = () => new BlobError('Unknown', 'There is no such upload. It may have been idle for too long.');

export function uploadsOf(tables: Tables, quota: BlobQuota, tenantOf: TenantOf): Uploads {
  const { blobs, now, storageOf } = tables;
  const open = ({ name }: Owner, id: string) => ({ _id: new ObjectId(id), uploader: name, state: 'open' as const });

  const abandon = (owner: Owner, id: string) => remove(tables, open(owner, id));

  /** Fixes a part's hash and counts its bytes, once. */
  async function book(owner: Owner, id: string, index: number, { data, hash }: Part): Promise<StoredBlob> {
    const [filter, field] = [open(owner, id), `parts.${index}`];
    const projection = { namespace: 1, namespaceUid: 1, storage: 1, isMetered: 1, bytes: 1, [field]: 1 };
    const upload = await (await blobs()).findOne(filter, { projection });
    if (!upload) throw unknown();
    const earlier = upload.parts[index];
    if (earlier?.hash === hash) return upload;
    if (earlier) throw new BlobError('Mismatch', `Part ${index} was sent before, with other content.`);
    // Many tiny parts would take more room than the quota counts for them.
    const isShort = data.length < PART_BYTES;
    if (isShort && upload.bytes % PART_BYTES !== 0) throw new BlobError('Mismatch', 'Only the last part may be short.');
    if (upload.isMetered) {
      quota.checkSize(index * PART_BYTES + data.length);
      await quota.take(upload, data.length);
    }
    const { matchedCount } = await (await blobs()).updateOne(
      { ...filter, [field]: { $exists: false }, ...(isShort && { bytes: { $mod: [PART_BYTES, 0] } }) },
      { $set: { [field]: { hash, bytes: data.length }, changedAt: now() }, $inc: { bytes: data.length } },
    );
    return matchedCount === 1 ? upload : book(owner, id, index, { data, hash });
  }

  /** Refers to an earlier blob with the same content instead, if the namespace has one. */
  async function share(owner: Owner, upload: StoredBlob, digest: string): Promise<boolean> {
    const { namespace, namespaceUid, storage, isMetered } = upload;
    const same = await (await blobs()).findOne(
      { namespace, namespaceUid, digest, storage, isMetered, state: 'whole', isDamaged: { $exists: false } },
      { projection: { _id: 1 } },
    );
    return same !== null && hold(tables, owner, same._id, digest);
  }

  async function finish(owner: Owner, id: string, ref: BlobRef): Promise<void> {
    const upload = await (await blobs()).findOne(open(owner, id));
    if (!upload) {
      // The answer to an earlier try may have been lost.
      const blob = await heldBy(tables, [owner], ref.digest, 0);
      if (blob?.bytes === ref.bytes && (await hold(tables, owner, blob._id, ref.digest))) return;
      throw unknown();
    }
    if (!isComplete(upload.parts, ref)) {
      throw new BlobError('Mismatch', 'The parts that were uploaded do not have this digest and size.');
    }
    if (await share(owner, upload, ref.digest)) return abandon(owner, id);
    // The reference comes first, so that the collector never sees the blob whole and without one.
    await Promise.all([refer(tables, owner, upload._id, ref.digest), storageOf(upload).finish?.(upload, ref.bytes)]);
    const { matchedCount } = await (await blobs()).updateOne(
      { ...open(owner, id), bytes: ref.bytes },
      { $set: { state: 'whole', digest: ref.digest, changedAt: now() } },
    );
    if (matchedCount === 0) return finish(owner, id, ref);
  }

  return {
    async begin({ name: uploader, namespace }, { bytes = 0, isMetered = true } = {}) {
      const account = { namespace, namespaceUid: (await tenantOf(namespace))?.uid ?? null, storage: tables.current };
      if (isMetered) {
        quota.checkSize(bytes);
        await quota.take(account, bytes + BLOB_OVERHEAD_BYTES, BLOB_OVERHEAD_BYTES);
      }
      const _id = new ObjectId();
      const empty = { bytes: 0, parts: {}, holds: 0, changedAt: now() };
      await (await blobs()).insertOne({ _id, ...account, state: 'open', uploader, isMetered, ...empty });
      return _id.toHexString();
    },

    async put(owner, id, index, part) {
      const upload = await book(owner, id, index, part);
      if (upload.parts[index]?.isStored) return;
      await storageOf(upload).put(upload, index, part);
      const stored = { $set: { [`parts.${index}.isStored`]: true, changedAt: now() } };
      if ((await (await blobs()).updateOne(open(owner, id), stored)).matchedCount === 0) throw unknown();
    },

    finish,
    abandon,
  };
}
