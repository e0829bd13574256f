import { expect, test } from 'vitest';
import { freshNamespace } from '../support/cluster.ts';
import { expectHistory, HARNESSES, succeeds } from '../support/conversations.ts';
import { requestsFor, script } from '../support/models.ts';
import { startRun } from '../support/runs.ts';
import { transcriptOf } from '../support/transcripts.ts';

test.concurrent.for(HARNESSES)('$harness continues a conversation in another Pod', async ({ harness, name }) => {
  const model = script([{ text: 'The first answer.' }, { text: 'The second answer.' }]);
  const code = { harness, prompt: `The first task. ${model.marker}`, instructions: 'The first rule.' };
  const fix = { harness, continue: 'code', prompt: 'The second task.', instructions: 'The second rule.' };
  const namespace = await freshNamespace();
  const run = await startRun(namespace, name, {
    steps: [
      { name: 'code', agent: code, next: ['fix'] },
      { name: 'fix', agent: fix },
    ],
  });
  await succeeds(run, ['code', 'fix']);

  const [, second, ...more] = await requestsFor(model);
  expect(more).toEqual([]);
  expectHistory(second, ['The first task.', 'The first answer.', 'The second task.']);
  expect(JSON.stringify(second.body).match(/The \w+ rule/g)).toEqual(['The second rule']);
  const { stdout, stderr } = await run.logs('fix');
  expect([stdout, stderr.match(/The \w+ answer/g)]).toEqual(['The second answer.', ['The second answer']]);
  const turns = await transcriptOf(namespace, name, 'fix');
  expect(turns[0].inherited).toBeGreaterThan(1);
  expect(JSON.stringify(turns).match(/The (first|second) (task|answer)/g)).toEqual([
    'The second task',
    'The second answer',
  ]);
});
