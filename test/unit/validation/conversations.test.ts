import { expect, test } from 'vitest';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';

const agent = (fields) => ({ agent: { harness: 'codex#m', prompt: 'Go.', ...fields } });
const continuing = (fields) => agent({ continue: 'code', ...fields });
const items = { forEach: { items: ['a'] } };

function problemsOf({ code = {}, fix = {}, ...rest }) {
  const steps = [
    { name: 'code', ...agent(), next: ['fix'], ...code },
    { name: 'fix', ...continuing(), ...fix },
  ];
  const spec = JSON.parse(JSON.stringify({ arguments: [{ name: 'it', default: 'x' }], steps, ...rest }));
  const { errors, warnings } = checkWorkflow(spec, {});
  return { errors: errors.map(formatProblem), warnings: warnings.map(formatProblem) };
}

const templated = (fields) => ({
  fix: { agent: undefined, uses: 'mend' },
  stepTemplates: [{ name: 'mend', ...continuing(fields) }],
});

test.each([
  ['a misspelt step', { fix: continuing({ continue: 'cod' }) }, 'Did you mean "code"'],
  [
    'an unknown step',
    { fix: continuing({ continue: 'implement' }) },
    'no step "implement". Name one of its agents: code, fix',
  ],
  ['an unknown step in a step template', templated({ continue: 'implement' }), 'no step "implement"'],
  ['a script', { code: { agent: undefined, script: 'true' } }, '"code" is no agent'],
  ['a subgraph', { code: { agent: undefined, subgraph: { workflow: 'w' } } }, '"code" is no agent'],
  ['another harness', { code: agent({ harness: 'opencode#m' }) }, "is opencode's, which codex cannot read"],
  ['another harness with a templated model', { code: agent({ harness: 'opencode#{{ args.it }}' }) }, "is opencode's"],
  ['a parallel step', { code: { next: undefined } }, 'Add "next: [fix]" to "code"'],
  ['a later step', { code: { next: undefined }, fix: { next: ['code'] } }, 'never ends before'],
  ['a forEach, from a step without one', { code: items }, 'for each of its items'],
  ["a harness's own word for it", { fix: agent({ resume: 'code' }) }, 'write "continue: STEP"'],
])('%s is refused', (_, change, text) => {
  expect(problemsOf(change).errors).toEqual([expect.stringContaining(text)]);
});

const recovering = {
  recovery: { harness: 'codex#m' },
  code: { ...agent({ alternates: ['opencode#m'] }), recover: true },
};

test.each([
  ['itself, without a loop', { fix: continuing({ continue: 'fix' }) }, 'No loop leads back'],
  ['a step that recovery may move to another harness', recovering, 'Add a pair of opencode'],
])('continuing %s is warned about', (_, change, text) => {
  expect(problemsOf(change)).toEqual({ errors: [], warnings: [expect.stringContaining(text)] });
});

test.each([
  ['another model', { code: agent({ harness: 'codex#large' }) }],
  ['a templated harness', { code: agent({ harness: '{{ args.it }}' }) }],
  ['items of items', { code: items, fix: items }],
  ['a step template', templated()],
  ['a later step of its loop', { entry: ['fix'], fix: { next: ['code'] } }],
  ['itself in a loop', { entry: ['code'], fix: { ...continuing({ continue: 'fix' }), next: ['code'] } }],
  ['the same alternates', { ...recovering, fix: { ...continuing({ alternates: ['opencode#m'] }), recover: true } }],
])('%s is accepted', (_, change) => {
  expect(problemsOf(change)).toEqual({ errors: [], warnings: [] });
});
