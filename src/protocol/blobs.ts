/** Names some content in a namespace's blob store. Knowing it gives no access: that takes a reference. */
export interface BlobRef {
  /** `digestOf` in blob-digest.ts says how it is computed. */
  digest: string;
  bytes: number;
}

/** A blob travels and is stored in parts of this size, but for the last. Digests depend on it, so it never changes. */
export const PART_BYTES = 4 * 2 ** 20;

export const partsIn = (bytes: number): number => Math.ceil(bytes / PART_BYTES);

/** A digest, or the hash of a part. */
export const DIGEST = /^[0-9a-f]{64}$/;

/**
 * A runner's requests, which any replica answers by itself. Each carries the runner's token, and its process in
 * PROCESS_HEADER, and can be repeated. Errors are `{ message }`: after 408, 429 or 5xx the runner tries again.
 *
 *   POST   UPLOADS { bytes? }              { id }. `bytes` is the least that will come.
 *   PUT    UPLOADS/ID/PART?hash=HASH       The part's bytes. 404 means that the upload has to begin again.
 *   POST   UPLOADS/ID BlobRef              Makes the blob whole. 404 means the same here.
 *   DELETE UPLOADS/ID                      Gives the upload up.
 *   GET    BLOBS/DIGEST                    BlobManifest
 *   GET    BLOBS/DIGEST/PART?verify=true   The part's bytes. With `verify`, the operator checks them too.
 *
 * People read a blob of a Run's record whole, as they read the rest of it (see records.ts):
 *
 *   GET    RECORDS_PREFIX/NAMESPACE/runs/UID/blobs/DIGEST?from=BYTE
 */
export const BLOB_PATHS = { uploads: '/runner/v1/uploads', blobs: '/runner/v1/blobs' } as const;

export interface BlobManifest {
  bytes: number;
  /** Of each part. */
  hashes: string[];
}
