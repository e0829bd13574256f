import { expect, test, vi } from 'vitest';
import { blobSettings } from '../../src/api/blobs.ts';
import { outbound } from '../../src/api/outbound.ts';
import { blobOptionsOf } from '../../src/server/blobs/access.ts';
import { outboundProxy } from '../../src/server/outbound/proxy.ts';

const home = {
  namespace: 'own',
  outbound: outbound.parse({ proxy: 'http://127.0.0.1:3128', proxySecret: 'proxy' }),
  blobs: blobSettings.parse({ s3: { bucket: 'bucket', existingSecret: 's3' } }),
};
const values = { username: 'me', password: ' word \n', AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'key\n' };
const data = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, btoa(value)]));
const readersOf = (get) => [outboundProxy({ get }, home).authorization, blobOptionsOf({ get }, home).s3.credentials];

test("the proxy and the S3 store get their Secrets' values, with one request for many uses", async () => {
  const get = vi.fn(async () => ({ data }));
  const [proxy, s3] = readersOf(get);
  const expected = [`Basic ${btoa('me: word ')}`, { accessKeyId: 'id', secretAccessKey: 'key' }];
  expect(await Promise.all([proxy(), s3(), proxy(), s3()])).toEqual([...expected, ...expected]);
  expect(get).toHaveBeenCalledTimes(2);
});

test('a missing Secret is a refusal, and an API server that is away is not', async () => {
  const faultsOf = (get) => Promise.all(readersOf(get).map((read) => read().catch((error) => error)));
  const missing = { message: expect.stringContaining('is missing') };
  expect(await faultsOf(async () => undefined)).toMatchObject([missing, { ...missing, fault: 'Denied' }]);
  const away = { message: expect.stringContaining('cannot be read at the moment') };
  expect(await faultsOf(() => Promise.reject(new Error('Away.')))).toMatchObject([away, { ...away, name: 'Error' }]);
});
