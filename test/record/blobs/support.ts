import { randomBytes } from 'node:crypto';
import { DeleteObjectCommand, ListObjectsV2Command, PutObjectCommand } from '@aws-sdk/client-s3';
import { Binary, ObjectId } from 'mongodb';
import { afterAll, onTestFinished } from 'vitest';
import { blobSettings } from '../../../src/api/blobs.ts';
import { outbound } from '../../../src/api/outbound.ts';
import { hashOf } from '../../../src/protocol/blob-digest.ts';
import { PART_BYTES } from '../../../src/protocol/blobs.ts';
import { openRecord } from '../../../src/record/index.ts';
import { blobOptionsOf } from '../../../src/server/blobs/access.ts';
import { S3_KEYS, startSeaweedFs } from '../../support/seaweedfs.ts';
import { freshRecord } from '../support.ts';

export const s3 = await startSeaweedFs();
afterAll(s3.stop);

export const STORAGES = ['gridfs', 's3'];
export const [MIB, MINUTE] = [2 ** 20, 60_000];
export const runNamed = (uid, namespace = 'team') => ({ namespace, name: uid, uid });
export const partOf = (data) => ({ data, hash: hashOf(data) });
export const whole = async (chunks) => Buffer.concat(await Array.fromAsync(chunks));
/** Content of so many parts, and some bytes. */
export const content = (parts, bytes = 0) => randomBytes(parts * PART_BYTES + bytes);

/** An empty installation. `open` gives another replica, which may have other values. */
export function freshStore(storage, values = {}) {
  const { uri, db } = freshRecord();
  const [prefix, Bucket] = [randomBytes(6).toString('hex'), s3.bucket];
  const tenants = { team: { uid: 'first', createdAt: '2020-01-01T00:00:00Z', adopted: [] } };
  const secrets = {
    s3: { AWS_ACCESS_KEY_ID: S3_KEYS.accessKeyId, AWS_SECRET_ACCESS_KEY: `${S3_KEYS.secretAccessKey}\n` },
  };
  const client = {
    get: async (_kind, { name }) =>
      secrets[name] && { data: Object.fromEntries(Object.entries(secrets[name]).map(([key, it]) => [key, btoa(it)])) },
  };
  let ahead = 0;
  const now = () => Date.now() + ahead;

  function open(kind = storage, { measure, mongoHost, outbound: proxy = {}, s3: more, ...limits } = values) {
    const bucket =
      kind === 's3' ? { bucket: Bucket, prefix, endpoint: s3.endpoint, existingSecret: 's3', ...more } : {};
    const blobs = blobSettings.parse({ ...limits, s3: bucket });
    const options = blobOptionsOf(client, { namespace: 'own', outbound: outbound.parse(proxy), blobs });
    // How full this machine's disk is must not matter.
    const record = openRecord(
      Object.assign(new URL(uri), mongoHost && { host: mongoHost }).href,
      async (name) => tenants[name],
      { ...options, now, measure: measure ?? (async () => {}) },
    );
    onTestFinished(record.close);
    return record;
  }

  /** The parts that take up room, as `BLOB/PART`. */
  async function parts(kind = storage) {
    if (kind === 'gridfs') {
      const chunks = await db
        .collection('fs.chunks')
        .find({}, { projection: { data: 0 } })
        .toArray();
      return chunks.map(({ files_id, n }) => `${files_id}/${n}`).sort();
    }
    const { Contents = [] } = await s3.admin.send(new ListObjectsV2Command({ Bucket, Prefix: `${prefix}/` }));
    return Contents.map(({ Key }) => Key.split('/').slice(2).join('/')).sort();
  }

  /** Writes a part behind the store's back, or deletes it. */
  async function overwrite(part, data) {
    if (storage === 's3') {
      const object = { Bucket, Key: `${prefix}/team/${part}` };
      return s3.admin.send(data ? new PutObjectCommand({ ...object, Body: data }) : new DeleteObjectCommand(object));
    }
    const [chunks, [id, n]] = [db.collection('fs.chunks'), part.split('/')];
    const chunk = { files_id: new ObjectId(id), n: Number(n) };
    return data
      ? chunks.updateOne(chunk, { $set: { data: new Binary(data) } }, { upsert: true })
      : chunks.deleteOne(chunk);
  }

  const record = open();
  const wait = (ms) => {
    ahead += ms;
  };
  const summary = ({ uid, name, namespace }, status) =>
    record.runs.save({ uid, name, namespace, createdAt: new Date(now()).toISOString(), status });

  return {
    ...{ record, blobs: record.blobs, db, open, parts, overwrite, tenants, secrets, now, wait },
    start: (run) => summary(run, { phase: 'Running' }),
    end: (run) => summary(run, { phase: 'Succeeded', finishedAt: new Date(now()).toISOString() }),
    /** Collects until all that can go by now is gone. */
    async sweep() {
      await record.blobs.collect();
      wait(6 * MINUTE);
      await record.blobs.collect();
    },
    async read(owner, { digest }, blobs = record.blobs) {
      const blob = await blobs.open([owner], digest);
      return blob && whole(blob.read());
    },
  };
}
