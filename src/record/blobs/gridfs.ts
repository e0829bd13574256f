import { Binary, type ObjectId } from 'mongodb';
import { PART_BYTES } from '../../protocol/blobs.ts';
import { type Database, isDuplicate } from '../database.ts';
import type { Storage } from './documents.ts';

export const CHUNKS = 'fs.chunks';

/** Few enough to delete within an operation's timeout. */
const REMOVE_PARTS = 8;

/**
 * Each part is a chunk of a GridFS file, which `mongofiles` can read. The chunks are written here and not by the
 * driver's stream, which has to get them all in order, in one process.
 */
export function gridFsStorage(database: Database): Storage {
  const chunks = async () =>
    (await database.open()).collection<{ files_id: ObjectId; n: number; data: Binary }>(CHUNKS);
  const files = async () => (await database.open()).collection('fs.files');

  return {
    async put({ _id }, n, { data }) {
      try {
        await (await chunks()).insertOne({ files_id: _id, n, data: new Binary(data) });
      } catch (error) {
        if (!isDuplicate(error)) throw error;
      }
    },

    async get({ _id }, n) {
      const data = (await (await chunks()).findOne({ files_id: _id, n }))?.data.value();
      return data && Buffer.from(data.buffer, data.byteOffset, data.length);
    },

    async finish({ _id, namespace }, length) {
      const file = { length, chunkSize: PART_BYTES, uploadDate: new Date(), filename: `${namespace}/${_id}` };
      await (await files()).updateOne({ _id }, { $setOnInsert: file }, { upsert: true });
    },

    async remove({ _id }, parts) {
      await (await files()).deleteOne({ _id });
      for (let from = 0; from < parts; from += REMOVE_PARTS) {
        await (await chunks()).deleteMany({ files_id: _id, n: { $gte: from, $lt: from + REMOVE_PARTS } });
      }
    },
  };
}
