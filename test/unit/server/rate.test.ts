import fastify from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import { limitRate } from '../../../src/server/rate.ts';

test('a caller past the limit is refused for the rest of that second, and nobody else is', async () => {
  const clock = vi.spyOn(Date, 'now').mockReturnValue(5000);
  onTestFinished(() => clock.mockRestore());
  const app = fastify();
  for (const scope of ['one', 'other']) {
    app.register(async (routes) => {
      await limitRate(routes, ({ params }) => params.caller);
      routes.get(`/${scope}/:page/:caller`, async () => 'ok');
    });
  }
  const statusOf = async (path) => (await app.inject(path)).statusCode;
  for (let sent = 0; sent < LIMITS.requestsPerSec; sent++) expect(await statusOf(`/one/${sent}/eager`)).toBe(200);
  expect(await statusOf('/one/0/eager')).toBe(429);
  expect([await statusOf('/one/0/patient'), await statusOf('/other/0/eager')]).toEqual([200, 200]);
  clock.mockReturnValue(6000);
  expect(await statusOf('/one/0/eager')).toBe(200);
});
