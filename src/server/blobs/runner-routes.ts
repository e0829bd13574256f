import { createHash } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest, HTTPMethods } from 'fastify';
import { z } from 'zod';
import { callerOf } from '../../identity/workers.ts';
import { BLOB_PATHS, type BlobManifest, DIGEST, PART_BYTES } from '../../protocol/blobs.ts';
import { discard, readInto } from '../../protocol/buffers.ts';
import { CACHE_PATHS } from '../../protocol/cached-paths.ts';
import type { Caller } from '../../protocol/runner-hub.ts';
import { ownersFor, whileRunning } from '../../record/blobs/index.ts';
import { HttpError } from '../errors.ts';
import { limitRate } from '../rate.ts';
import { forwarder, type Leadership } from '../runner/forward.ts';
import { bearerOf } from '../runner/login.ts';
import type { Services } from '../services.ts';
import { type Running, registerAttemptCheck } from './attempts.ts';
import { cacheRequest } from './cache-messages.ts';
import { asHttpError, OPAQUE, whileOpen, withinPartTime, write } from './replies.ts';
import { slots } from './slots.ts';

const JSON_BYTES = 1024;

const digest = z.string().regex(DIGEST);
const bytes = z.int().min(0);
const id = z.string().regex(/^[0-9a-f]{24}$/);
const index = z.coerce.number().pipe(z.int().min(0));

const schemas = {
  begin: z.object({ bytes: bytes.optional() }),
  upload: z.object({ id }),
  put: z.object({ id, index, hash: digest, length: z.coerce.number().pipe(z.int().min(1).max(PART_BYTES)) }),
  ref: z.object({ digest, bytes }),
  blob: z.object({ digest }),
  get: z.object({ digest, index, verify: z.stringbool().default(false) }),
};

const notHeld = () => new HttpError(404, 'This Run has no such blob.');

/** Hashes the body as it comes, so that other requests never wait for a whole part to be hashed. */
async function receive({ raw }: FastifyRequest, data: Buffer, hash: string): Promise<void> {
  const hasher = createHash('sha256');
  const filled = await readInto(data, raw, (piece) => hasher.update(piece)).catch(() => {
    throw new HttpError(408, 'The part did not arrive whole.');
  });
  if (filled !== data.length || hasher.digest('hex') !== hash) {
    throw new HttpError(400, 'The part does not have this hash.');
  }
}

/** Serves BLOB_PATHS and CACHE_PATHS, in a scope of its own. */
export async function registerRunnerBlobs(
  app: FastifyInstance,
  { keys, record: { blobs, cachedPaths } }: Pick<Services, 'keys' | 'record'>,
  leadership: Leadership,
  forward = forwarder(keys, leadership),
): Promise<void> {
  function authenticate(request: FastifyRequest): Caller {
    const caller = callerOf(bearerOf(request), keys);
    if (!caller) throw new HttpError(401, 'The token is not valid.');
    return caller;
  }

  await limitRate(app, (request) => {
    const { run, worker } = authenticate(request);
    return `${run.uid}/${worker}`;
  });
  // A part is left on the wire until there is a slot for it.
  app.addContentTypeParser(OPAQUE['content-type'], (_request, _payload, done) => done(null));
  const running = registerAttemptCheck(app, { leadership, forward }, authenticate);
  const inSlot = slots();
  // The buffers of stored parts are filled again, until the garbage collector finds them idle.
  const spare: WeakRef<Buffer>[] = [];

  type Handle = (attempt: Running, request: FastifyRequest, reply: FastifyReply) => Promise<unknown>;
  const route = (method: HTTPMethods, url: string, handle: Handle) =>
    app.route({
      method,
      url,
      bodyLimit: JSON_BYTES,
      handler: async (request, reply) =>
        (await handle(await running(request), request, reply).catch(asHttpError)) ?? {},
    });
  const namedIn = ({ params, query }: FastifyRequest) => ({ ...(query as object), ...(params as object) });

  route('POST', BLOB_PATHS.uploads, async ({ run }, { body }) => ({
    id: await blobs.uploads.begin(whileRunning(run), schemas.begin.parse(body)),
  }));

  route('PUT', `${BLOB_PATHS.uploads}/:id/:index`, async ({ run }, request, reply) => {
    const { id, index, hash, length } = schemas.put.parse({
      ...namedIn(request),
      length: request.headers['content-length'],
    });
    await inSlot(run.namespace, whileOpen(reply), async () => {
      const data = (length === PART_BYTES && spare.pop()?.deref()) || Buffer.allocUnsafeSlow(length);
      await withinPartTime(reply, () => receive(request, data, hash));
      await blobs.uploads.put(whileRunning(run), id, index, { data, hash });
      if (length === PART_BYTES) spare.push(new WeakRef(data));
    });
  });

  route('POST', `${BLOB_PATHS.uploads}/:id`, async ({ run }, { params, body }) =>
    blobs.uploads.finish(whileRunning(run), schemas.upload.parse(params).id, schemas.ref.parse(body)),
  );

  route('DELETE', `${BLOB_PATHS.uploads}/:id`, async ({ run }, { params }) =>
    blobs.uploads.abandon(whileRunning(run), schemas.upload.parse(params).id),
  );

  route('GET', `${BLOB_PATHS.blobs}/:digest`, async ({ run }, { params }): Promise<BlobManifest> => {
    const blob = await blobs.open(ownersFor(run), schemas.blob.parse(params).digest);
    if (!blob) throw notHeld();
    return { bytes: blob.bytes, hashes: blob.hashes };
  });

  route('GET', `${BLOB_PATHS.blobs}/:digest/:index`, async ({ run }, request, reply) => {
    const [{ digest, index, verify }, open] = [schemas.get.parse(namedIn(request)), whileOpen(reply)];
    await inSlot(run.namespace, open, async () => {
      const data = await blobs.part(ownersFor(run), digest, index, verify);
      if (!data) throw notHeld();
      reply.hijack().raw.writeHead(200, { ...OPAQUE, 'content-length': data.length });
      if (await write(reply, data, open)) discard(data);
      reply.raw.end();
    });
  });

  function cachedPathOf(attempt: Running, body: unknown) {
    const { index, files } = cacheRequest.parse(body);
    const order = attempt.cachedPaths[index];
    if (!order) throw new HttpError(404, 'The step has no such cached path, or is being stopped.');
    return [attempt.run, order, files] as const;
  }

  route('POST', CACHE_PATHS.restore, async (attempt, { body }) => cachedPaths.find(...cachedPathOf(attempt, body)));

  route('POST', CACHE_PATHS.save, async (attempt, { body }) =>
    cachedPaths.save(...cachedPathOf(attempt, body), schemas.ref.parse(body)),
  );
}
