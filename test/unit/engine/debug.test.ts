import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Echoes } from '../../../src/cli/debug/echo.ts';
import { debugStart } from '../../../src/engine/debug.ts';
import { directoryMounts } from '../../../src/pods/mounts.ts';

const run = { name: 'ci-debug', namespace: 'team', uid: 'new' };
const TOKEN = { secretKeyRef: { name: 'ci', key: 'token' } };
const workflow = {
  arguments: [{ name: 'data', type: 'directory', mount: { access: 'rw' } }],
  defaults: { env: { TOKEN } },
  workspace: {},
  steps: [
    {
      name: 'test',
      script: 'x',
      leases: [{ resource: 'prod' }],
      retry: { limit: 3 },
      artifacts: [{ name: 'a', path: 'a' }],
      next: ['ask'],
    },
    { name: 'each', script: 'x', forEach: { items: [1, 2] } },
    { name: 'code', agent: { harness: 'a#b', prompt: '' } },
    { name: 'ask', gate: { question: '' } },
    { name: 'later', script: 'x' },
  ],
};
const pinned = {
  workflow,
  args: {},
  directories: { data: { claim: 'data', path: '/mnt/data' } },
  singleNodeClaims: [],
};
const rendered = (step, inputs, rest = {}) => ({ type: 'InputsRendered', step, visit: 1, inputs, ...rest });
const events = [
  { type: 'RunStarted', run: { ...run, name: 'ci', uid: 'old' }, pinned },
  rendered('test', { env: { ROUND: '1' } }),
  rendered('test', { env: { ROUND: '2', MINTED: '***' }, real: { env: { MINTED: 'minted-value' } } }, { visit: 2 }),
  rendered('each', { env: { ITEM: '1' } }, { item: 0 }),
  rendered('each', { env: { ITEM: '2' } }, { item: 1 }),
  rendered('code', { env: { OF: 'agent' } }),
  rendered('code', { env: { OF: 'capsule' } }, { call: 1 }),
];
const startOf = (asked, around = {}) => debugStart(run, { name: 'ci', command: ['sh'], ...asked }, events, around);

test("it takes the latest visit's variables and the step's Secrets, but no masked value, lease, retry or artifact", () => {
  const start = startOf({ step: 'test' });
  expect(start.debug.inputs.env).toEqual({ ROUND: '2', MINTED: '***' });
  expect(start.pinned.workflow.steps).toMatchObject([{ name: 'test', env: { TOKEN } }]);
  expect(JSON.stringify(start)).not.toMatch(/minted-value|leases|retry|artifacts|"next"/);
  expect(startOf({ step: 'each', item: 0 }).debug.inputs.env).toEqual({ ITEM: '1' });
});

test("an agent's Pod has the agents' image, and none of the default Secrets", () => {
  const start = startOf({ step: 'code' }, { agentsImage: 'agents:1' });
  expect([start.pinned.workflow.steps[0].image, start.debug.inputs.env]).toEqual(['agents:1', { OF: 'agent' }]);
  expect(JSON.stringify(start)).not.toContain('TOKEN');
});

test('it can write neither to the workspace nor to a directory', () => {
  const start = startOf({ step: 'test' }, { workspace: 'ci-workspace' });
  expect(start.pinned.workflow.workspace).toBeUndefined();
  expect(directoryMounts(start.pinned, start.pinned.workflow.steps[0])).toMatchObject([
    { claim: 'data', readOnly: true },
    { claim: 'ci-workspace', readOnly: true },
  ]);
});

test("the command's words stay as they are", () => {
  const words = ['a b', '$(echo no)', "it's", '{{ run.name }}', '', '*'];
  const { script } = startOf({ step: 'test', command: ['printf', '[%s]', ...words] }).debug.inputs;
  expect(execFileSync('sh', ['-ec', script], { encoding: 'utf8' })).toBe(words.map((word) => `[${word}]`).join(''));
});

test.each([
  [{ step: 'tset' }, 'Did you mean "test"?'],
  [{ step: 'ask' }, 'has no Pod'],
  [{ step: 'each' }, 'as in each[0]'],
  [{ step: 'each', item: 5 }, 'item 5 has not started'],
  [{ step: 'later' }, 'has not started'],
])('%j cannot be debugged', (asked, message) => expect(startOf(asked)).toContain(message));

test('the echo of what was typed is shown only where it differs', () => {
  const echoes = new Echoes();
  for (const line of ['ls\n', 'echo hunter22\n', 'pwd\n']) echoes.expect(Buffer.from(line));
  const shown = ['$ ls\n$ ', 'echo ***\n$ pwd\n', 'ls\necho hunter22\n'].map((it) =>
    String(echoes.without(Buffer.from(it))),
  );
  expect(shown).toEqual(['$ $ ', 'echo ***\n$ ', 'ls\necho hunter22\n']);
});
