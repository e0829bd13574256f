import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { shellLine } from '../../src/cli/options.ts';
import { clusterNamed } from '../../src/dev/places.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { tokenUser } from './support/users.ts';

let namespace = '';
let folder = '';
const options = { reject: false, timeout: 200_000, env: { FORCE_COLOR: undefined, NO_COLOR: undefined } };

const workflow = (name, spec) => ({ apiVersion: 'sluice.dev/v1', kind: 'Workflow', metadata: { name }, spec });

const asking = workflow('asking', {
  arguments: [{ name: 'version', default: '1' }],
  steps: [
    { name: 'ask', gate: { question: 'Ship {{ args.version }}?', options: [{ name: 'later', rejects: false }] } },
  ],
  outputs: { said: '{{ steps.ask.input.option }}/{{ steps.ask.input.comment }}' },
});

beforeAll(async () => {
  namespace = await freshNamespace();
  folder = await mkdtemp(join(tmpdir(), 'sluice-cli-'));
  await apply(namespace, asking);
});

afterAll(async () => {
  await rm(folder, { recursive: true });
  await kubectl(['delete', 'namespace', namespace, '--wait=false']);
});

const sluice = (args: string[], more = {}) => execa('sluice', ['-n', namespace, ...args], { ...options, ...more });
const json = async (...args: string[]) => JSON.parse((await sluice([...args, '-o', 'json'])).stdout);
const gateOpens = (name) => eventually(async () => (await getJson(namespace, 'run', name)).status.gates.length > 0);

async function file(name, content) {
  await writeFile(join(folder, name), JSON.stringify(content));
  return join(folder, name);
}

/** Lets a test wait for what a running command shows. */
function watching(child) {
  let shown = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (shown += data));
  return { child, shows: (text) => eventually(() => expect(shown).toContain(text)), shown: () => shown };
}

function inTerminal(args: string[], env = {}) {
  const line = `stty cols 200 rows 50; exec ${shellLine(['sluice', '-n', namespace, ...args])}`;
  const settings = { ...options, env: { ...options.env, CI: undefined, TERM: 'xterm', SHELL: '/bin/sh', ...env } };
  return watching(execa('script', ['--quiet', '--return', '--flush', '--command', line, '/dev/null'], settings));
}

describe('a Run from a file', () => {
  const text = `1.10 "quoted" $(id) {{ x }} \x1b[2J`;
  const spec = {
    arguments: [{ name: 'text' }, { name: 'items', type: 'list' }],
    workspace: { size: '10Mi' },
    steps: [
      {
        name: 'print',
        retry: { limit: 1 },
        script: `
          if [ ! -e seen ]; then touch seen; echo first; exit 3; fi
          printf '%s\\n' {{ args.text }} {{ args.items }} >&2
          printf 'start\\377\\n'; seq 1000000; printf end`,
      },
      { name: 'mend', gate: { question: 'Never asked' } },
    ],
    edges: [{ from: 'print', to: 'mend', condition: { script: '!stdout.ends_with("end")', description: 'cut short' } }],
  };
  const numbers = Array.from({ length: 1_000_000 }, (_, n) => `${n + 1}\n`).join('');
  const bytes = Buffer.from(`start\xff\n${numbers}end`, 'latin1');
  let ran: { exitCode?: number; stdout: string };
  let followed: { stdout: string };

  beforeAll(async () => {
    const path = await file('print.json', workflow('print', spec));
    const running = sluice([
      'run',
      path,
      '--name',
      'printing',
      '--arg',
      `text=${text}`,
      '--arg',
      'items=a b',
      '--arg=items=c',
    ]);
    await eventually(() => getJson(namespace, 'run', 'printing'));
    [ran, followed] = await Promise.all([running, sluice(['logs', 'printing', '-f'])]);
    await kubectl(['delete', 'run', 'printing', '-n', namespace]);
  });

  test('shows its progress', () => {
    expect(ran.stdout).toMatch(
      /print \| first\n.*failed with exit code 3; trying again\n.*attempt 2.*mend was skipped.*Succeeded/s,
    );
    expect(ran.exitCode).toBe(0);
  });

  test('is listed and described after it is deleted', async () => {
    expect((await sluice(['list'])).stdout).toMatch(/^printing +\(inline\) +Succeeded/m);
    expect((await sluice(['get', 'printing'])).stdout).toMatch(/^mend +Skipped/m);
    expect((await json('events', 'printing')).map(({ type }) => type)).toContain('AttemptStarted');
    expect((await sluice(['why', 'printing', 'mend'])).stdout).toContain('print → mend (cut short) was not followed');
  });

  test("gives back a step's exact bytes", async () => {
    const { stdout, stderr } = await sluice(['logs', 'printing', 'print'], {
      encoding: 'buffer',
      stripFinalNewline: false,
    });
    expect(Buffer.compare(stdout, bytes)).toBe(0);
    expect(Buffer.from(stderr).toString()).toBe(`${text}\na b\nc\n`);
    const first = await sluice(['logs', 'printing', 'print', '--attempt', '1', '--timestamps']);
    expect(first.stdout).toMatch(/^\d{4}-\S+Z first$/);
  });

  test("prefixes all attempts' lines, with control characters spelt out", () => {
    const lines = followed.stdout.split('\n');
    expect(lines).toHaveLength(1_000_006);
    expect(lines[0]).toBe('print | first');
    expect(lines.filter((line) => line.includes(' ! '))[0]).toBe(
      `print (attempt 2) ! ${text.replace('\x1b', '\\u001b')}`,
    );
  });

  test('stops quietly when the reader of its logs leaves', async () => {
    const line = `sluice logs printing -n ${namespace} | head -n 1`;
    expect(await execa('sh', ['-c', line], options)).toMatchObject({ stdout: 'print | first', stderr: '' });
  });

  test('replays as recorded, and otherwise when edited', async () => {
    expect(await sluice(['replay', 'printing'])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('agrees'),
    });
    const edited = await file('edited.json', workflow('print', { ...spec, edges: [{ from: 'print', to: 'mend' }] }));
    expect((await json('replay', 'printing', '--workflow', edited)).differences.join()).toContain('mend');
  });

  test('is suggested for a misspelt name', async () => {
    expect((await sluice(['get', 'printnig'])).stderr).toContain('Did you mean "printing"?');
    expect((await sluice(['logs', 'printing', 'prnt'])).stderr).toContain('Did you mean "print"?');
  });
});

describe('a gate', () => {
  test('is asked on a terminal, deaf to what was typed ahead, and again after a slip', async () => {
    const { child, shows, shown } = inTerminal(['run', 'asking', '--arg', 'version=\x1b]0;x\x07']);
    child.stdin.write('approve\r');
    await shows('ask (approve/reject/later)');
    child.stdin.write('latr\r');
    // What is typed before the next prompt would be dropped too.
    await eventually(() => expect(shown()).toMatch(/Did you mean "later"\?.*ask \(approve/s));
    child.stdin.write('Later: after "lunch"\r');
    expect((await child).exitCode).toBe(0);
    expect(shown()).toContain('Ship \\u001b]0;x\\u0007?');
    expect(shown()).toContain('said: later/after "lunch"');
    expect(shown()).toContain('\x1b[32m');
  });

  test('stops asking when someone else answers', async () => {
    const { child, shows, shown } = inTerminal(['run', 'asking', '--name', 'elsewhere'], { NO_COLOR: '1' });
    await shows('ask (approve/reject/later)');
    expect((await sluice(['answer', 'elsewhere', 'reject', '--comment', '-no'])).exitCode).toBe(0);
    expect((await child).exitCode).toBe(1);
    expect(shown()).toMatch(/was answered "reject" by \S+ \("-no"\)/);
    expect(shown()).not.toContain('\x1b[31m');
  });

  test('stays open after Ctrl-C, until the Run is cancelled', async () => {
    const { child, shows, shown } = inTerminal(['run', 'asking', '--name', 'left']);
    await shows('ask (approve/reject/later)');
    child.stdin.write('\x03');
    expect((await child).exitCode).toBe(130);
    expect(shown()).toContain(`sluice cancel left -n ${namespace}`);
    expect((await json('get', 'left')).status.phase).toBe('Waiting');
    expect((await sluice(['cancel', 'left'])).exitCode).toBe(0);
    await eventually(async () => (await getJson(namespace, 'run', 'left')).status.phase === 'Cancelled');
  });

  test('has its command printed without a terminal, and the Run is followed through an outage', async () => {
    const config = parse(await readFile(clusterNamed().kubeconfig, 'utf8'));
    const server = new URL(config.clusters[0].cluster.server);
    const sockets: Socket[] = [];
    const relay = createServer((near) => {
      const far = connect(Number(server.port), server.hostname);
      for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
      near.pipe(far).pipe(near);
    });
    const cut = () => {
      relay.close();
      for (const socket of sockets) socket.destroy();
    };
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    const { port } = relay.address();
    config.clusters[0].cluster.server = `https://127.0.0.1:${port}`;
    const env = { ...options.env, KUBECONFIG: await file('relayed', config) };

    const { child, shows, shown } = watching(sluice(['run', 'asking', '-o', 'json'], { env }));
    await shows('=approve@1');
    cut();
    await shows('still trying');
    await execa('sh', ['-c', /kubectl annotate .*/.exec(shown())[0]]);
    relay.listen(port, '127.0.0.1');
    const { exitCode, stdout } = await child;
    cut();
    expect(exitCode).toBe(0);
    expect(JSON.parse(stdout).status).toMatchObject({ phase: 'Succeeded', outputs: { said: 'approve/' } });

    const unreachable = await sluice(['list'], { env });
    expect(unreachable.stderr).toMatch(/^error: Cannot reach the cluster at https:\/\/127.0.0.1:\d+: .*$/);
  });
});

test('a viewer reads records with a token, but cannot answer or look elsewhere', async () => {
  const { kubeconfig } = await tokenUser(namespace, 'reader', 'sluice-viewer');
  const { stdout: name } = await sluice(['run', 'asking', '--detach']);
  await gateOpens(name);
  const asViewer = (...args) => execa('sluice', [...args, '--kubeconfig', kubeconfig], options);
  expect((await asViewer('why', name)).stdout).toContain('It waits for an answer to: Ship 1?');
  expect((await asViewer('answer', name, 'ask', 'approve')).stderr).toMatch(/^error: .* is forbidden: .*$/m);
  expect((await asViewer('list', '-n', 'default')).stderr).toMatch(/^error: .* may not get Runs in .*$/);
});

test('each mistake gets one line', async () => {
  const homeless = {
    extendEnv: false,
    env: { PATH: process.env.PATH, SLUICE_HOME: join(clusterNamed().dir, '../..'), HOME: folder },
  };
  const mistakes = [
    [['list'], 'No kubeconfig', homeless],
    [['list', '--context', 'nowhere'], 'no context "nowhere"'],
    [['list', '--sluice-namespace', namespace], 'Sluice is not installed'],
    [['run', 'askign'], 'Did you mean "asking"?'],
    [['run', 'asking', '--arg', 'verison=2'], 'Did you mean "version"?'],
  ];
  for (const [args, message, more] of mistakes) {
    const { exitCode, stderr } = await sluice(args, more);
    expect([exitCode, ...stderr.split('\n')]).toEqual([1, expect.stringContaining(message)]);
  }
});
