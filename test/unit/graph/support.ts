import * as fc from 'fast-check';
import { script, when } from '../cli/support.ts';

/** Any graph: loops, edges to the same step, parallel edges and islands. */
export const anyWorkflow = fc.integer({ min: 1, max: 7 }).chain((count) => {
  const name = fc.nat(count - 1).map((at) => `step-${at}`);
  const edge = fc.tuple(name, name, fc.boolean());
  return fc.array(edge, { maxLength: 11 }).map((edges) => ({
    entry: ['step-0'],
    steps: Array.from({ length: count }, (_, at) => script(`step-${at}`, { alwaysRun: at === 3 })),
    edges: edges.map(([from, to, isConditional], at) =>
      isConditional ? when(from, to, `visit < ${at}`) : { from, to },
    ),
  }));
});

export const landing = {
  entry: ['build'],
  steps: [
    script('build', { retry: { limit: 2 }, next: ['check'] }),
    script('check'),
    { name: 'fix', agent: { harness: 'codex#{{ "gpt" }}-5', prompt: 'Mend it.' }, next: ['check'] },
    { name: 'approve', gate: { question: 'Merge?', options: [{ name: 'later', rejects: true }] }, next: ['merge'] },
    script('merge'),
    script('decline'),
    script('report', { alwaysRun: true }),
  ],
  edges: [
    when('check', 'fix', 'exit_code == 1'),
    when('check', 'approve', 'exit_code == 0'),
    when('approve', 'decline', '!input.acknowledged', 'a person refused'),
  ],
};

export const bumpy = {
  steps: { build: [{ attempts: [{ exitCode: 2 }, { exitCode: 2 }, { secs: 3 }] }], check: [{ exitCode: 1 }, {}] },
};
