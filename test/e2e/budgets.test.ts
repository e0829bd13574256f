import { beforeAll, describe, expect, test } from 'vitest';
import { DEFAULT_NAMESPACE } from '../../src/api/names.ts';
import { apply, eventually, freshNamespace, kubectl } from './support/cluster.ts';
import { playRunner } from './support/gateway.ts';
import { keySecret, PROVIDER_KEY, requestsFor, script } from './support/models.ts';
import { resource, runNamed, startRun, stepOf } from './support/runs.ts';

let namespace: string;
beforeAll(async () => {
  namespace = await freshNamespace();
});

// Unless a turn says otherwise it uses 110 tokens, which cost $0.002.
const GO_ON = { calls: [{ tool: 'anything' }] };
const endless = () => script([GO_ON]);
const agentStep = (name, harness, { marker }, rest = {}) => ({ name, agent: { harness, prompt: marker }, ...rest });
const EXCEEDED = { phase: 'Failed', reason: 'BudgetExceeded' };

describe('a spent budget', () => {
  test("of a step ends the Run, past the step's retries and edges, and each alwaysRun step runs once", async () => {
    const model = endless();
    const run = await startRun(namespace, 'step', {
      steps: [
        agentStep('work', 'mini#small', model, { budget: { tokens: 300 }, retry: { limit: 2 }, next: ['after'] }),
        { name: 'after', script: 'true', next: ['report'] },
        { name: 'report', script: 'echo reported', alwaysRun: true },
      ],
    });
    const status = await run.finished();
    expect(status).toMatchObject({ ...EXCEEDED, usage: { tokens: 330, costUsd: 0.006 } });
    expect(await requestsFor(model)).toHaveLength(3);
    expect((await run.events('AttemptStarted')).map(({ step }) => step)).toEqual(['work', 'report']);
    expect(stepOf(status, 'report').phase).toBe('Succeeded');
  });

  test("of a Run, in dollars, holds below the Workflow's", async () => {
    const model = endless();
    const workflow = { budget: { costUsd: 1 }, steps: [agentStep('work', 'mini#chatter', model)] };
    await apply(namespace, resource('Run', 'dollars', { workflow, budget: { costUsd: 0.004 } }));
    expect(await runNamed(namespace, 'dollars').finished()).toMatchObject({ ...EXCEEDED, usage: { costUsd: 0.004 } });
    expect(await requestsFor(model)).toHaveLength(2);
  });

  test('of the installation ends a Run that has none, also with a model that has no price', async () => {
    const model = script([{ ...GO_ON, usage: { input: 30_000_000 } }]);
    const run = await startRun(namespace, 'default', { steps: [agentStep('work', 'mini#unpriced', model)] });
    expect(await run.finished()).toMatchObject({ ...EXCEEDED, message: expect.stringContaining('default budget') });
    expect(await requestsFor(model)).toHaveLength(2);
  });

  test("of a Workflow counts its children's calls with its own", async () => {
    const [own, childs] = [script([{ usage: { cacheRead: 1000 } }]), endless()];
    await apply(namespace, resource('Workflow', 'child', { steps: [agentStep('deep', 'mini#small', childs)] }));
    const run = await startRun(namespace, 'parent', {
      budget: { tokens: 1300 },
      steps: [
        agentStep('first', 'mini#responder', own, { next: ['below'] }),
        { name: 'below', subgraph: { workflow: 'child' } },
      ],
    });
    expect(await run.finished()).toMatchObject({ ...EXCEEDED, usage: { tokens: 1330, costUsd: 0.007 } });
    expect(await requestsFor(childs)).toHaveLength(2);
  });

  test('is overshot by one call of each running agent at most, however many each sends at once', async () => {
    // No answer comes until all three agents have a call under way: the worst case.
    const model = script([{ ...GO_ON, afterRequests: 3, delayMs: 500 }]);
    const marker = `${model.marker} mini-at-once=5`;
    const run = await startRun(namespace, 'parallel', {
      budget: { tokens: 1 },
      steps: [agentStep('work', 'mini#small', { marker }, { forEach: { items: [1, 2, 3], parallelism: 3 } })],
    });
    expect(await run.finished()).toMatchObject(EXCEEDED);
    expect(await requestsFor(model)).toHaveLength(3);
    expect(await run.events('ModelCalled')).toHaveLength(3);
  });
});

test('a failed attempt, its diagnosis and the next attempt are all charged', async () => {
  const work = script([GO_ON, { error: { status: 400 } }, { text: 'Fixed.' }], { model: 'small' });
  const verdict = JSON.stringify({ action: 'retry', reasoning: 'A passing fault.' });
  const diagnosis = script([{ text: verdict, usage: { input: 990 } }], { model: 'doctor' });
  const run = await startRun(namespace, 'twice', {
    recovery: { harness: 'mini#doctor' },
    workspace: {},
    steps: [
      {
        name: 'seed',
        script: 'git init -q origin && git -C origin -c user.name=a -c user.email=a@b commit -q --allow-empty -m start',
        next: ['work'],
      },
      agentStep(
        'work',
        'mini#small',
        { marker: work.marker + diagnosis.marker },
        { recover: true, checkout: { url: '/workspace/origin' } },
      ),
    ],
  });
  expect((await run.succeeds()).usage).toEqual({ tokens: 1220, costUsd: 0.0149 });
  expect(await run.events('ModelCalled')).toMatchObject([
    { attempt: 1, status: 200, costUsd: 0.002 },
    { attempt: 1, status: 400, costUsd: 0 },
    { attempt: 1, stage: 'diagnose', pair: 'mini#doctor' },
    { attempt: 2, status: 200 },
  ]);
});

describe('the gateway', () => {
  test('serves a running attempt its own model on every replica, and nothing else', async () => {
    using runner = await playRunner(namespace, 'guarded', 'mini#unpriced', { tokens: 10_000 });
    const model = script([{ text: 'Hello.' }]);
    const statusOf = async (options) => (await runner.call(model, options)).status;
    for (const replica of [0, 1]) {
      const { status, text } = await runner.call(model, { replica, body: { stream: true } });
      expect([status, text]).toEqual([200, expect.stringContaining('message_stop')]);
      expect(await statusOf({ replica, body: { model: 'large' } })).toBe(403);
      expect(await statusOf({ replica, path: '/v1/messages/batches' })).toBe(403);
      expect(await statusOf({ replica, headers: { 'x-sluice-process': 'another-process' } })).toBe(403);
      expect(await statusOf({ replica, headers: { authorization: 'Bearer made/up' } })).toBe(401);
    }
    await runner.report();
    expect((await runner.run.succeeds()).usage).toEqual({ tokens: 220, costUsd: 0 });
    expect([await statusOf({ replica: 0 }), await statusOf({ replica: 1 })]).toEqual([403, 403]);
    expect(await requestsFor(model)).toMatchObject([{ key: PROVIDER_KEY }, { key: PROVIDER_KEY }]);
  });

  test('charges a call whose client hangs up, and lets no replica past the budget', async () => {
    using runner = await playRunner(namespace, 'hung-up', 'mini#small', { tokens: 700 });
    const model = script([{ midway: 'hang' }, { delayMs: 2000 }]);
    (await runner.open(model, { body: { stream: true } })).body.on('error', () => {}).destroy();
    await eventually(async () => expect((await runner.run.status()).usage).toMatchObject({ tokens: 600 }));

    const answers = await Promise.all([0, 1, 0, 1].map((replica) => runner.call(model, { replica })));
    const [passed, ...refused] = answers.sort((one, other) => one.status - other.status);
    expect(passed.status).toBe(200);
    expect(refused).toMatchObject(Array(3).fill({ status: 402, headers: { 'x-should-retry': 'false' } }));
    expect(JSON.parse(refused[0].text).error.message).toBe(
      'The budget of the Run "hung-up" is spent: 710 of 700 tokens.',
    );
    await runner.report({ exitCode: 1 });
    expect(await runner.run.finished()).toMatchObject({ ...EXCEEDED, usage: { tokens: 710 } });
  });

  test('takes up a new key without a restart, and may neither list nor change Secrets', async () => {
    await kubectl(['delete', 'secret', 'rotating-model-key', '-n', DEFAULT_NAMESPACE, '--ignore-not-found']);
    using runner = await playRunner(namespace, 'rotation', 'mini#rotated');
    const model = script([{}]);
    expect(await runner.call(model)).toMatchObject({ status: 403, text: expect.stringContaining('has no key') });
    for (const key of [`${PROVIDER_KEY}-1`, `${PROVIDER_KEY}-2`]) {
      await apply(DEFAULT_NAMESPACE, keySecret('rotating-model-key', key));
      await eventually(
        async () => (await runner.call(model)).status === 200 && (await requestsFor(model)).at(-1).key === key,
      );
    }
    await runner.report();

    const asOperator = ['-n', DEFAULT_NAMESPACE, `--as=system:serviceaccount:${DEFAULT_NAMESPACE}:sluice`];
    for (const what of [
      ['watch', 'secrets'],
      ['list', 'secrets'],
      ['update', 'secret/model-key'],
    ]) {
      expect((await kubectl(['auth', 'can-i', ...what, ...asOperator], { reject: false })).stdout).toBe('no');
    }
  });
});
