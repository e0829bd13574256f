import { MongoClient } from 'mongodb';
import { beforeEach, expect, test } from 'vitest';
import { DEFAULT_NAMESPACE } from '../../src/api/names.ts';
import { Conflict, openRecord } from '../../src/record/index.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { forward } from './support/forward.ts';
import { gateWith, leaseShows, leasesIn, noLeasesIn } from './support/leases.ts';
import { claim, resource, runNamed, sluice, startRun, stepOf } from './support/runs.ts';
import { tokenUser } from './support/users.ts';

let namespace: string;
beforeEach(async () => {
  namespace = await freshNamespace();
});

const hold = (name, ...leases) => startRun(namespace, name, { steps: [gateWith(leases)] });
const shows = (name, holders, waiters?) => leaseShows(namespace, name, holders, waiters);
const edit = (name, spec) =>
  kubectl(['patch', '-n', namespace, 'slease', name, '--type=merge', '-p', JSON.stringify({ spec })]);

const DATA = [{ name: 'data', type: 'directory', default: 'data', mount: { access: 'rw' } }];

test('twenty Runs that read, sleep and write one counter end at exactly twenty', { timeout: 420_000 }, async () => {
  const script = 'n=$(cat /mnt/data/n || echo 0); sleep 0.3; echo $((n + 1)) | tee /mnt/data/n';
  const workflow = {
    arguments: DATA,
    steps: [{ name: 'add', script, leases: [{ resource: 'counter' }] }],
    outputs: { count: '{{ steps.add.stdout | trim }}' },
  };
  const counts = Array.from({ length: 20 }, (_, at) => at + 1);
  await apply(namespace, claim('data'), ...counts.map((n) => resource('Run', `add-${n}`, { workflow })));
  const statuses = async () => (await getJson(namespace, 'runs')).items.map(({ status }) => status);
  for (const n of counts) await runNamed(namespace, `add-${n}`).succeeds();
  expect((await statuses()).map(({ outputs }) => Number(outputs.count)).sort((a, b) => a - b)).toEqual(counts);
  await noLeasesIn(namespace);
});

test('a waiting step names the holder and has no Pod, and gives up after its timeout', async () => {
  const name = 'git:merge/Ünï "$x"';
  const holder = await hold('holder', { resource: name });
  await shows(name, ['holder']);
  const steps = (lease) => [{ name: 'merge', script: 'true', leases: [{ resource: '{{ args.on }}', ...lease }] }];
  const start = (run, lease) =>
    startRun(namespace, run, { arguments: [{ name: 'on', type: 'str' }], steps: steps(lease) }, { on: name });

  const patient = await start('patient', {});
  expect(stepOf(await patient.reaches('merge', 'Lease', 'reason'), 'merge')).toMatchObject({
    phase: 'Waiting',
    message: `Waiting for lease ${JSON.stringify(name)}, held by step hold of Run holder.`,
  });
  const hasty = await start('hasty', { acquireTimeoutSecs: 1 });
  expect(await hasty.finished()).toMatchObject({ phase: 'Failed', steps: [{ exitCode: 75, reason: 'LeaseTimeout' }] });
  await shows(name, ['holder'], ['patient']);
  expect((await getJson(namespace, 'pods')).items).toEqual([]);
  expect((await kubectl(['get', '-n', namespace, 'slease'])).stdout).toMatch(
    /git-merge-n-x-\w+ .* Held +holder +1 +1 /,
  );

  await Promise.all([patient.cancel(), holder.cancel()]);
  await noLeasesIn(namespace);
});

test('deleting a holder serves the next waiter only once its script has stopped', async () => {
  const leases = [{ resource: 'file' }];
  const script = "trap 'sleep 1; date +%s%3N; exit' TERM; echo up >&2; sleep 600 & wait";
  const first = await startRun(namespace, 'first', { steps: [{ name: 'work', script, leases }] });
  await first.reaches('work', 'Running');
  await eventually(async () => (await first.logs('work')).stderr === 'up\n');
  const second = await hold('second', ...leases);
  await shows('file', ['first'], ['second']);

  await kubectl(['delete', '-n', namespace, 'run', 'first', '--wait=false']);
  await shows('file', ['second']);
  await first.leavesNoPods();
  const lastWord = (await first.logs('work')).stdout;
  expect(lastWord).toMatch(/^\d{13}\n$/);
  const [granted] = await second.events('LeasesGranted');
  expect(granted.at).toBeGreaterThanOrEqual(Number(lastWord));
});

test('X,Y and Y,X take turns and leave nothing held', async () => {
  const [x, y] = [{ resource: 'x' }, { resource: 'y' }];
  const blocker = await hold('blocker', y);
  await shows('y', ['blocker']);
  const xy = await hold('xy', x, y);
  await shows('x', [], ['xy']);
  const yx = await hold('yx', y, x);
  await shows('x', [], ['xy', 'yx']);
  await blocker.answer('hold');
  await Promise.all([shows('x', ['xy'], ['yx']), shows('y', ['xy'], ['yx'])]);
  await xy.answer('hold');
  await yx.answer('hold');
  await Promise.all([xy.succeeds(), yx.succeeds(), noLeasesIn(namespace)]);
  await sluice(namespace, ['replay', 'yx']);
});

test("a person's Lease freezes a resource and limits its sharers, and readers do not pass a writer", async () => {
  const read = { resource: 'db', mode: 'shared' };
  const editor = await tokenUser(namespace, 'editor', 'sluice-editor');
  const objects = [
    resource('Lease', 'database', { resource: 'db', maxShared: 2, frozen: true }),
    resource('Run', 'a', { workflow: { steps: [gateWith([read])] } }),
  ];
  await editor.kubectl(['create', '-f', '-'], { input: objects.map((it) => JSON.stringify(it)).join('\n') });
  expect((await shows('db', [], ['a'])).status.state).toBe('Frozen');
  const queue = ['a'];
  for (const [name, lease] of Object.entries({ b: read, c: read, writer: { resource: 'db' }, late: read })) {
    await hold(name, lease);
    queue.push(name);
    await shows('db', [], queue);
  }

  await edit('database', { frozen: false });
  await shows('db', ['a', 'b'], ['c', 'writer', 'late']);
  await edit('database', { maxShared: 5 });
  await shows('db', ['a', 'b', 'c'], ['writer', 'late']);
  await kubectl(['delete', '-n', namespace, 'run', 'a', 'b', 'c']);
  await shows('db', ['writer'], ['late']);
  await kubectl(['delete', '-n', namespace, 'run', 'writer', 'late']);
  expect(await shows('db', [])).toMatchObject({ metadata: { name: 'database' }, status: { state: 'Free' } });
});

test('deleting a Lease releases nothing, and one that was edited stays', async () => {
  const holder = await hold('holder', { resource: 'x' });
  const { name } = (await shows('x', ['holder'])).metadata;
  const next = await hold('next', { resource: 'x' });
  await kubectl(['delete', '-n', namespace, 'slease', name]);
  await shows('x', ['holder'], ['next']);

  await edit(name, { frozen: true });
  await holder.answer('hold');
  await shows('x', [], ['next']);
  await edit(name, { frozen: null });
  await next.answer('hold');
  await shows('x', []);
  expect(await leasesIn(namespace)).toMatchObject([{ metadata: { name } }]);
});

test('a cycle between Run-wide and step leases fails its youngest waiter, and the other Run finishes', async () => {
  const start = (name, own, other) =>
    startRun(namespace, name, {
      leases: [{ resource: own }],
      steps: [gateWith([{ resource: own }], 'own', { next: ['other'] }), gateWith([{ resource: other }], 'other')],
    });
  const [older, younger] = [await start('older', 'x', 'y'), await start('younger', 'y', 'x')];
  await shows('y', ['younger', 'younger']);
  await older.answer('own');
  await shows('y', ['younger', 'younger'], ['older']);
  await younger.answer('own');

  const ended = await younger.finished();
  expect([ended.phase, stepOf(ended, 'other').reason]).toEqual(['Failed', 'LeaseDeadlock']);
  expect(stepOf(ended, 'other').message).toContain('Run older holds it');
  await older.answer('other');
  await Promise.all([older.succeeds(), noLeasesIn(namespace)]);
});

test("a holder's child Runs pass through one at a time, ahead of an outsider", async () => {
  const leases = [{ resource: 'x' }];
  await apply(namespace, resource('Workflow', 'child', { leases, steps: [gateWith([])] }));
  const parent = await startRun(namespace, 'parent', {
    leases,
    steps: [
      gateWith([], 'begin', { next: ['left', 'right'] }),
      ...['left', 'right'].map((name) => ({ name, subgraph: { workflow: 'child' } })),
    ],
  });
  await shows('x', ['parent']);
  await hold('outsider', ...leases);
  await shows('x', ['parent'], ['outsider']);
  await parent.answer('begin');

  const { holders, waiters } = await eventually(async () => {
    const [{ status }] = await leasesIn(namespace);
    return status.holderCount === 2 && status.waiterCount === 2 && status;
  });
  const [first, second] = [holders[1].run, waiters[1].run];
  await runNamed(namespace, first).answer('hold');
  await shows('x', ['parent', second], ['outsider']);
  await runNamed(namespace, second).answer('hold');
  await parent.succeeds();
  await shows('x', ['outsider']);
});

test('of two writers of a ledger one wins, and a ledger from a newer Sluice is refused', async () => {
  using tunnel = await forward('service/sluice-mongodb', 27017);
  const uri = new URL(atob((await getJson(DEFAULT_NAMESPACE, 'secret', 'sluice-mongodb')).data.uri));
  Object.assign(uri, { host: `127.0.0.1:${tunnel.port}`, pathname: namespace });
  const [{ leases, close }, direct] = [openRecord(uri.href), new MongoClient(uri.href)];
  const entry = { run: { uid: 'u' }, claims: [], within: [], standing: { kind: 'granted' } };
  try {
    for (const version of [1, 2]) {
      const seen = await leases.read('team');
      const results = await Promise.allSettled(['$a', '$b'].map((id) => leases.swap(seen, [{ id, ...entry }])));
      const { fulfilled, rejected } = Object.groupBy(results, ({ status }) => status);
      expect(rejected).toMatchObject([{ reason: expect.any(Conflict) }]);
      expect(await leases.all()).toEqual([{ ...fulfilled[0].value, version }]);
    }
    await direct
      .db()
      .collection('leases')
      .updateOne({}, { $inc: { format: 1 } });
    await expect(leases.read('team')).rejects.toThrow('Upgrade Sluice');
  } finally {
    await direct.db().dropDatabase();
    await Promise.all([close(), direct.close()]);
  }
});
