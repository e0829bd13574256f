import type { FastifyReply } from 'fastify';
import { PART_BYTES } from '../../protocol/blobs.ts';
import type { OpenBlob } from '../../record/blobs/index.ts';
import { HttpError } from '../errors.ts';
import { asHttpError, OPAQUE, whileOpen, write } from './replies.ts';
import { slots } from './slots.ts';

/** People's downloads have slots of their own, so that a slow one never holds up a step. */
const inSlot = slots({ total: 8, perNamespace: 4 });

/** Sends a blob from a byte on. A failure after the first part breaks the connection, short of the stated length. */
export async function sendBlob(reply: FastifyReply, namespace: string, blob: OpenBlob, from: number): Promise<void> {
  if (from > blob.bytes) throw new HttpError(416, `The blob has only ${blob.bytes} bytes.`);
  const open = whileOpen(reply);
  const begin = () => reply.hijack().raw.writeHead(200, { ...OPAQUE, 'content-length': blob.bytes - from });

  async function sendPart(start: number, end: number): Promise<void> {
    for await (const data of blob.read(start, end)) {
      if (!reply.raw.headersSent) begin();
      await write(reply, data, open);
    }
  }

  try {
    for (let at = from; at < blob.bytes; ) {
      const end = at - (at % PART_BYTES) + PART_BYTES;
      await inSlot(namespace, open, () => sendPart(at, end));
      at = end;
    }
  } catch (error) {
    if (!reply.raw.headersSent) asHttpError(error);
    return void reply.raw.destroy();
  }
  if (!reply.raw.headersSent) begin();
  reply.raw.end();
}
