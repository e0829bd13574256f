import type { IndexDescription } from 'mongodb';

export const BLOB_INDEXES: Record<string, IndexDescription[]> = {
  blobs: [
    { key: { namespace: 1, namespaceUid: 1, digest: 1 } },
    { key: { namespace: 1, namespaceUid: 1, isMetered: 1, state: 1, bytes: 1 } },
    { key: { state: 1, changedAt: 1 } },
  ],
  references: [
    { key: { name: 1, digest: 1 } },
    { key: { blob: 1 } },
    { key: { uid: 1 } },
    { key: { endsWithRun: 1, uid: 1 }, partialFilterExpression: { endsWithRun: true } },
  ],
  'fs.chunks': [{ key: { files_id: 1, n: 1 }, unique: true }],
  cachedPaths: [{ key: { namespace: 1, namespaceUid: 1, family: 1, savedAt: -1 } }, { key: { usedAt: 1 } }],
  movedLogs: [{ key: { uid: 1 } }],
};
