import { afterAll, beforeAll, expect, test } from 'vitest';
import { freshNamespace, kubectl } from './support/cluster.ts';
import { runNamed, sluice } from './support/runs.ts';

let namespace = '';
beforeAll(async () => {
  namespace = await freshNamespace();
});
afterAll(() => kubectl(['delete', 'namespace', namespace, '--wait=false']));

// The times have no quotes, as people write them, although YAML has a type of its own for those.
const manifest = `
apiVersion: sluice.dev/v1
kind: Run
metadata: { name: soak }
spec:
  workflow:
    steps:
      - name: past
        wait:
          until: 2020-01-01T00:00:00Z
        next: [brief]
      - { name: brief, wait: { secs: 1 }, next: [far] }
      - name: far
        wait:
          until: 2999-01-01T09:00:00+01:00
`;

test('a wait holds no Pod, ends by the clock, and says until when it lasts', async () => {
  expect((await sluice(namespace, ['lint', '-'], { input: manifest })).exitCode).toBe(0);
  await kubectl(['apply', '-n', namespace, '-f', '-'], { input: manifest });
  const run = runNamed(namespace, 'soak');
  expect(await run.reaches('far', 'Waiting')).toMatchObject({
    phase: 'Waiting',
    reason: 'Timer',
    message: 'far: Waiting until 2999-01-01T08:00:00.000Z.',
  });
  await run.cancel();
  expect(await run.finished()).toMatchObject({ phase: 'Cancelled' });
  const events = await run.events();
  const at = (type) => events.find((event) => event.type === type && event.step === 'brief').at;
  expect(at('VisitEnded') - at('VisitStarted')).toBeGreaterThanOrEqual(1000);
  expect(events.map(({ type }) => type)).not.toContain('PodCreated');
  expect((await sluice(namespace, ['replay', 'soak'])).stdout).toContain('agrees');
});
