import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OPERATOR } from '../../src/api/names.ts';
import { eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { forward } from './support/forward.ts';
import { runNamed } from './support/runs.ts';

const SECRET = 'made-up-hook-secret';

test("the page's example starts one Run for a request with its token, and tells its owner of one without", async () => {
  const namespace = await freshNamespace();
  const [, input] = /^```yaml\n(.*?)^```/ms.exec(readFileSync('docs/concepts/webhooks.md', 'utf8'));
  await kubectl(['create', 'secret', 'generic', 'hooks', '-n', namespace, `--from-literal=secret=${SECRET}`]);
  await kubectl(['apply', '-n', namespace, '--filename', '-'], { input });
  await kubectl(['wait', '-n', namespace, 'strig/deploy', '--for=condition=Ready', '--timeout=60s']);
  using tunnel = await forward(`service/${OPERATOR.hookService}`, 80);
  async function send(token) {
    const headers = { authorization: `Bearer ${token}`, 'idempotency-key': 'one' };
    const address = `http://127.0.0.1:${tunnel.port}/hooks/${namespace}/deploy`;
    const answer = await fetch(address, { method: 'POST', headers, body: '{"version": "$(echo 1.4.0)"}' });
    return { status: answer.status, ...(await answer.json()) };
  }
  const shown = (field) =>
    eventually(async () => {
      const { status } = await getJson(namespace, 'strig', 'deploy');
      expect(status).toHaveProperty(field);
      return status[field];
    }, 60_000);

  expect([await send(SECRET), await send(SECRET)]).toEqual([
    { status: 202, id: 'one', repeated: false },
    { status: 202, id: 'one', repeated: true },
  ]);
  const run = runNamed(namespace, await shown('lastRun'));
  await run.succeeds();
  expect((await run.logs('announce')).stdout).toBe('Deploying $(echo 1.4.0)\n');
  expect((await getJson(namespace, 'runs.sluice.dev')).items).toHaveLength(1);

  expect(await send('other')).toMatchObject({ status: 401 });
  expect((await shown('lastRefusal')).message).toContain('Authorization header did not fit');
});
