// The entry of the thread that chunk-thread.ts starts.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { discard } from '../../protocol/buffers.ts';
import { connect } from '../database.ts';
import { type ChunkRequest, chunkMover } from './chunks.ts';

const move = chunkMover(connect(workerData));

parentPort?.on('message', async ({ port, ...request }: ChunkRequest & { port: MessagePort }) => {
  try {
    const found = await move(request);
    // The driver's buffer holds the whole reply, and nothing else refers to it.
    const data = found && new Uint8Array(found);
    port.postMessage({ data }, data ? [data.buffer] : []);
    for (const used of [request.data, found]) if (used) discard(new Uint8Array(used.buffer));
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
});
