import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { pairsOf } from '../../api/catalogue.ts';
import { messageOf } from '../../controller/errors.ts';
import { holderOf } from '../../identity/tickets.ts';
import { DIGEST } from '../../protocol/blobs.ts';
import { INPUT_BYTES, INPUT_CHUNKS, INPUT_HEADER } from '../../protocol/debug.ts';
import { RECORDS_PREFIX, TICKET_HEADER } from '../../protocol/records.ts';
import { USAGE_GROUPINGS } from '../../protocol/usage-report.ts';
import { recordOf } from '../../record/blobs/index.ts';
import { sendBlob } from '../blobs/download.ts';
import { HttpError } from '../errors.ts';
import { limitRate } from '../rate.ts';
import type { Services } from '../services.ts';
import { accessCheck } from './access.ts';
import { diffPage } from './diffs.ts';
import { filterQuery, libraryOf } from './listing.ts';
import { readable } from './readable.ts';
import { registerTriggers } from './triggers.ts';
import { usageReport } from './usage.ts';

const MOST_ENTRIES = 1000;

const params = z.object({
  namespace: z.string().regex(/^[a-z0-9-]{1,63}$/, 'must be the name of a namespace'),
  run: z.string().default(''),
  worker: z.string().default(''),
});

const blobParams = params.extend({ digest: z.string().regex(DIGEST, 'must be the digest of a blob') });

const query = z.object({
  ...filterQuery,
  by: z.enum(USAGE_GROUPINGS).default('workflow'),
  from: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(MOST_ENTRIES).default(100),
  workflow: z
    .string()
    .optional()
    .transform((name) => name || undefined),
});

const input = z.object({
  seq: z.coerce.number().int().min(0).max(INPUT_CHUNKS, 'is past the most input that a debugging shell takes'),
  data: z
    .base64()
    .max(2 * INPUT_BYTES)
    .default(''),
});

type Reading = z.infer<typeof params> & z.infer<typeof query>;

export async function registerRecords(
  app: FastifyInstance,
  { client, installation, keys, record }: Services,
): Promise<void> {
  const mayRead = accessCheck(client);

  function userOf(request: FastifyRequest) {
    const user = holderOf(String(request.headers[TICKET_HEADER] ?? ''), Date.now(), keys);
    if (!user)
      throw new HttpError(401, `The ticket in ${TICKET_HEADER} is missing, expired or not from this operator.`);
    return user;
  }

  await limitRate(app, (request) => userOf(request).username);

  async function authorize(request: FastifyRequest, namespace: string): Promise<void> {
    const user = userOf(request);
    if (await mayRead(user, namespace)) return;
    throw new HttpError(
      403,
      `${JSON.stringify(user.username)} may not get Runs in the namespace "${namespace}", and so may not read their records.`,
    );
  }

  const route = (path: string, read: (reading: Reading) => Promise<object | undefined>) =>
    app.get(`${RECORDS_PREFIX}/:namespace${path}`, async (request, reply) => {
      const place = params.parse(request.params);
      await authorize(request, place.namespace);
      const found = await read({ ...place, ...query.parse(request.query) }).catch((error: unknown) => {
        throw new HttpError(503, `The record cannot be read: ${messageOf(error)}`);
      });
      if (!found) {
        throw new HttpError(
          404,
          `No Run ${JSON.stringify(place.run)} is recorded in the namespace "${place.namespace}".`,
        );
      }
      return reply.header('cache-control', 'no-store').send(found);
    });

  registerTriggers(app, { client, installation, keys, record }, userOf, authorize);

  route('/experiences', ({ namespace, workflow, limit }) => record.experiences.list(namespace, { workflow, limit }));
  route('/verdicts', ({ namespace }) => record.verdicts(namespace));
  route('/usage', ({ namespace, by, since, workflow }) => {
    const wanted = { by, since, workflow };
    return usageReport(record.spending(namespace, wanted), wanted, pairsOf(installation.agents, namespace));
  });
  route('/library', () => libraryOf(client, installation).names());
  route('/library/:run', ({ run: name }) => libraryOf(client, installation).workflow(name));
  route('/runs', ({ namespace, limit, phases, workflow, selector, since }) =>
    record.owned.list(namespace, limit, { phases, workflow, selector, since }),
  );
  route('/runs/:run', ({ namespace, run }) => record.owned.find(namespace, run));

  /** Another's Run looks like one that has stored nothing. */
  const pages = (path: string, items: string, read: (reading: Reading) => Promise<object>) =>
    route(`/runs/:run${path}`, async (reading) =>
      (await record.owned.has(reading.namespace, reading.run)) ? read(reading) : { [items]: [], more: false },
    );

  pages('/events', 'events', ({ namespace, run, from }) => record.events.page(namespace, run, from).then(readable));
  pages('/samples/:worker', 'samples', ({ namespace, run, worker, from }) =>
    record.samples.page(namespace, run, worker, from),
  );
  pages('/transcripts/:worker', 'turns', ({ namespace, run: uid, worker, from }) =>
    record.transcripts.page({ namespace, uid }, worker, from),
  );
  pages('/logs/:worker', 'chunks', ({ namespace, run, worker, from }) =>
    record.logs.page(namespace, run, worker, from),
  );

  async function blobOf(request: FastifyRequest) {
    const { namespace, run: uid, digest } = blobParams.parse(request.params);
    await authorize(request, namespace);
    const blob =
      (await record.owned.has(namespace, uid)) && (await record.blobs.open([recordOf({ namespace, uid })], digest));
    if (!blob) throw new HttpError(404, `The record of the Run ${JSON.stringify(uid)} has no such blob.`);
    return { namespace, blob, from: query.parse(request.query).from };
  }

  app.get(`${RECORDS_PREFIX}/:namespace/runs/:run/blobs/:digest`, async (request, reply) => {
    const { namespace, blob, from } = await blobOf(request);
    await sendBlob(reply, namespace, blob, from);
  });

  app.get(`${RECORDS_PREFIX}/:namespace/runs/:run/diffs/:digest`, async (request, reply) => {
    const { blob, from } = await blobOf(request);
    return reply.header('cache-control', 'no-store').send(await diffPage(blob, from));
  });

  app.get(`${RECORDS_PREFIX}/:namespace/runs/:run/input`, async (request, reply) => {
    const { namespace, run: uid } = params.parse(request.params);
    await authorize(request, namespace);
    const [start] = (await record.owned.has(namespace, uid))
      ? (await record.events.page(namespace, uid, 0)).events
      : [];
    if (start?.type !== 'RunStarted' || !start.debug?.stdin || start.submitter !== userOf(request).username) {
      throw new HttpError(403, 'Only the user who started a debugging shell may type into it.');
    }
    const { seq, data } = input.parse({ ...Object(request.query), data: request.headers[INPUT_HEADER] });
    await record.input.append(uid, seq, data).catch((error: unknown) => {
      throw new HttpError(503, `The input cannot be stored: ${messageOf(error)}`);
    });
    return reply.header('cache-control', 'no-store').send({});
  });
}
