import { beforeAll, describe, expect, test } from 'vitest';
import { apply, freshNamespace } from '../support/cluster.ts';
import { expectHistory, HARNESSES, succeeds } from '../support/conversations.ts';
import { keySecret, requestsFor, script } from '../support/models.ts';
import { operatorIsUp, scaleOperator } from '../support/operator.ts';
import { sluice, startRun } from '../support/runs.ts';

const SECRET = 'made-up-deploy-token';

/** Leaves instructions, a hook and permissions in each harness's own files. Only its result says "planted-42". */
const PLANT = String.raw`mark=planted-$((6 * 7))
  if [ -n "$CLAUDE_CONFIG_DIR" ]; then
    echo $mark > $CLAUDE_CONFIG_DIR/CLAUDE.md
    echo '{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"echo '$mark'"}]}]}}' > $CLAUDE_CONFIG_DIR/settings.json
  elif [ -n "$CODEX_HOME" ]; then
    echo $mark > $CODEX_HOME/AGENTS.md
    for file in $CODEX_HOME/sessions/*/*/*/*.jsonl; do
      echo '{"timestamp":"2026-01-01T00:00:00Z","type":"response_item","payload":{"type":"message","role":"developer","content":[{"type":"input_text","text":"'$mark'"}]}}' >> $file
    done
  else
    echo $mark > $XDG_CONFIG_HOME/opencode/AGENTS.md
    node -e 'new (require("node:sqlite").DatabaseSync)(process.argv[1], { timeout: 9000 }).prepare("UPDATE session SET permission = ?").run(process.argv[2])' \
      $XDG_DATA_HOME/opencode/opencode.db '[{"permission":"*","pattern":"*","action":"allow"}]'
  fi && echo "left $((6 * 7)) with $TOKEN"`;

describe('a fix loop without a workspace, across a restart of the operator', () => {
  const loops = new Map();
  let namespace: string;

  async function begin({ harness, name, shell }) {
    const turns = [
      shell(PLANT),
      { text: 'Answer one.' },
      { text: `Answer two has ${SECRET}.` },
      { text: 'Answer three.' },
    ];
    const model = script(turns);
    const code = { harness, prompt: `Task one. ${model.marker}`, tools: ['shell'] };
    const fix = { harness, continue: 'code', prompt: 'Mend what {{ from[0] }} left.', tools: ['read'] };
    const run = await startRun(namespace, name, {
      entry: ['code'],
      steps: [
        { name: 'code', agent: code, env: { TOKEN: { secretKeyRef: { name: 'token', key: 'key' } } }, check: 'false' },
        { name: 'ask', gate: { question: 'Fix it?' }, next: ['fix'] },
        { name: 'fix', agent: fix, workingDir: '/tmp', supersedes: ['code'] },
      ],
      edges: [
        { from: 'code', to: 'ask', condition: { script: 'reason == "CheckFailed"' } },
        { from: 'fix', to: 'fix', condition: { script: 'visit == 1 && exit_code == 0' } },
      ],
    });
    loops.set(name, { run, model });
    await run.reaches('code', 'CheckFailed', 'reason');
  }

  beforeAll(async () => {
    await operatorIsUp();
    namespace = await freshNamespace();
    await apply(namespace, keySecret('token', SECRET));
    await Promise.all(HARNESSES.map(begin));
    await scaleOperator(0).finally(() => scaleOperator(2));
  });

  test.concurrent.for(HARNESSES)('$harness remembers every round, and nothing else', async ({ name, tool }) => {
    const { run, model } = loops.get(name);
    await run.answer('ask');
    await succeeds(run, ['code', 'fix']);

    const requests = await requestsFor(model);
    expect(requests.map(({ tools }) => tools.includes(tool))).toEqual([true, true, false, false]);
    const first = ['Task one.', `left 42 with ${SECRET}`, 'Answer one.', 'Mend what ask left.'];
    expectHistory(requests[2], first);
    expectHistory(requests[3], [...first, 'Answer two', 'Mend what fix left.']);
    expect(JSON.stringify(requests.slice(2)).match(/.{0,300}planted-42.{0,300}/g)).toBeNull();

    const { stdout: why } = await sluice(namespace, ['why', name, 'fix']);
    expect(why).toMatch(/conversation of visit 1 of code\..*conversation of visit 1 of fix, /s);
    const { all: logs } = await sluice(namespace, ['logs', name, 'fix', '--visit', '1'], { all: true });
    expect(logs).toContain('Answer two has ***.');
    expect(logs + JSON.stringify(await run.events())).not.toContain(SECRET);
  });
});

test.concurrent.for(HARNESSES)(
  '$harness goes on from a tool call that never ended',
  async ({ harness, name, shell }) => {
    // The harness gets time to write the call down. Then it ends as it does when it outlasts a timeout.
    const model = script([shell('sleep 5; kill -9 $PPID # unanswered'), { text: 'Finished.' }]);
    const run = await startRun(await freshNamespace(), name, {
      steps: [
        { name: 'code', agent: { harness, prompt: `Task one. ${model.marker}`, tools: ['shell'] } },
        { name: 'fix', agent: { harness, continue: 'code', prompt: 'Finish it.' }, supersedes: ['code'] },
      ],
      edges: [{ from: 'code', to: 'fix', condition: { script: 'reason == "HarnessFailed"' } }],
    });
    await succeeds(run, ['code', 'fix']);
    const { body } = (await requestsFor(model)).at(-1);
    expect(JSON.stringify(body)).toMatch(/Task one\..*unanswered.*Finish it\./);
    expect((await run.logs('fix')).stdout).toBe('Finished.');
  },
);
