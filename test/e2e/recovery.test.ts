import { beforeAll, describe, expect, test } from 'vitest';
import { apply, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { startGitServer } from './support/git-server.ts';
import { requestsFor, script } from './support/models.ts';
import { resource, runNamed, sluice, startRun, stepOf } from './support/runs.ts';
import { transcriptOf } from './support/transcripts.ts';

const PASSWORD = 'made-up-git-password';
const recovery = { harness: 'mini#doctor' };

const verdict = (action, more = {}) => JSON.stringify({ action, reasoning: `A case for ${action}.`, ...more });

/** The diagnosing model's answers. The marker reaches it as a part of the step's task. */
const doctor = (...answers: string[]) =>
  script(
    answers.map((text) => ({ text })),
    { model: 'doctor' },
  );

/** Each attempt's Pods, in order. */
const courseOf = async (run) =>
  (await run.events('AttemptQueued'))
    .filter(({ step }) => step === 'work')
    .map(({ attempt, stage, pair }) => `${attempt} ${stage ?? pair ?? 'work'}`);

const jsonOf = async (namespace, ...args) => JSON.parse((await sluice(namespace, [...args, '-o', 'json'])).stdout);

describe('with a private repository', () => {
  let namespace: string;
  let checkout: object;
  beforeAll(async () => {
    namespace = await freshNamespace();
    const { url } = await startGitServer(namespace, PASSWORD, 'echo tidy >file');
    // As `kubectl create secret --from-file` leaves them.
    const stringData = { username: 'user\n', password: `${PASSWORD}\n` };
    await apply(namespace, { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'reader' }, stringData });
    checkout = { url, branch: 'task/{{ run.name }}', secretRef: { name: 'reader' } };
  });

  const work = (text, { marker }) => ({
    name: 'work',
    script: `# ${marker}\n${text}`,
    check: 'if grep messy file; then exit 4; fi',
    checkout,
    recover: true,
  });

  test.concurrent('a green mechanical-fix is committed, and the step never sees the credential', async () => {
    const model = doctor(verdict('mechanical-fix', { repair_plan: ['sed -i s/messy/mended/ file'] }));
    const edit = 'env; git config --list; cat .git/config; grep -r password /workspace || true; echo messy >>file';
    const show = 'cd repo; git branch --show-current; git log -1 --format=%s; git show HEAD:file; git status -s';
    const run = await startRun(namespace, 'green', {
      recovery,
      steps: [
        { ...work(edit, model), next: ['show'] },
        { name: 'show', script: show },
      ],
    });
    await run.succeeds();
    expect((await run.logs('show')).stdout).toBe('task/green\nFix work mechanically\ntidy\nmended\n');
    expect(await courseOf(run)).toEqual(['1 checkout', '1 work', '1 inspect', '1 diagnose', '2 fix']);

    const seen = (await run.logs('work')).stdout;
    expect(seen).toContain('remote.origin.url=http://git.');
    expect(seen).not.toContain(PASSWORD);
    expect(await transcriptOf(namespace, 'green', 'work', '--stage', 'diagnose')).toMatchObject([
      { stage: 'diagnose', answer: [{ text: expect.stringContaining('A case for mechanical-fix') }] },
    ]);
    const [request] = await requestsFor(model);
    expect(request.body.messages[0].content).toMatch(/"exitCode":4,"reason":"CheckFailed".*<diff>.*\n\+messy\n/s);
    expect((await sluice(namespace, ['logs', 'green', 'work', '--stage', 'fix'])).stderr).toContain('$ sed -i');
  });

  test.concurrent('a red one falls back to a retry, without what the failed attempt left', async () => {
    const model = doctor(verdict('mechanical-fix', { repair_plan: ['touch useless'] }));
    const once =
      'ls; git log --format=%s; if mkdir ../tried; then echo messy >>file; git commit -qam Lost; touch new; fi';
    const run = await startRun(namespace, 'red', {
      recovery: { ...recovery, maxRetries: 1 },
      steps: [work(once, model)],
    });
    await run.succeeds();
    expect((await courseOf(run)).slice(3)).toEqual(['1 diagnose', '2 fix', '2 checkout', '2 work']);
    expect((await run.logs('work')).stdout).toBe('file\nFirst\n');
    expect(await run.events('Diagnosed')).toMatchObject([{ diagnosis: { repair_plan: ['touch useless'] } }]);
  });

  test.concurrent("the credential goes to the checkout's host, unless the Secret names another", async () => {
    const stringData = { username: 'user', password: PASSWORD, host: 'git.example' };
    await apply(namespace, { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'elsewhere' }, stringData });
    const from = (key) => ({ secretKeyRef: { name: 'reader', key } });
    const env = { GIT_USERNAME: from('username'), GIT_PASSWORD: from('password') };
    const run = await startRun(namespace, 'hosts', {
      steps: [
        { name: 'own', checkout, env, network: 'open', script: 'git fetch' },
        { name: 'other', checkout: { ...checkout, path: 'other', secretRef: { name: 'elsewhere' } }, script: 'true' },
      ],
    });
    expect((await run.finished()).steps).toMatchObject([
      { phase: 'Succeeded' },
      { reason: 'CheckoutFailed', message: expect.stringContaining('were not sent') },
    ]);
  });

  test.concurrent('a checkout that is gone calls no model', async () => {
    const model = doctor(verdict('retry'));
    const run = await startRun(namespace, 'gone', { recovery, steps: [work('rm -rf .git; exit 1', model)] });
    expect(await run.finished()).toMatchObject({
      steps: [{ reason: 'NeedsHuman' }],
      diagnosis: { action: 'abandon-human', source: 'synthetic', cause: 'CheckoutGone' },
    });
    expect(await requestsFor(model)).toEqual([]);
  });
});

describe('without one', () => {
  test.concurrent('an agent is retried, escalated and switched, is charged for all of it, and leaves an experience', async () => {
    const namespace = await freshNamespace();
    const model = doctor(
      verdict('retry'),
      verdict('escalate-model', { tier: 'mini#large' }),
      verdict('switch-engine', { engine: 'mini#chatter' }),
    );
    const lost = script([{ text: 'I have no verdict.' }]);
    const post = { tool: 'post_experience', arguments: { text: 'From an agent.' } };
    const able = script([{ calls: [post] }, { text: '{"done":true}' }], { model: 'chatter' });
    const agent = {
      harness: 'mini#small',
      prompt: [model, lost, able].map(({ marker }) => marker).join(' '),
      tools: ['post_experience'],
      outputSchema: { type: 'object' },
      escalate: ['mini#large'],
      alternates: ['mini#chatter'],
    };
    const steps = [
      { name: 'work', agent, recover: true, next: ['note'] },
      { name: 'note', script: 'echo "From a script." >>"$SLUICE_EXPERIENCES"' },
    ];
    await apply(
      namespace,
      resource('Workflow', 'learn', { recovery: { ...recovery, maxDiagnoses: 3, maxRetries: 3 }, steps }),
      resource('Run', 'first', { workflowRef: { name: 'learn' } }),
    );
    const run = runNamed(namespace, 'first');
    const { usage } = await run.succeeds();
    const pairs = (await courseOf(run)).filter((it) => it.includes('#'));
    expect(pairs).toEqual(['1 mini#small', '2 mini#small', '3 mini#large', '4 mini#chatter']);
    expect((await requestsFor(lost)).map(({ body }) => body.model)).toEqual(['small', 'small', 'large']);
    expect((await requestsFor(model)).map(({ tools }) => tools)).toEqual([[], [], []]);
    // Three failed attempts, three diagnoses and the two turns that succeeded.
    expect(usage).toEqual({ tokens: 8 * 110, costUsd: 0.016 });
    expect(await jsonOf(namespace, 'verdicts')).toEqual(
      ['escalate-model', 'retry', 'switch-engine'].map((action) => ({
        action,
        source: 'model',
        outcome: 'succeeded',
        count: 1,
      })),
    );

    await kubectl(['delete', '-n', namespace, 'run', 'first']);
    const question = '{% for lesson in experiences %}{{ lesson.step }}: {{ lesson.text }} {% endfor %}';
    await apply(
      namespace,
      resource('Workflow', 'learn', { steps: [{ name: 'ask', gate: { question } }] }),
      resource('Run', 'later', { workflowRef: { name: 'learn' } }),
    );
    const later = runNamed(namespace, 'later');
    const { gates } = await later.reaches('ask', 'Waiting');
    expect(gates[0].question).toBe('note: From a script. work: From an agent. ');
    expect((await sluice(namespace, ['experiences', '--workflow', 'learn'])).stdout).toMatch(
      /^first\/note of learn.*\n {2}From a script\.\nfirst\/work of learn.*\n {2}From an agent\.\n$/,
    );
    expect(await jsonOf(namespace, 'experiences', '--workflow', 'other')).toEqual([]);
  });

  test.concurrent('a split, a plea for a person, prose and a refused key each end the step', async () => {
    const namespace = await freshNamespace();
    const failing = (name, answer) => ({ name, script: `exit 3 # ${doctor(answer).marker}`, recover: true });
    const sub_tasks = ['1.10', 'no'].map((task) => ({ title: `Do ${task}`, arguments: { task } }));
    const run = await startRun(namespace, 'ends', {
      arguments: [{ name: 'task', default: 'all' }],
      recovery: { ...recovery, maxDiagnoses: 3 },
      steps: [
        failing('large', verdict('split', { sub_tasks })),
        failing('hard', verdict('abandon-human')),
        failing('chatty', `Certainly! ${verdict('retry')}`),
      ],
    });
    const locked = await startRun(namespace, 'locked', {
      recovery: { harness: 'mini#locked' },
      steps: [failing('work', verdict('retry'))],
    });

    const status = await run.finished();
    expect(status.steps).toMatchObject(
      ['Split', 'NeedsHuman', 'NeedsHuman'].map((reason) => ({ reason, exitCode: 3 })),
    );
    expect(stepOf(status, 'hard').message).toContain('A case for abandon-human.');
    expect((await sluice(namespace, ['why', 'ends', 'chatty'])).stdout).toContain('abandon-human (synthetic, NotJson)');
    expect((await locked.finished()).diagnosis).toMatchObject({ source: 'synthetic', cause: 'ModelUnavailable' });

    const { stdout: input } = await sluice(namespace, ['split', 'ends']);
    const applied = await kubectl(['apply', '--dry-run=server', '-o', 'json', '-f', '-'], { input });
    expect(JSON.parse(applied.stdout).items.map(({ spec }) => spec.arguments.task)).toEqual(['1.10', 'no']);
    expect((await getJson(namespace, 'runs')).items).toHaveLength(2);

    expect((await sluice(namespace, ['verdicts'])).stdout.split('\n').map((row) => row.replaceAll(/ +/g, ' '))).toEqual(
      [
        'ACTION SOURCE VERDICTS SUCCEEDED FAILED PENDING',
        'abandon-human model 1 0 1 0',
        'abandon-human synthetic 2 0 2 0',
        'split model 1 0 1 0',
        '',
      ],
    );
  });
});
