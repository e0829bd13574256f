import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { probe } from '../../../src/runner/probe.ts';
import { startRunner } from './operator.ts';

const host = '127.0.0.1';

/** One that is to refuse is held on another loopback address, so that no other test is likely to be given it. */
async function portThat(answers: boolean) {
  const server = createServer((socket) => socket.destroy());
  onTestFinished(() => void server.close());
  await once(server.listen(0, answers ? host : '127.0.0.2'), 'listening');
  return server.address().port;
}

const targetWhere = async (allowed: boolean, forbidden: boolean) => ({
  host,
  allowedPort: await portThat(allowed),
  forbiddenPort: await portThat(forbidden),
});

test.each([
  [true, true, 'reached'],
  [true, false, 'blocked'],
  [false, false, 'unknown'],
])(
  'where the allowed port answers (%s) and the forbidden one (%s), a probe says %s',
  async (allowed, forbidden, outcome) => {
    const target = await targetWhere(allowed, forbidden);
    expect([await probe(target, false), await probe(target, true)]).toEqual([outcome, outcome]);
  },
);

test('a runner tells what its probe found, and probes again when it is asked to', async (context) => {
  const order = ({ probed }) => !probed.thorough && { kind: 'probe', thorough: true };
  const { done, seen } = await startRunner(context, 'echo ran', { target: await targetWhere(true, false), order });
  expect((await done).out).toBe('ran\n');
  expect(seen.requests.filter(({ kind, started }) => kind === 'poll' && !started)).toMatchObject([
    { probed: { outcome: 'blocked', thorough: false } },
    { probed: { outcome: 'blocked', thorough: true } },
  ]);
});
