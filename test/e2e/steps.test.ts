import { beforeAll, describe, expect, test } from 'vitest';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { claim, phasesOf, resource, runNamed, sluice, startRun } from './support/runs.ts';

let namespace: string;
beforeAll(async () => {
  namespace = await freshNamespace();
  await apply(namespace, claim('data'), {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'login' },
    stringData: { token: 'hunter2' },
  });
});

describe('one script step', () => {
  const script = `
    dmesg | sed -n 1p
    echo "uid $(id -u), secret of \${#TOKEN}, $GREETING"
    touch /usr/x 2>/dev/null || echo read-only
    ls /var/run/secrets 2>/dev/null || echo no token
    bash -c 'git --version' | cut -c1-11
    grep -qc 'BEGIN CERTIFICATE' /etc/ssl/certs/ca-certificates.crt && echo certificates
    echo oops >/dev/stderr
    echo '{"big": 9007199254740993}' >"$SLUICE_OUTPUT"
    sleep 2`;
  const env = { TOKEN: { secretKeyRef: { name: 'login', key: 'token' } }, GREETING: 'hello {{ run.name }}' };
  let run: ReturnType<typeof runNamed>;
  let pod: Awaited<ReturnType<typeof run.podOf>>;
  let status: Awaited<ReturnType<typeof run.status>>;

  beforeAll(async () => {
    const workflow = { steps: [{ name: 'look', script, env }], outputs: { big: '{{ steps.look.output.big }}' } };
    run = await startRun(namespace, 'one', workflow);
    pod = await run.podOf('look');
    status = await run.succeeds();
  });

  test('runs in gVisor, with nothing to steal, and keeps its streams apart', async () => {
    const { stdout, stderr } = await run.logs('look');
    expect(stdout).toMatch(
      /gVisor.*\nuid 65532, secret of 7, hello one\nread-only\nno token\ngit version\ncertificates\n$/,
    );
    expect(stderr).toBe('oops\n');
    expect(pod.spec).toMatchObject({ runtimeClassName: 'gvisor', automountServiceAccountToken: false });
    expect(pod.spec.containers[0].resources.requests).toHaveProperty('memory');
  });

  test('gives its output exactly, and conditions that kubectl and kstatus read', () => {
    expect(status.outputs).toEqual({ big: '9007199254740993' });
    const conditions = Object.fromEntries(status.conditions.map(({ type, status }) => [type, status]));
    expect(conditions).toEqual({ Succeeded: 'True', Finished: 'True', Ready: 'True' });
    expect(status.observedGeneration).toBe(1);
  });

  test('leaves a record with its Pod, no Secret and no Pod', async () => {
    await run.leavesNoPods();
    const events = await eventually(async () => {
      const all = await run.events();
      return all.at(-1).type === 'PodRemoved' && all;
    });
    const ofWorker = events.filter((event) => event.worker === pod.metadata.name).map((event) => event.type);
    expect(ofWorker).toEqual(expect.arrayContaining(['PodCreated', 'PodChanged', 'AttemptStarted', 'PodRemoved']));
    expect(events.map((event) => event.seq)).toEqual([...events.keys()]);
    expect(JSON.stringify([events, status, pod])).not.toContain('hunter2');
  });

  test('has a NetworkPolicy and Kubernetes Events', async () => {
    const policy = await getJson(namespace, 'networkpolicy', 'sluice-network-none');
    expect(pod.metadata.labels).toMatchObject(policy.spec.podSelector.matchLabels);
    expect(policy.spec.egress).toMatchObject([{ ports: [{ port: 8443 }], to: [{ podSelector: {} }] }]);
    const { items } = await getJson(namespace, 'events', '--field-selector', 'involvedObject.name=one');
    expect(items.map((event) => event.reason).sort()).toEqual(['Started', 'Succeeded']);
  });
});

test('directories are mounted as declared, and the workspace is shared, also with an image of no libc', async () => {
  const write = await startRun(
    namespace,
    'write',
    {
      arguments: [
        { name: 'repo', type: 'directory', mount: { mapping: 'transparent', pathVar: 'REPO', access: 'rw' } },
      ],
      workspace: { size: '10Mi' },
      steps: [
        {
          name: 'put',
          script: 'mkdir "$REPO/sub" && echo {{ args.repo }} >"$REPO/sub/file" && echo shared >note',
          next: ['get', 'blind'],
        },
        {
          name: 'get',
          image: 'localhost/busybox:1',
          mounts: { repo: 'ro' },
          script: 'cat note "$REPO/sub/file"; ! touch "$REPO/x"',
        },
        { name: 'blind', mounts: { repo: 'none' }, script: '#!/bin/bash\n[[ ! -e /srv/repos/sub ]]' },
      ],
    },
    { repo: { claim: 'data', path: '/srv/repos' } },
  );
  await write.succeeds();
  expect((await write.logs('get')).stdout).toBe('shared\n/srv/repos\n');

  const reader = {
    arguments: [{ name: 'dir', type: 'directory' }],
    steps: [{ name: 'read', script: 'cat /mnt/dir/file; ! touch /mnt/dir/x' }],
  };
  const found = await startRun(namespace, 'found', reader, { dir: { claim: 'data', subPath: 'sub' } });
  const missing = await startRun(namespace, 'missing', reader, { dir: { claim: 'data', subPath: 'typo' } });
  await found.succeeds();
  expect(await missing.finished()).toMatchObject({
    reason: 'MountFailed',
    message: expect.stringContaining('typo'),
    steps: [{ phase: 'Skipped', visits: 0 }],
  });
});

test('a retry gets a fresh Pod, and the watchdog ends an attempt that ignores SIGTERM', async () => {
  const run = await startRun(namespace, 'retry', {
    workspace: {},
    steps: [
      {
        name: 'flaky',
        retry: { limit: 1, backoffSecs: 1 },
        script: '[ ! -e /tmp/seen ]; touch /tmp/seen; [ -e tried ] || { touch tried; exit 9; }',
      },
      {
        name: 'stuck',
        timeoutSecs: '{{ 8 }}',
        // On a busy node the shell may not get to run for seconds. Only `wait` lets a trap interrupt it.
        graceSecs: 8,
        successExitCodes: [124],
        script: 'trap "echo term" TERM; while :; do sleep 60 & wait $! || :; done',
      },
    ],
  });
  expect((await run.finished()).steps).toMatchObject([
    { phase: 'Succeeded', visits: 1 },
    { phase: 'Failed', reason: 'TimedOut', exitCode: 124 },
  ]);
  expect((await run.logs('stuck')).stdout).toBe('term\n');
  const attempts = (await run.events('AttemptEnded')).filter((event) => event.step === 'flaky');
  expect(attempts.map((event) => event.result.exitCode)).toEqual([9, 0]);
});

test('in any image, a pipe fails with its writer, and a daemon that was killed is gone', async () => {
  const script = `
    ( sleep 300 >/dev/null 2>&1 & echo $! >/tmp/daemon.pid )
    pid=$(cat /tmp/daemon.pid)
    kill "$pid"
    while kill -0 "$pid" 2>/dev/null; do sleep 0.1; done
    echo stopped
    (exit 3) | tee /tmp/log`;
  const run = await startRun(namespace, 'processes', {
    defaults: { timeoutSecs: 30 },
    steps: [
      { name: 'debian', script, successExitCodes: [3], next: ['busybox'] },
      { name: 'busybox', image: 'localhost/busybox:1', script, successExitCodes: [3] },
    ],
  });
  expect((await run.succeeds()).steps).toMatchObject([{ exitCode: 3 }, { exitCode: 3 }]);
  for (const step of ['debian', 'busybox']) expect((await run.logs(step)).stdout).toBe('stopped\n');
});

test('a clean-up step says whether it left the workspace untouched', async () => {
  const run = await startRun(namespace, 'untouched', {
    workspace: {},
    steps: [
      { name: 'make', script: 'mkdir sub; echo a >sub/file' },
      { name: 'read', script: 'cat sub/file', alwaysRun: true, next: ['write'] },
      { name: 'write', script: 'echo b 1<>sub/file', alwaysRun: true },
    ],
  });
  await run.succeeds();
  const results = (await run.events('AttemptEnded')).map(({ result }) => result.workspaceUntouched);
  expect(results).toEqual([undefined, true, undefined]);
});

test('30 MiB with a marker at each end is routed on both, and bytes that are not UTF-8 come back exactly', async () => {
  const size = 30 * 2 ** 20;
  const run = await startRun(namespace, 'large', {
    steps: [
      {
        name: 'print',
        script: `printf FIRST; head -c ${size} /dev/zero | tr '\\0' x; printf 'LAST'; printf '\\377\\000\\303' >&2`,
      },
      { name: 'both', gate: { question: 'Seen' } },
    ],
    edges: [
      { from: 'print', to: 'both', condition: { script: 'stdout.starts_with("FIRST") && stdout.ends_with("LAST")' } },
    ],
  });
  await run.reaches('both', 'Waiting');
  const { stdout, stderr } = await run.logs('print', { encoding: 'buffer' });
  expect(Buffer.from(`FIRST${'x'.repeat(size)}LAST`).equals(stdout)).toBe(true);
  expect([...stderr]).toEqual([0xff, 0, 0xc3]);
});

test('awkward text stays text through arguments, outputs and gate comments', async () => {
  const text = `a 'b' "c" {{ 7*7 }} {% if %} \${HOME} $(touch /tmp/x) \`id\` \\n\nEOF\n\u001b[31m é😀`;
  const long = 'ü'.repeat(2 ** 19);
  const workflow = {
    description: '{{ args.text }}',
    arguments: [{ name: 'text' }, { name: 'long' }],
    steps: [
      {
        name: 'first',
        env: { TEXT: '{{ args.text }}' },
        script: `printf %s {{ args.text }}; [ "$TEXT" = '{{ args.text }}' ]; printf %s {{ args.long }} | wc -c >&2\ncat >"$SLUICE_OUTPUT" <<EOF\n{{ args.text | tojson }}\nEOF`,
        next: ['ask'],
      },
      { name: 'ask', gate: { question: '{{ steps.first.output }}' }, next: ['last'] },
      {
        name: 'last',
        script: 'printf "%s|" "{{ steps.first.stdout }}" {{ steps.ask.input.comment }}; [ ! -e /tmp/x ]',
      },
    ],
  };
  // Too large for the annotation that a client-side apply writes.
  const input = JSON.stringify(resource('Run', 'text', { workflow, arguments: { text, long } }));
  await kubectl(['create', '-n', namespace, '-f', '-'], { input });
  const run = runNamed(namespace, 'text');
  expect(await run.reaches('ask', 'Waiting')).toMatchObject({ description: text, gates: [{ question: text }] });
  await run.answer('ask', `approve: ${text}`);
  await run.succeeds();
  expect((await run.logs('first')).stderr).toBe(`${2 ** 20}\n`);
  expect((await run.logs('last')).stdout).toBe(`${text}|${text}|`);
  expect((await sluice(namespace, ['get', 'text'])).stdout).not.toContain('\u001b');
});

test('a Run finishes on its pinned copy after its Workflow is edited, then deleted', async () => {
  const workflow = (word) =>
    resource('Workflow', 'pinned', {
      steps: [
        { name: 'one', gate: { question: word }, next: ['two'] },
        { name: 'two', gate: { question: word }, next: ['say'] },
        { name: 'say', script: `echo ${word}` },
      ],
    });
  await apply(namespace, workflow('old'), resource('Run', 'pinned', { workflowRef: { name: 'pinned' } }));
  const run = runNamed(namespace, 'pinned');
  await run.reaches('one', 'Waiting');
  await apply(namespace, workflow('new'));
  await run.answer('one');
  expect((await run.reaches('two', 'Waiting')).phase).toBe('Waiting');
  await kubectl(['delete', '-n', namespace, 'workflow', 'pinned']);
  await run.answer('two');
  expect(phasesOf(await run.succeeds())).toEqual({ one: 'Succeeded', two: 'Succeeded', say: 'Succeeded' });
  expect((await run.logs('say')).stdout).toBe('old\n');
});

test('a Run with a time to live goes, and its record stays', async () => {
  const workflow = { steps: [{ name: 'ask', gate: { question: 'Go' } }] };
  await apply(namespace, resource('Run', 'brief', { workflow, ttlSecsAfterFinished: 1 }));
  await runNamed(namespace, 'brief').answer('ask');
  await kubectl(['wait', '-n', namespace, 'run/brief', '--for=delete', '--timeout=60s']);
  expect(await runNamed(namespace, 'brief').events('RunEnded')).toMatchObject([{ phase: 'Succeeded' }]);
});
