import { Collection, GridFSBucket } from 'mongodb';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { refOf } from '../../../src/protocol/blob-digest.ts';
import { PART_BYTES } from '../../../src/protocol/blobs.ts';
import { entryOf, ownersFor, recordOf, whileRunning } from '../../../src/record/blobs/index.ts';
import { blobVolumeOf } from '../../../src/record/blobs/quota.ts';
import { ELSEWHERE, PROXY_USER, startProxy } from '../../support/proxy.ts';
import { content, freshStore, MIB, MINUTE, partOf, runNamed, STORAGES, s3, whole } from './support.ts';

const [run, other] = [runNamed('run'), runNamed('other')];
const [mine, theirs, entry] = [recordOf(run), recordOf(other), entryOf('team', 'deps')];
const small = Buffer.from('a small blob');
const fault = (fault, message = '') => ({ fault, message: expect.stringContaining(message) });

/** Runs `act` just before the next call of a method on a collection. */
function before(method, collection, act) {
  const original = Collection.prototype[method];
  const spy = vi.spyOn(Collection.prototype, method).mockImplementation(async function (...call) {
    if (this.collectionName === collection) {
      spy.mockRestore();
      await act();
    }
    return original.apply(this, call);
  });
  onTestFinished(() => spy.mockRestore());
}

describe.each(STORAGES)('in %s', (storage) => {
  test.each([0, 1, PART_BYTES, 2 * PART_BYTES + 1])('%i bytes come back, whole and from any place', async (bytes) => {
    const { blobs, read } = freshStore(storage);
    const data = content(0, bytes);
    const ref = await blobs.put(mine, [data]);
    expect(ref).toEqual(await refOf([data]));
    expect((await read(mine, ref)).equals(data)).toBe(true);
    const [from, to] = [Math.floor(bytes / 3), Math.floor(bytes * 0.9)];
    expect((await whole((await blobs.open([mine], ref.digest)).read(from, to))).equals(data.subarray(from, to))).toBe(
      true,
    );
    expect(await blobs.usage()).toEqual([{ namespace: 'team', storage, bytes }]);
  });

  test('equal content is kept once for a namespace, and apart from its namesake and from others', async () => {
    const { blobs, parts, sweep, tenants, read } = freshStore(storage);
    const ref = await blobs.put(mine, [small]);
    await blobs.put(theirs, [small]);
    await sweep();
    expect(await parts()).toHaveLength(1);
    expect(await read(theirs, ref)).toEqual(small);
    await blobs.put(recordOf(runNamed('far', 'elsewhere')), [small]);
    tenants.team = { ...tenants.team, uid: 'second' };
    await blobs.put(recordOf(runNamed('later')), [small]);
    await sweep();
    expect(await parts()).toHaveLength(3);
  });

  test('a digest gives nothing to an owner without a reference', async () => {
    const { blobs, read } = freshStore(storage);
    const ref = await blobs.put(mine, [small]);
    expect(await read(theirs, ref)).toBeUndefined();
    expect(await blobs.copy(ownersFor(other), theirs, [ref])).toBe(false);
    expect(await blobs.copy([mine], theirs, [{ ...ref, bytes: 1 }])).toBe(false);
    expect(await blobs.copy([mine], entryOf('elsewhere', 'deps'), [ref])).toBe(false);
    const id = await blobs.uploads.begin(theirs);
    await expect(blobs.uploads.finish(theirs, id, ref)).rejects.toMatchObject(fault('Mismatch'));
    await blobs.uploads.abandon(theirs, id);
    await expect(blobs.uploads.finish(theirs, id, ref)).rejects.toMatchObject(fault('Unknown'));
    expect(await read(theirs, ref)).toBeUndefined();
  });

  test('parts go in any order, to any replica and more than once, and only all of them make a blob', async () => {
    const { blobs, open, read } = freshStore(storage);
    const [data, second] = [content(1, 5), open().blobs];
    const [first, last] = [partOf(data.subarray(0, PART_BYTES)), partOf(data.subarray(PART_BYTES))];
    const [id, ref] = [await blobs.uploads.begin(mine), await refOf([data])];
    await second.uploads.put(mine, id, 1, last);
    await expect(blobs.uploads.finish(mine, id, ref)).rejects.toMatchObject(fault('Mismatch'));
    expect(await read(mine, ref)).toBeUndefined();
    await expect(blobs.uploads.put(mine, id, 1, partOf(small))).rejects.toMatchObject(fault('Mismatch'));
    await expect(blobs.uploads.put(mine, id, 0, last)).rejects.toMatchObject(fault('Mismatch', 'short'));
    await expect(blobs.uploads.put(theirs, id, 0, first)).rejects.toMatchObject(fault('Unknown'));
    await Promise.all([blobs, second].map(({ uploads }) => uploads.put(mine, id, 0, first)));
    await Promise.all([blobs, second].map(({ uploads }) => uploads.finish(mine, id, ref)));
    await second.uploads.finish(mine, id, ref);
    await expect(blobs.uploads.put(mine, id, 2, last)).rejects.toMatchObject(fault('Unknown'));
    expect((await read(mine, ref)).equals(data)).toBe(true);
  });

  test('a blob stays until the last of a Run, a record and an entry has ended', async () => {
    const { record, blobs, parts, sweep, read, start, end, now, db } = freshStore(storage);
    await start(run);
    const [kept, dropped] = [
      await blobs.put(whileRunning(run), [small]),
      await blobs.put(whileRunning(run), [content(0, 9)]),
    ];
    await sweep();
    expect(await parts()).toHaveLength(2);
    expect(await blobs.copy(ownersFor(run), mine, [kept])).toBe(true);
    await end(run);
    await sweep();
    await sweep();
    expect([await read(mine, kept), await read(whileRunning(run), dropped)]).toEqual([small, undefined]);
    expect(await parts()).toHaveLength(1);
    await blobs.copy([mine], entry, [kept]);
    await record.expire(now());
    await sweep();
    expect([await read(mine, kept), await read(entry, kept)]).toEqual([undefined, small]);
    await blobs.release(entry);
    await sweep();
    expect(await parts()).toEqual([]);
    for (const name of ['blobs', 'references', 'fs.files']) expect(await db.collection(name).countDocuments()).toBe(0);
  });

  test('what a Run without a summary uploaded stays for a day', async () => {
    const { blobs, parts, sweep, wait } = freshStore(storage);
    await blobs.put(whileRunning(run), [small]);
    wait(23 * 60 * MINUTE);
    await sweep();
    expect(await parts()).toHaveLength(1);
    wait(60 * MINUTE);
    await sweep();
    expect(await parts()).toEqual([]);
  });

  test('an idle upload is swept, with a part that was written after its end', async () => {
    const { blobs, parts, sweep, wait, overwrite } = freshStore(storage);
    const id = await blobs.uploads.begin(mine);
    await blobs.uploads.put(mine, id, 3, partOf(small));
    await sweep();
    expect(await parts()).toEqual([`${id}/3`]);
    wait(60 * MINUTE);
    await blobs.collect();
    await expect.poll(parts, { timeout: 30_000 }).toEqual([]);
    await overwrite(`${id}/3`, small);
    await sweep();
    expect(await parts()).toEqual([]);
  });

  test('a reference that comes after the collector has looked still saves the blob', async () => {
    const { blobs, sweep, read } = freshStore(storage);
    const ref = await blobs.put(entry, [small]);
    before('findOneAndUpdate', 'blobs', () => blobs.put(mine, [small]));
    await blobs.release(entry);
    await sweep();
    expect(await read(mine, ref)).toEqual(small);
  });

  test('a blob that goes while it is being referred to is not taken for held', async () => {
    const { blobs, sweep, read } = freshStore(storage);
    const ref = await blobs.put(entry, [small]);
    before('updateOne', 'references', () => blobs.release(entry));
    expect(await blobs.copy([entry], mine, [ref])).toBe(false);
    expect(await read(mine, ref)).toBeUndefined();

    await blobs.put(entry, [small]);
    before('updateOne', 'references', () => blobs.release(entry));
    await blobs.put(mine, [small]);
    await sweep();
    expect(await read(mine, ref)).toEqual(small);
  });

  test('an end of an upload that is cut short leaves nothing whole, and can be repeated', async () => {
    const { blobs, sweep, read } = freshStore(storage);
    const [id, ref] = [await blobs.uploads.begin(mine), await refOf([small])];
    await blobs.uploads.put(mine, id, 0, partOf(small));
    before('updateOne', 'blobs', () => Promise.reject(new Error('crashed')));
    await expect(blobs.uploads.finish(mine, id, ref)).rejects.toThrow('crashed');
    await sweep();
    expect([await read(mine, ref), await blobs.copy([mine], entry, [ref])]).toEqual([undefined, false]);
    await blobs.uploads.finish(mine, id, ref);
    expect(await read(mine, ref)).toEqual(small);
  });

  test('sizes past the limit and the quota are refused, and released room can be used at once', async () => {
    const { blobs, tenants } = freshStore(storage, { maxMiB: 2, namespaceMiB: 3 });
    await expect(blobs.uploads.begin(mine, { bytes: 2 * MIB + 1 })).rejects.toMatchObject(fault('TooLarge', '2 MiB'));
    await expect(blobs.put(mine, [content(0, 2 * MIB + 1)])).rejects.toMatchObject(fault('TooLarge', 'blobs.maxMiB'));
    await blobs.put(entry, [content(0, 2 * MIB)]);
    await expect(blobs.uploads.begin(mine, { bytes: MIB })).rejects.toMatchObject(fault('NoRoom', '"team"'));
    await expect(blobs.put(mine, [content(0, MIB)])).rejects.toMatchObject(fault('NoRoom', 'blobs.namespaceMiB'));
    await blobs.put(entryOf('elsewhere', 'deps'), [content(0, 2 * MIB)]);
    await blobs.release(entry);
    await blobs.put(mine, [content(0, 2 * MIB)]);
    tenants.team = { ...tenants.team, uid: 'second' };
    await blobs.put(theirs, [content(0, 2 * MIB)]);
  });

  test.each([
    ['was altered in', Buffer.from('a wrong blob')],
    ['is missing from', undefined],
  ])('a part that %s the store is never given out, and the next upload mends it', async (what, data) => {
    const { blobs, parts, overwrite, read } = freshStore(storage);
    const ref = await blobs.put(mine, [small]);
    await overwrite((await parts())[0], data);
    await expect(read(mine, ref)).rejects.toMatchObject(fault('Damaged', what));
    await blobs.put(mine, [small]);
    expect(await read(mine, ref)).toEqual(small);
  });
});

test("the driver's GridFS reads a blob", async () => {
  const { blobs, db } = freshStore('gridfs');
  const [data, bucket] = [content(1, 7), new GridFSBucket(db)];
  await blobs.put(mine, [data]);
  const { _id } = await bucket.find().next();
  expect((await whole(bucket.openDownloadStream(_id))).equals(data)).toBe(true);
});

test('a nearly full volume refuses blobs in MongoDB, and none in S3', async () => {
  const measure = async () => ({ totalBytes: 10_240 * MIB, usedBytes: 7200 * MIB, reusableBytes: 0 });
  const { blobs, open, db } = freshStore('gridfs', { measure });
  await expect(blobs.put(mine, [small])).rejects.toMatchObject(fault('NoRoom', "MongoDB's volume"));
  await open('s3').blobs.put(mine, [small]);
  expect((await blobVolumeOf(db)).totalBytes).toBeGreaterThan(0);
});

test('blobs from before the bucket was named are read and collected where they are', async () => {
  const { blobs, open, parts, read, wait } = freshStore('gridfs');
  const [old, later] = [await blobs.put(entry, [small]), open('s3').blobs];
  const recent = await later.put(mine, [content(0, 9)]);
  expect(await read(entry, old, later)).toEqual(small);
  await expect(read(mine, recent)).rejects.toMatchObject(fault('Denied', 'blobs.s3.bucket'));
  await later.release(entry);
  wait(6 * MINUTE);
  await later.collect();
  expect([(await parts('gridfs')).length, (await parts('s3')).length]).toEqual([0, 1]);
});

test('wrong keys, a missing Secret and a missing bucket are named', async () => {
  const { open, secrets } = freshStore('s3');
  secrets.wrong = { ...secrets.s3, AWS_SECRET_ACCESS_KEY: 'wrong' };
  const put = (s3) => open('s3', { s3 }).blobs.put(mine, [small]);
  await expect(put({ existingSecret: 'wrong' })).rejects.toMatchObject(fault('Denied', 'SignatureDoesNotMatch'));
  await expect(put({ existingSecret: 'none' })).rejects.toMatchObject(fault('Denied', 'Secret own/none is missing'));
  const ref = await put({});
  const moved = await open('s3', { s3: { bucket: 'none' } }).blobs.open([mine], ref.digest);
  await expect(whole(moved.read())).rejects.toMatchObject(fault('Denied', 'NoSuchBucket'));
});

test('a changed Secret is noticed', async () => {
  const { blobs, secrets } = freshStore('s3');
  const right = secrets.s3;
  secrets.s3 = { ...right, AWS_SECRET_ACCESS_KEY: 'wrong' };
  await expect(blobs.put(mine, [small])).rejects.toMatchObject(fault('Denied'));
  secrets.s3 = right;
  await vi.waitFor(() => blobs.put(mine, [small]), { timeout: 30_000, interval: 500 });
});

test("without a Secret, the SDK's own sources give the keys", async () => {
  const { open, secrets, read } = freshStore('s3');
  for (const [name, value] of Object.entries(secrets.s3)) vi.stubEnv(name, value.trim());
  vi.stubEnv('AWS_PROFILE', undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await read(mine, await open('s3', { s3: { existingSecret: '' } }).blobs.put(mine, [small]))).toEqual(small);
});

test("the store is reached through the installation's proxy", async () => {
  const proxy = await startProxy(PROXY_USER);
  onTestFinished(proxy.stop);
  const values = {
    s3: { endpoint: `http://${ELSEWHERE}:${s3.port}` },
    outbound: { proxy: proxy.url, proxySecret: 'proxy' },
  };
  const { blobs, secrets, read } = freshStore('s3', values);
  secrets.proxy = PROXY_USER;
  expect(await read(mine, await blobs.put(mine, [small]))).toEqual(small);
  expect(proxy.requests()).toContainEqual(expect.stringContaining(`${ELSEWHERE}:${s3.port}`));
});
