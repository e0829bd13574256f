import { expect, test } from 'vitest';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';

const READ = 'echo {{ steps.build.stdout }}';

/** Each edge is "FROM TO", with "?" after it for a condition on failure. */
function errorsOf(edges, fields, rest = {}) {
  const pairs = edges.map((edge) => edge.split(' '));
  const names = new Set([...pairs.flatMap((pair) => pair.slice(0, 2)), 'build', ...Object.keys(fields)]);
  const steps = [...names].map((name) => ({ name, ...(!fields[name]?.gate && { script: 'true' }), ...fields[name] }));
  const listed = pairs.map(([from, to, ask]) => ({
    from,
    to,
    ...(ask && { condition: { script: 'exit_code != 0' } }),
  }));
  return checkWorkflow({ steps, edges: listed, ...rest }, {}).errors.map(formatProblem);
}

test.each([
  ['a step with no path to it', [], { deploy: { script: READ } }, 'Add "next: [deploy]" to "build"'],
  ['a parallel step', ['a build', 'a deploy'], { deploy: { env: { V: READ } } }, 'no edge leads'],
  ['a later step', ['deploy build'], { deploy: { script: READ } }, 'runs only after it'],
  [
    'a later step of its loop',
    ['a deploy', 'deploy build', 'build deploy ?'],
    { deploy: { script: READ } },
    'only after',
  ],
  ['itself', [], { build: { script: READ } }, 'its own result'],
  ['in a question', [], { ask: { gate: { question: "{{ steps['build'].stdout | trim }}" } } }, 'no edge leads'],
  ['in an if', [], { deploy: { script: '{% if steps.build.exit_code %}:{% endif %}' } }, 'no edge leads'],
  ['for its items', [], { deploy: { forEach: { items: '{{ steps.build.output.all }}' } } }, 'no edge leads'],
  ['the answer of a script', ['build deploy'], { deploy: { script: 'echo {{ steps.build.input.by }}' } }, 'is no gate'],
  [
    'a key that no answer has',
    ['ask deploy'],
    { ask: { gate: { question: 'Go?' } }, deploy: { script: 'echo {{ steps.ask.input.coment }}' } },
    'Did you mean "comment"?',
  ],
])('refuses a template that reads %s', (_, edges, fields, mend) => {
  expect(errorsOf(edges, fields)).toEqual([expect.stringContaining(mend)]);
});

test('refuses a default variable that its own step would have to read', () => {
  const defaults = { env: { V: READ } };
  expect(errorsOf(['build deploy'], {}, { defaults })).toEqual([
    expect.stringMatching(/^spec.defaults.env.V: "build"/),
  ]);
  expect(errorsOf(['build deploy'], { build: { env: { V: '' } } }, { defaults })).toEqual([]);
});

test.each([
  ['an ancestor', ['build a', 'a deploy'], { deploy: { script: READ } }],
  ['with a default', [], { deploy: { script: "echo {{ steps.build.stdout | trim | default('') }}" } }],
  ['under a test', [], { deploy: { script: `{% if 'build' in from %}${READ}{% endif %}` } }],
  ['after "and"', [], { deploy: { script: 'echo {{ steps.build is defined and steps.build.stdout }}' } }],
  ['from the last step', [], { report: { script: READ, alwaysRun: true } }],
  ['after the last step', ['report mail'], { report: { alwaysRun: true }, mail: { script: READ } }],
  ['a handler from a clean-up', ['a build ?', 'a report'], { report: { script: READ, alwaysRun: true } }],
  ['a step that supersedes', ['a deploy', 'a build ?'], { build: { supersedes: ['a'] }, deploy: { script: READ } }],
])('admits a template that reads %s', (_, edges, fields) => expect(errorsOf(edges, fields)).toEqual([]));
