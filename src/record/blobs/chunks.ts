import { Binary, ObjectId } from 'mongodb';
import { type Database, isDuplicate } from '../database.ts';

export const CHUNKS = 'fs.chunks';

/** A chunk of a GridFS file. With `data` it is written, and without, read. */
export interface ChunkRequest {
  /** The file's ID in hexadecimal. */
  file: string;
  n: number;
  data?: Uint8Array;
}

/** Undefined after a write, and for a chunk that is not there. */
export type MoveChunk = (request: ChunkRequest) => Promise<Uint8Array | undefined>;

export const chunkMover =
  (database: Database): MoveChunk =>
  async ({ file, n, data }) => {
    const chunks = (await database.open()).collection<{ files_id: ObjectId; n: number; data: Binary }>(CHUNKS);
    const key = { files_id: new ObjectId(file), n };
    if (!data) return (await chunks.findOne(key))?.data.value();
    try {
      await chunks.insertOne({ ...key, data: new Binary(data) });
    } catch (error) {
      if (!isDuplicate(error)) throw error;
    }
    return undefined;
  };
