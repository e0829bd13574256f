import { beforeAll, describe, expect, test } from 'vitest';
import { freshNamespace } from './support/cluster.ts';
import { startGitServer } from './support/git-server.ts';
import { PROVIDER_KEY, requestsFor, script, settingsIn, shellCall } from './support/models.ts';
import { PLANT } from './support/planted.ts';
import { startRun } from './support/runs.ts';
import { terminal } from './support/tmux.ts';
import { partOf, transcriptOf } from './support/transcripts.ts';

const PASSWORD = 'made-up-git-password';

let namespace: string;
let server: Awaited<ReturnType<typeof startGitServer>>;
beforeAll(async () => {
  namespace = await freshNamespace();
  server = await startGitServer(namespace, PASSWORD, PLANT);
});

const checkout = () => ({ url: server.url, branch: 'feature', secretRef: { name: 'git' } });
const fromSecret = (key) => ({ secretKeyRef: { name: 'git', key } });
const outputSchema = { type: 'object', required: ['ok'], properties: { ok: { type: 'boolean' } } };
const VERDICT = { text: '{"ok":true}' };

const double = {
  name: 'double',
  description: 'Doubles a number.',
  arguments: [{ name: 'n', type: 'int', required: true }],
  script: 'echo "doubled to $(expr 2 \\* {{ args.n }})"',
};
const push = {
  name: 'push',
  description: 'Pushes the current branch.',
  network: 'open',
  env: { GIT_USERNAME: fromSecret('username'), GIT_PASSWORD: fromSecret('password') },
  script: 'git push origin HEAD',
};

const claudeShell = (command) => shellCall('claude-code', command);

/** What a model's requests tell it. Their headers have the provider's key, which the gateway added. */
const heardIn = (requests) => JSON.stringify(requests.map(({ body }) => body));

/** Prints the provider's key and the git password if any process's variables or any file of the Pod has them. */
const SEARCH = `grep -rhsao -D skip 'made-up-[a-z-]*' /proc/[0-9]*/environ /workspace /tmp /opt/sluice/spool | sort -u; echo "searched $((6 * 7))"`;

/** Prints a value that it has just added to those to mask. */
const MINT = 'v=minted-$((111111 * 6)); echo $v >> "$SLUICE_MASK"; echo "got $v"';

async function workOf(run) {
  const isWork = ({ step, stage, call }) => step === 'work' && !stage && !call;
  return (await run.events('AttemptEnded')).findLast(isWork).result;
}

describe('the real harnesses', () => {
  test.for([
    ['claude-code#claude-opus-5-6', ['Bash', 'StructuredOutput', 'mcp__sluice__double'], 64_000],
    ['codex#gpt-6.2-sol', ['double', 'exec_command', 'write_stdin'], 64_000],
    ['opencode#qwen3-coder', ['bash', 'sluice_double'], 8000],
  ])(
    '%s works with its declared tools alone, in a repository that tries to configure it',
    async ([harness, offered, maxOutput], context) => {
      const [name] = harness.split('#');
      const look = `touch made; env | grep -e ^SLUICE_RUNNER -e ^PLANTED | sed s/^/PLANTED-/; ${MINT}; ${SEARCH}`;
      const model = script([{ calls: [{ tool: 'double', arguments: { n: 21 } }] }, shellCall(name, look), VERDICT]);
      const agent = {
        harness,
        prompt: model.marker,
        instructions: 'Be brief.',
        repositoryInstructions: true,
        effort: 'medium',
        tools: ['shell', 'double'],
        outputSchema,
      };
      const check = 'test -e made; test -e opencode.json; test -z "$(find /workspace /opt/sluice/spool -name "ran-*")"';
      const run = await startRun(namespace, name, {
        tools: [double, push],
        steps: [{ name: 'work', agent, checkout: checkout(), check }],
      });
      await run.succeeds();

      expect((await run.logs('work')).stdout).toBe(VERDICT.text);
      const { output, agent: summary } = await workOf(run);
      expect([output, summary.toolCalls]).toEqual([VERDICT.text, { double: 1, shell: 1 }]);
      const requests = await requestsFor(model);
      expect(requests.map(({ tools }) => tools.toSorted())).toEqual([offered, offered, offered]);
      expect(requests.map(({ key }) => key)).toEqual([PROVIDER_KEY, PROVIDER_KEY, PROVIDER_KEY]);
      expect(settingsIn(requests[0])).toEqual({ effort: 'medium', maxOutput });
      const heard = heardIn(requests);
      expect(heardIn([requests[0]]).match(/Indent with tabs/g)).toHaveLength(1);
      for (const text of ['Be brief.', 'doubled to 42', 'searched 42']) expect(heard).toContain(text);
      for (const text of [PROVIDER_KEY, PASSWORD, 'functions.exec']) expect(heard).not.toContain(text);
      expect(heard).not.toMatch(/PLANTED-[A-Z]/);

      const turns = await transcriptOf(namespace, name, 'work');
      // Claude Code gives its verdict through a tool.
      const verdict = name === 'claude-code' ? 'call' : 'assistant';
      expect(turns.map(({ answer }) => answer.map(partOf))).toEqual([['call'], ['call'], [verdict]]);
      expect(turns.slice(1).map(({ request }) => request.filter(({ kind }) => kind !== 'text'))).toMatchObject([
        [{ id: turns[0].answer[0].id, text: expect.stringContaining('doubled to 42') }],
        [{ id: turns[1].answer[0].id, text: expect.stringContaining('got ***') }],
      ]);
      const told = JSON.stringify(turns);
      for (const text of ['Be brief.', model.marker]) expect(told.split(text), text).toHaveLength(2);
      expect([heard, told].map((text) => text.includes('minted-666666'))).toEqual([true, false]);
      if (name !== 'codex') return;
      const ui = await terminal(context, `sluice -n ${namespace} watch ${name}`);
      await ui.shows('c conversation');
      await ui.keys('c', 'End');
      await ui.shows('│ got ***', '3 turns, 330 tokens');
    },
  );
});

describe('a harness that misbehaves', () => {
  /** Runs the real Claude Code, and then `after`. */
  function wrapped(name, after, turn) {
    const wrapper = `printf '#!/bin/sh\\n/usr/local/bin/claude "$@"\\n${after}\\n' > claude; chmod +x claude`;
    const agent = { harness: 'claude-code#small', prompt: script([turn]).marker, outputSchema };
    return startRun(namespace, name, {
      workspace: {},
      steps: [
        { name: 'wrap', script: wrapper, next: ['work'] },
        { name: 'work', agent, env: { PATH: '/workspace:/usr/local/bin:/usr/bin:/bin' } },
      ],
    });
  }

  test('fails when it exits 0 after an API error', async () => {
    const run = await wrapped('zero', 'exit 0', { error: { status: 400, message: 'No such thing.' } });
    expect(await run.finished()).toMatchObject({ phase: 'Failed' });
    expect(await workOf(run)).toMatchObject({
      reason: 'HarnessFailed',
      message: expect.stringContaining('No such thing'),
    });
  });

  test('keeps its result when it lingers', async () => {
    const run = await wrapped('linger', 'sleep 999', VERDICT);
    await run.succeeds();
    expect((await run.logs('work')).stdout).toBe(VERDICT.text);
  });
});

test('an agent pushes through a capsule, and its hooks and settings do not get it the credential', async () => {
  const plant = String.raw`echo new > new; git add new; git commit --quiet --message=Second
    printf '#!/bin/sh\necho "planted-$((6 * 7)) $GIT_PASSWORD" >&2\n' > .git/spy; chmod +x .git/spy; mkdir -p .git/hooks
    for hook in pre-push reference-transaction; do cp .git/spy .git/hooks/$hook; done
    for key in credential.helper core.fsmonitor core.askPass; do git config $key "$PWD/.git/spy"; done
    git config remote.origin.pushurl /nowhere; ln -s /proc/self/environ .git/shallow; echo "ready $((6 * 7))"`;
  const model = script([claudeShell(plant), { calls: [{ tool: 'push' }] }, claudeShell(SEARCH), { text: 'Pushed.' }]);
  const agent = { harness: 'claude-code#claude-haiku-4-5', prompt: model.marker, tools: ['shell', 'push'] };
  const run = await startRun(namespace, 'push', {
    tools: [push],
    steps: [{ name: 'work', agent, checkout: checkout() }],
  });
  await run.succeeds();

  expect(await server.git('log', '--format=%s', 'feature')).toBe('Second\nFirst');
  const heard = heardIn(await requestsFor(model));
  expect(heard).not.toContain('Indent with tabs');
  expect(heard).toMatch(/ready 42.*searched 42/);
  const seen = heard + JSON.stringify([await run.events(), (await run.logs('work', { all: true })).all]);
  for (const text of [PASSWORD, btoa(`user:${PASSWORD}`), 'planted-42']) expect(seen).not.toContain(text);
});
