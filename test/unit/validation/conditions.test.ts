import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkWorkflow } from '../../../src/validation/index.ts';
import cases from '../../cases/conditions.json' with { type: 'json' };
import { sandbox } from '../cli/support.ts';

const options = [
  { name: 'canary', rejects: false },
  { name: 'cancel', rejects: true },
];
const STEPS = {
  script: { script: './run' },
  gate: { gate: { question: 'Go?', options } },
  'timed gate': { gate: { question: 'Go?' }, timeoutSecs: 5 },
  subgraph: { subgraph: { workflow: 'child' } },
};
const declared = [
  { name: 'env', type: 'enum', values: ['dev', 'prod'] },
  { name: 'force', type: 'bool' },
  { name: 'count', type: 'int' },
  { name: 'limit' },
  { name: 'tags', type: 'list' },
];

function findings(step, script, more = [], from = 'a') {
  const steps = [{ name: 'a', ...(STEPS[step] ?? step) }, { name: 'ship', script: 'true', join: 'any' }, ...more];
  const edges = [{ from, to: 'ship', condition: { script } }];
  const { errors, warnings } = checkWorkflow({ arguments: declared, steps, edges }, {});
  return { errors: errors.map(({ message }) => message), warnings: warnings.map(({ message }) => message) };
}
const NOTHING = { errors: [], warnings: [] };
const refused = (part) => ({ errors: [expect.stringContaining(part)], warnings: [] });
const warned = (part) => ({ errors: [], warnings: [expect.stringContaining(part)] });

describe('a condition that is decided in advance', () => {
  test.each([
    ['gate', 'input.approved == true', 'Did you mean input.acknowledged?'],
    ['gate', 'input["opton"] == "canary"', 'Did you mean input.option?'],
    ['gate', 'input.option == "aprove"', 'Did you mean "approve"?'],
    ['gate', 'input.option != "Reject"', 'Did you mean "reject"?'],
    ['gate', 'input.option == "aprove" || input.option == "canary"', 'Did you mean "approve"?'],
    ['gate', 'input.acknowledged == "true"', 'Write true.'],
    ['gate', 'input.acknowledged && input.option == "cancel"', 'no answer satisfies it'],
    ['gate', 'exit_code == 2', 'no answer satisfies it'],
    ['gate', 'reason == "rejected"', 'Did you mean "Rejected"?'],
    ['gate', '!stdout.contains("NACK")', '"stdout" is always empty'],
    ['gate', 'output.ok == true', 'from "input"'],
    [
      'script',
      'exit_code == "0"',
      'is never true: exit_code is a number and "0" is a string, and nothing is converted. Write 0.',
    ],
    ['script', '"0" != exit_code', 'is always true'],
    ['script', 'exit_code > "0"', 'Write 0.'],
    ['script', 'exit_code in ["3"]', 'Write 3.'],
    ['script', 'exit_code == 256', 'no exit code'],
    ['script', 'exit_code == 1 && exit_code == 2', 'no exit code'],
    ['script', 'args.env == "production"', 'Did you mean "prod"?'],
    ['script', 'exit_code == 0 && args["env"] != "production"', 'Did you mean "prod"?'],
    ['script', '["staging"].contains(args.env)', 'Use one of those.'],
    ['script', 'args.env == "dev" && args.env == "prod"', 'no value of args.env'],
    ['script', 'args.force == "true"', 'Write true.'],
    ['script', 'args.count == "3"', 'Write 3.'],
    ['script', 'visit < args.limit', 'Write args.limit.parse_int(), or declare'],
    ['script', 'args.tags == "a"', 'Write "a" in args.tags.'],
    ['script', 'stdout.trim() > 3', 'Write stdout.trim().parse_int().'],
    ['script', 'stdout.to_lower() == "OK"', 'Write "ok".'],
    ['script', 'visit == 0', 'count from 1'],
    ['script', 'step_name == "shipp"', 'Did you mean "ship"?'],
    ['script', 'reason == "Timeout"', 'Did you mean "TimedOut"?'],
    ['script', 'reason != "Failed"', 'exit_code != 0'],
    ['subgraph', 'output.count == 3', 'output.count.parse_int()'],
    ['subgraph', 'output.ok == true', 'Write "true".'],
    ['subgraph', 'stdout.contains("ok")', 'a subgraph\'s "output"'],
  ])('after a %s is refused: %s', (step, script, mend) => expect(findings(step, script)).toEqual(refused(mend)));

  test.each([
    ['script', 'false'],
    ['script', 'exit_code >= 0'],
    ['script', 'exit_code != -1'],
    ['script', 'exit_code > 2 && exit_code < 4'],
    ['script', 'exit_code % 7 == 5'],
    ['script', 'exit_code == 1.0'],
    ['script', 'args.env == "dev" || args.env == "prod"'],
    ['script', 'args.env == ()'],
    ['script', 'args.env != "dev" && args.env != "prod"'],
    ['script', 'output.count == "3"'],
    ['script', 'reason == "CheckoutFailed" || reason == "CheckFailed" || reason == "NeedsHuman"'],
    ['timed gate', 'exit_code == 124'],
    ['timed gate', 'input.option == () && reason == "TimedOut"'],
    ['subgraph', 'output.count == "3"'],
  ])('is not seen after a %s in %s', (step, script) => expect(findings(step, script)).toEqual(NOTHING));

  test.each(['args.env in ["prod", "production"]', 'exit_code == 0 || exit_code == "0"'])(
    'only warns for the spare value in %s',
    (script) => expect(findings('script', script)).toEqual(warned('never')),
  );

  test('is judged by every step that the edge leaves, and by those that supersede them', () => {
    const other = { name: 'b', gate: { question: 'Go?', options: [{ name: 'waive', rejects: false }] } };
    expect(findings('gate', 'input.option == "waive"', [other], ['a', 'b']).errors).toEqual([]);
    expect(findings('script', 'input.option == "waive"', [{ ...other, supersedes: ['a'] }])).toEqual(NOTHING);
    expect(findings('script', 'input.option == "waive"', [other])).toEqual(refused('"a" is no gate'));
  });

  test('is none of the recorded cases of Rhai', () => {
    const args = [{ name: 'rebase' }, { name: 'n', type: 'int' }, { name: 'feature-branch', type: 'list' }];
    const steps = [
      { name: 'a', script: 'echo Hello M=1' },
      { name: 'b', script: 'true' },
    ];
    const edges = cases.cases
      .filter(({ result }) => result !== 'error')
      .map(({ condition }) => ({ from: 'a', to: 'b', condition: { script: condition } }));
    expect(checkWorkflow({ arguments: args, steps, edges }, {}).errors).toEqual([]);
  });
});

describe('stdout == "heads"', () => {
  test.each([
    'echo heads',
    'echo {{ args.env }}',
    'if [ "$(od -An -N1 -tu1 /dev/urandom)" -lt 128 ]; then echo heads; else echo tails; fi',
    '#!/bin/bash\n# Flips it.\nside=$((RANDOM % 2))\ncase $side in\n  0) echo heads ;;\n  *) echo tails ;;\nesac\n',
    'cat sides | shuf -n 1',
    '#!/usr/bin/env python3\nimport random\nresult = "heads" if random.randint(0,1) == 0 else "tails"\nprint(result)\n',
  ])('is refused after %j', (script) => {
    expect(findings({ script }, 'stdout == "heads"')).toEqual(refused('Write stdout.trim().'));
    expect(findings({ script }, 'stdout != "heads"')).toEqual(refused('is always true'));
    for (const mended of ['stdout.trim() == "heads"', 'stdout == "heads\\n"', 'stdout == ""']) {
      expect(findings({ script }, mended)).toEqual(NOTHING);
    }
  });

  test.each([
    'printf heads',
    'echo -n heads',
    'echo "heads\\c"',
    'echo heads | tr -d "\\n"',
    'echo heads | head -c 5',
    '#!/usr/bin/env python3\nprint("heads", end="")',
    'true',
  ])('is admitted after %j', (script) => expect(findings({ script }, 'stdout == "heads"')).toEqual(NOTHING));

  test.each([
    './flip',
    'cat side',
    'jq -j .side f',
    'echo $flags heads',
    'echo() { ./flip; }; echo',
    'echo a > f; ./flip',
  ])('is warned of after %j', (script) =>
    expect(findings({ script }, 'stdout == "heads"')).toEqual(warned('probably never true')),
  );
});

describe("a gate's condition", () => {
  test.each([
    ['input.option != "canary"', 'reject'],
    ['input.option != "reject"', 'cancel'],
    ['!(input.option in ["canary", "reject"])', 'cancel'],
    ['input.option.starts_with("can")', 'cancel'],
    ['input.by == "ann"', 'reject'],
    ['input.acknowledged || input.comment != ""', 'reject'],
    ['exit_code != 124', 'reject'],
    ['reason != "TimedOut"', 'reject'],
  ])('is refused if a rejection slips by %s, and both mends are admitted', (script, option) => {
    const found = findings('gate', script);
    expect(found).toEqual(refused(`also for the answer "${option}"`));
    const [, ...mends] = /Write: (.*)\. If rejections .* write: (.*)\.$/.exec(found.errors[0]);
    for (const mend of mends) expect(findings('gate', mend)).toEqual(NOTHING);
  });

  test.each([
    'input.acknowledged',
    'input.acknowledged != true',
    'input.option == "canary" || input.option == "cancel"',
    'input.option in ["canary", "cancel"]',
    '!input.acknowledged || input.option == "canary"',
    'exit_code != 0 || visit > 2',
    'if input.acknowledged { input.by == "ann" } else { input.comment == "" }',
    'input.option == args.limit',
    'exit_code >= 0',
    'args.force',
  ])('is admitted as %s', (script) => expect(findings('gate', script)).toEqual(NOTHING));

  test('that names no rejection is never admitted while the sandbox finds it true for both', async () => {
    const atom = fc.constantFrom('input.option == "canary"', 'input.by == "ann"', 'visit == 1', 'reason == "TimedOut"');
    const { expression } = fc.letrec((tie) => ({
      expression: fc.oneof(
        { maxDepth: 3 },
        atom,
        tie('expression').map((it) => `!(${it})`),
        fc.tuple(tie('expression'), fc.constantFrom('&&', '||'), tie('expression')).map((it) => `(${it.join(' ')})`),
      ),
    }));
    const holds = async (script, option) => {
      const acknowledged = option === 'approve';
      const ending = acknowledged ? { exit_code: 0, reason: '' } : { exit_code: 1, reason: 'Rejected' };
      const rest = { stdout: '', stderr: '', step_name: 'a', visit: 1, args: {}, outputJson: '{}' };
      const input = { acknowledged, option, comment: '', by: 'ann' };
      return (await sandbox.condition(script, { ...ending, ...rest, input })).value.result;
    };
    const property = fc.asyncProperty(expression, async (script) => {
      fc.pre(/input|reason/.test(script) && (await holds(script, 'approve')) && (await holds(script, 'reject')));
      expect(findings('gate', script).errors).not.toEqual([]);
    });
    await fc.assert(property, { numRuns: 100 });
  });
});
