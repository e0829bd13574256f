import { describe, expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { checkNewRun } from '../../../src/server/admission/validate.ts';
import { checkWorkflow, formatProblem, policyOf } from '../../../src/validation/index.ts';

const model = (name, more = {}) => ({
  name,
  provider: 'p',
  harnesses: ['codex'],
  namespaces: ['lab', 'team'],
  ...more,
});
const installed = installation.parse({
  namespace: 'sluice-system',
  image: 'sluice',
  agents: {
    providers: [{ name: 'p', api: 'openai-responses', baseUrl: 'http://models', keySecret: { name: 'key' } }],
    models: [model('priced', { price: { input: 1, output: 1 } }), model('free'), model('own', { namespaces: ['lab'] })],
  },
});
const policy = policyOf(installed, 'team');

const agent = (harness, more = {}) => ({ name: 'a', agent: { harness, prompt: 'Go.' }, ...more });
const errorsOf = (spec, rules = policy) => checkWorkflow(spec, rules).errors.map(formatProblem);
const dollars = { budget: { costUsd: 1 } };
const NO_PRICE = [expect.stringContaining('"codex#free" has no price')];

test('admits a workflow that uses every field', () => {
  const spec = {
    arguments: [{ name: 'ticket' }, { name: 'secs', type: 'int' }],
    budget: { tokens: 1000, costUsd: 0.5 },
    instructions: '{% for lesson in experiences %}{{ lesson.text }}{% endfor %}',
    recovery: { harness: 'codex#priced', timeoutSecs: '{{ args.secs }}' },
    tools: [
      {
        name: 'push',
        description: 'Pushes.',
        arguments: [{ name: 'branch', required: true }],
        env: { BRANCH: '{{ args.branch }}' },
        script: 'git push origin {{ args.branch }}:{{ args.ticket }}',
      },
    ],
    steps: [
      {
        name: 'work',
        forEach: { items: ['a'] },
        agent: {
          harness: 'codex#{{ item }}',
          prompt: '{{ item }} {{ experiences | length }}',
          tools: ['shell', 'post_experience', 'push'],
          effort: 'high',
          repositoryInstructions: true,
          escalate: ['codex#priced'],
          outputSchema: { $schema: 'http://json-schema.org/draft-07/schema#', $id: 'v', items: [{ type: 'string' }] },
        },
        checkout: { url: 'ssh://git@git.example:22/r', path: 'repo-{{ item }}' },
        check: 'lint {{ item }}',
        timeBudget: { expectedSecs: '{{ args.secs }}' },
        recover: true,
      },
      { name: 'child', subgraph: { workflow: 'w' }, budget: { tokens: 10 } },
    ],
    outputs: { why: '{{ steps.work.diagnosis.reasoning | default("") }}{{ experiences | length }}' },
  };
  expect(checkWorkflow(spec, policy)).toEqual({ errors: [], warnings: [] });
  expect(checkWorkflow(spec, policy).errors).toEqual([]);
});

test.each([
  [{ effort: 'max' }, /effort.*low.*medium.*high/],
  [{ reasoningEffort: 'low' }, /Write "effort"/],
  [{ repositoryInstructions: 'AGENTS.md' }, /repositoryInstructions.*true or false/],
])('refuses an agent with %j', (fields, message) => {
  const steps = [{ name: 'a', agent: { harness: 'codex#free', prompt: 'Go.', ...fields } }];
  expect(errorsOf({ steps })).toEqual([expect.stringMatching(message)]);
});

describe('pairs', () => {
  test("are those of the namespace's catalogue, and without one need only the form", () => {
    const spec = { steps: [agent('codex#own')] };
    expect(errorsOf(spec)).toEqual([expect.stringContaining('not in the catalogue for this namespace')]);
    expect(errorsOf(spec, policyOf(installed, 'lab'))).toEqual([]);
    expect(errorsOf(spec, {})).toEqual([]);
    expect(errorsOf({ steps: [agent('codex')] }, {})).toEqual([expect.stringContaining('is not a pair')]);
  });

  const recovering = (more) => ({
    steps: [{ name: 'a', script: 'true', recover: true, ...more }],
    recovery: { harness: 'codex#free' },
  });
  test.each([
    ["the Workflow's dollars", { steps: [agent('codex#free')], ...dollars }, NO_PRICE],
    ["the step's dollars", { steps: [agent('codex#free', dollars)] }, NO_PRICE],
    ['the dollars of a step that it diagnoses', recovering(dollars), NO_PRICE],
    ['tokens', { steps: [agent('codex#free')], budget: { tokens: 1 } }, []],
    ["another step's dollars", { steps: [agent('codex#free'), agent('codex#priced', { name: 'b', ...dollars })] }, []],
  ])('without a price, under %s', (_, spec, errors) => {
    expect(errorsOf(spec)).toEqual(errors);
  });

  const calling = (workflow, more = {}) => ({ steps: [{ name: 'call', subgraph: { workflow }, ...more }] });
  const stored = { leaf: { steps: [agent('codex#free')] }, middle: calling('leaf') };
  const around = { workflow: async (name) => ({ spec: stored[name] }), workflowNames: async () => [] };
  test.each([
    ['nothing', { workflow: calling('middle') }, []],
    ["the Run's dollars", { workflow: stored.leaf, ...dollars }, NO_PRICE],
    ["the Run's dollars, by name", { workflowRef: { name: 'leaf' }, ...dollars }, NO_PRICE],
    ["the Run's dollars, two levels up", { workflow: calling('middle'), ...dollars }, NO_PRICE],
    ["a parent's dollars", { workflow: { ...calling('middle'), ...dollars } }, NO_PRICE],
    ["a subgraph step's dollars", { workflow: calling('middle', dollars) }, NO_PRICE],
  ])('without a price, in a Run under %s', async (_, spec, expected) => {
    const { errors } = await checkNewRun({ metadata: {}, spec }, around, { policy, dryRun: false });
    expect(errors.map(formatProblem)).toEqual(expected);
  });
});

describe('warnings', () => {
  const clone = (name, path = undefined, more = {}) => ({
    name,
    script: 'true',
    checkout: { url: '/r', path },
    ...more,
  });

  test.each([
    ['a password', { steps: [clone('a', 'x', { checkout: { url: 'https://u:p@git.example/r' } })] }, 'secretRef'],
    ['unused recovery', { steps: [clone('a')], recovery: { harness: 'codex#free' } }, 'No step uses it'],
    ["a script's budget", { steps: [clone('a', 'x', dollars)] }, 'calls no model'],
    ['an empty check', { steps: [clone('a', 'x', { check: '' })] }, 'passes anything'],
    [
      'unused tiers',
      { steps: [{ name: 'a', agent: { harness: 'codex#free', prompt: 'Go.', escalate: ['codex#priced'] } }] },
      'recover: true',
    ],
  ])('of %s', (_, spec, says) => {
    const { errors, warnings } = checkWorkflow(spec, policy);
    expect([...errors, ...warnings].map(formatProblem)).toEqual([expect.stringContaining(says)]);
    expect(errors).toEqual([]);
  });
});
