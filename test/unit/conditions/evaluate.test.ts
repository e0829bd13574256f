import { expect, test } from 'vitest';
import { LONGEST_CHAIN } from '../../../src/conditions/parse.ts';
import recorded from '../../cases/conditions.json' with { type: 'json' };
import { sandbox } from '../engine/support.ts';
import { scope } from './scope.ts';

test.each(recorded.cases)('as in Rhai, $condition is $result', async ({ condition, result }) => {
  const outcome = await sandbox.condition(condition, scope);
  expect(outcome.ok ? outcome.value.result : 'error').toBe(result);
});

test.each([
  'stdout.trim() == "Hello M=1"',
  'reason == "" && step_name == "verify" && visit == 1',
  'output.id == 9007199254740993 && output.id != 9007199254740992',
  'type_of(output.ratio) == "f64" && output.ratio / 2 == 0.5 && args.n / 2 == 1',
  'output.none == () && "none" in output && output.__proto__ == 1',
  'output.items[0].ok',
  'output.keys() == ["__proto__", "id", "items", "none", "ratio"]',
  'output.len == () && output.len() == 5 && output.items.len == 1',
  'output.nothing?.a.b.len() == () && output.nothing?[0] == ()',
  '(false ?? true) == false',
  '0.1 + 0.2 == 0.3 && 0.1 + 0.2 <= 0.3 && 0.3 < 0.300001',
  'true || 1 / 0 == 0',
  '!(false && 1 / 0 == 0)',
  '1 + 2 * 3 == 7 && 10 - 3 - 2 == 5 && 2 ** 3 ** 2 == 512 && -2 ** 2 == 4',
  '-9223372036854775808 < 0 && 0xff == 255 && 0b11 == 3 && 1.5e-1 == 0.15 && -1 ** 1000001 == -1',
  '(6 & 3) == 2 && (6 | 3) == 7 && (true ^ true) == false && 1 << 4 == 16 && -16 >> 2 == -4',
  '#{a: 1, "b c": [2]} == #{"b c": [2.0], a: 1} && #{a: ()} != #{b: ()}',
  '[1] + [2] == [1, 2] && (#{a: 1} + #{a: 2}).values() == [2]',
  '`v${visit + 1}${`-${args.rebase}`}``` == "v2-auto`"',
  '#"a"\\n"# == "a\\"\\\\n" && "\\x41\\u00e9\\U0001F600" == "Aé😀"',
  "stdout[0] == 'H' && stdout[-1] == '\\n' && 'M' in stdout && stdout.get(99) == ()",
  '"😀ab".index_of("b") == 2 && "😀ab".sub_string(1, 1) == "a" && "é😀".bytes == 6 && "\\uffff" < "😀"',
  '"abcd".sub_string(-2) == "cd" && "abcd".sub_string(1..=2) == "bc" && "abcd".sub_string(9, 1) == ""',
  '"abab".index_of("a", 1) == 2 && ["a", "b"].index_of("b") == 1',
  '" a \\n b".split() == ["a", "b"] && "a,b,".split(",") == ["a", "b", ""] && "a=b=c".split("=", 2) == ["a", "b=c"]',
  '"a😀".split("") == ["", "a", "😀", ""]',
  '"-ff".parse_int(16) == -255 && "000".parse_int() == 0 && " 1e3\\n".parse_float() == 1000',
  '-3.abs() == 3 && 2.9.to_int() == 2 && 1.to_float() / 2 == 0.5',
  '[1, 2.0, "a", (), #{k: true}].to_string() == #"[1, 2.0, "a", (), #{"k": true}]"#',
  'if visit > 1 { false } else if visit == 1 { true } else { false }',
  '/* a /* b */ c */ true',
  `visit == 0${' || visit == 1'.repeat(LONGEST_CHAIN - 1)}`,
  `input${'?.a'.repeat(LONGEST_CHAIN - 1)} == ()`,
])('%s holds', async (condition) => {
  expect(await sandbox.condition(condition, scope)).toMatchObject({ value: { result: true } });
});

test.each([
  ['output.id', 'In `output.id`: expected true or false, but found an integer.'],
  ['if false { true }', 'found a missing value'],
  ['output.items.length > 0', 'a list has no property "length". Write "len".'],
  ['parse_int(stdout) > 0', '"Hello M=1\\n" is not an integer'],
  ['parse_int("") > 0', 'not an integer'],
  ['parse_float("") > 0', 'not a number'],
  ['parse_int("9223372036854775808") > 0', '64-bit'],
  ['2 ** 9223372036854775807 > 0', '64-bit'],
  ['1 << 9223372036854775807 > 0', 'shifted'],
  ['-9223372036854775808 / -1 > 0', '64-bit'],
  ['[1] < [2]', 'does not work on a list and a list'],
])('%s is an error', async (condition, error) => {
  expect(await sandbox.condition(condition, scope)).toEqual({ ok: false, error: expect.stringContaining(error) });
});

test('a step that wrote no output has an empty map', async () => {
  const outcome = await sandbox.condition('output == #{}', { ...scope, outputJson: '' });
  expect(outcome).toMatchObject({ value: { result: true } });
});

test.each([
  ['exit_code == 3', ['exit_code = 0']],
  ['exit_code == 0 && stdout.contains("NACK")', ['stdout.contains("NACK") = false']],
  ['exit_code in [0, 3] && args["rebase"] != "never"', ['exit_code = 0', 'args["rebase"] = "auto"']],
  ['exit_code == 1 || exit_code == 2', ['exit_code = 0']],
  ['exit_code == 0 || visit == 2', ['exit_code = 0']],
  ['!("M=1" in stdout)', ['"M=1" in stdout = true']],
  ['"c" in args["feature-branch"]', ['args["feature-branch"] = ["a", "b"]']],
  ['if visit > 1 { exit_code == 0 } else { input.ok == true }', ['visit = 1', 'input.ok = ()']],
  ['true', []],
])('%s is explained by %j', async (condition, expected) => {
  const { value } = await sandbox.condition(condition, scope);
  expect(value.values.map((entry) => `${entry.expression} = ${entry.value}`)).toEqual(expected);
});

test('explanations are few, short and safe to print', async () => {
  const condition = Array.from({ length: 20 }, (_, n) => `stdout + "${n}${'x'.repeat(200)}" == ""`).join(' || ');
  const { value } = await sandbox.condition(condition, { ...scope, stdout: '\u001b\u009b\u202e😀'.repeat(1000) });
  expect(value.values).toHaveLength(8);
  for (const entry of value.values) expect(entry.expression + entry.value).toMatch(/^\P{C}{1,180}$/u);
});
