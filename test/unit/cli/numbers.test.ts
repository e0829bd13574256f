import { describe, expect, test } from 'vitest';
import { parseYamlDocuments } from '../../../src/cli/manifests/documents.ts';
import { checkManifest } from '../../../src/cli/manifests/lint.ts';
import { prepareStart } from '../../../src/evaluation/start.ts';
import { play } from '../../../src/simulation/play.ts';
import { formatProblem } from '../../../src/validation/index.ts';
import { sandbox, script } from './support.ts';

const NUMBERS = [
  '20310407',
  '9007199254740993',
  '12345678901234567890123',
  '0.0000001',
  '3.0',
  '3.10',
  '1E3',
  '-0',
  '1e999',
  '0.12345678901234567890',
];

test('numbers reach the items of a forEach, and what follows it, as they were written', async () => {
  const workflow = {
    steps: [
      script('list', { next: ['each'] }),
      script('each', {
        forEach: { items: '{{ steps.list.output.all }}' },
        env: { N: '{{ item.n }}' },
        script: 'echo {{ item.n }}',
      }),
    ],
    outputs: { all: "{{ steps.each.output.results | join(' ', 'item.n') }}" },
  };
  const output = `{"all": [${NUMBERS.map((it) => `{"n": ${it}}`)}]}`;
  const { events, state } = await play(
    await prepareStart({ name: 'r', namespace: 'n', uid: 'u' }, workflow, {}, sandbox),
    {
      sandbox,
      outcomeOf: ({ step }) => ({ result: { exitCode: 0, reason: '', ...(step === 'list' && { output }) }, ms: 1 }),
    },
  );
  const inputs = events
    .filter(({ type, item }) => type === 'InputsRendered' && item !== undefined)
    .map((it) => it.inputs);
  expect(inputs.map(({ env }) => env.N)).toEqual(NUMBERS);
  expect(inputs.map(({ script }) => /'(.*)'/.exec(script)[1])).toEqual(NUMBERS);
  expect(state.outputs.values.all).toBe(NUMBERS.join(' '));
});

test.each([
  ['item.v', '3.10'],
  ['item.all', '2.0, 0.0, 1.5'],
  ['item | tojson', '{"v":3.10,"all":[2.0,0.0,1.5]}'],
  ["'v' ~ item.v", 'v3.10'],
  ['item.v == 3.1 and item.v > 3 and 2 in item.all', 'true'],
  ['item.v is number and item.v is not mapping', 'true'],
  ['[item.v + 1, item.v | int, item.v | float, item.v | round(1)]', '4.1, 3, 3.1, 3.1'],
  ['item.all | select | sort', '1.5, 2.0'],
  ['item.all[item.all[0]]', '1.5'],
  ['item.all[0] * 9007199254740991', '18014398509481982'],
])('such a number is still a number: %s', async (expression, value) => {
  const scope = { args: {}, steps: {}, itemJson: '{"v": 3.10, "all": [2.0, 0.0, 1.5]}' };
  expect(await sandbox.render(`{{ ${expression} }}`, 'text', scope)).toEqual({ ok: true, value });
});

describe('lint', () => {
  function errorsOf(fields, rest = '') {
    const text = `{ apiVersion: sluice.dev/v1, kind: Workflow, metadata: { name: w }, spec: { ${rest} steps: [{ name: a, script: "true", ${fields} }] } }`;
    return checkManifest(parseYamlDocuments(text, 'f')[0], 'f').errors.map(formatProblem);
  }

  test('refuses each item whose text changes', () => {
    expect(errorsOf('forEach: { items: [3.9, 3.10, 010, no] }')).toEqual([
      'spec.steps[0].forEach.items[1]: YAML reads 3.10 as 3.1. Quote it, as "3.10", or write 3.1 if that is meant.',
      expect.stringContaining('items[2]: YAML reads 010 as 8.'),
      expect.stringContaining('items[3]: YAML reads no as false.'),
    ]);
  });

  test.each([
    ['forEach: { items: [{ python: [3.10] }] }', '', 'items[0].python[0]'],
    ['forEach: { items: [{ n: 1 }] }', '', 'the key n as false'],
    ['forEach: { items: [9007199254740993] }', '', 'as 9007199254740992'],
    ['resources: { limits: &m { cpu: 1.10 } }, forEach: { items: [{ <<: *m }] }', '', 'items[0].cpu'],
    ['resources: { limits: { cpu: &v 1.10 } }, forEach: { items: [*v] }', '', 'items[0]'],
    ['timeoutSecs: 0100', '', 'as 64. A leading 0 makes it octal. Write 100'],
    ['', 'arguments: [{ name: x, type: int, default: 010 }],', 'Write 10'],
    ['', 'arguments: [{ name: x, default: 010 }],', 'Quote it'],
    ['', 'arguments: [{ name: x, type: list, default: [3.10] }],', 'Quote it'],
    ['', 'arguments: [{ name: x, type: enum, values: [3.10] }],', 'Quote it'],
  ])('refuses %s %s', (fields, rest, says) => expect(errorsOf(fields, rest)).toEqual([expect.stringContaining(says)]));

  test('admits what keeps its text, and other spellings where the type is declared', () => {
    const fields =
      'forEach: { items: [3.9, "3.10", 8, true, -1, 1.2.3] }, alwaysRun: no, timeoutSecs: 1_000, graceSecs: 05';
    expect(errorsOf(fields, 'arguments: [{ name: x, type: bool, default: yes }],')).toEqual([]);
  });
});
