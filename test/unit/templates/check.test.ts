import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import { checkTemplate } from '../../../src/templates/index.ts';
import { isTemplate } from '../../../src/templates/portable/tags.ts';

const known = { variables: ['args', 'run', 'from', 'steps'], args: ['base-ref', 'n'], steps: ['verify', 'run-tests'] };
const check = (source, mode = 'text') => checkTemplate(source, { mode, ...known });

test('isTemplate', () => {
  expect(['{{ a }}', '{% a %}', '{# a #}', '${#a[@]} {a} }}'].map(isTemplate)).toEqual([true, true, true, false]);
});

test.each(
  [
    ['a\n{{ arg.n }}', 'Line 2: there is no variable "arg". Did you mean "args"?'],
    ['{{ n }}', "Did you mean args['n']?"],
    ['{{ args.baseref }}', 'Did you mean "base-ref"?'],
    ['{{ args.base-ref | slugify }}', "Write args['base-ref']."],
    ['{{ steps.run-tests.stdout }}', "Write steps['run-tests']."],
    ['{{ steps.verfy.stdout }}', 'Did you mean "verify"?'],
    ['{{ steps.verify.exitCode }}', 'Did you mean "exit_code"?'],
    ['{{ run.nmae }}', 'Did you mean "name"?'],
    ['{{ 1 | slugfy }}', 'Did you mean "slugify"?'],
    ['{{ [1] | random }}', 'no filter "random"'],
    ['{{ 1 is defind }}', 'Did you mean "defined"?'],
    ["{{ 1 | replace('a') }}", 'replace(old, new, count?)'],
    ['{{ 1 | raw | trim }}', '"raw" must come last'],
    ['{% set z %}{{ nope }}{% endset %}', 'no variable "nope"'],
    ['{% for x in from %}{% endfor %}{{ x }}', 'no variable "x"'],
    ['{% set steps = 1 %}', 'cannot be given another value'],
    ['{{ args.n.toString() }}', 'function calls'],
    ['{{ r/a+/ }}', 'regular expressions'],
    ['{% include "x" %}', '"include" is not available'],
    ['{% macro m() %}{% endmacro %}', '"macro" is not available'],
    ['\ndocker inspect -f {{.Id}} x', 'Line 2: "{{.Id}}" does not parse'],
    ['{{ json .State }}', '{% raw %}'],
    ['${{ github.sha }}', '{% raw %}'],
    ['{{ args.n', 'not closed'],
    ['{% if 1 %}a', 'no {% endif %}'],
    ['{% for a in from %}a', '{% endfor %}'],
    ['{% raw %}a', 'no {% endraw %}'],
    [`{{ 1 }}${'x'.repeat(LIMITS.templateChars)}`, 'Shorten it'],
  ].map(([source, message]) => ({ source, message })),
)('$source is refused', ({ source, message }) => {
  expect(check(source).problems).toEqual([expect.stringContaining(message)]);
});

test('all faults are reported at once, and names that are not given are not checked', () => {
  const source = '{{ a }} {{ args.b }} {{ steps.c }} {{ args.n - 1 }}';
  expect(check(source).problems).toHaveLength(3);
  expect(checkTemplate(source, { mode: 'text' }).problems).toEqual([]);
});

test.each([
  ['{{ args.n }} {{ steps.verify.exit_code }}', ['n'], ['verify'], []],
  ['{{ steps.verify.stdout | length }} {{ args | tojson }}', 'all', ['verify'], ['verify.stdout']],
  ['{% set s = steps.verify %}', [], ['verify'], ['verify.stdout', 'verify.stderr']],
  ['{{ steps[from[0]].stderr }}', [], 'all', ['*.stderr']],
  ['{{ steps.verify[args.n] is defined }}', ['n'], ['verify'], ['verify.stdout', 'verify.stderr']],
  ['{% for name, step in steps %}{% endfor %}', [], 'all', ['*.stdout', '*.stderr']],
  ["{{ steps.verify is defined }} {{ 'verify' in steps }}", [], 'all', []],
])('what %s reads', (source, args, steps, streams) => {
  const { reads } = check(source);
  expect(reads.args).toEqual(args === 'all' ? args : new Set(args));
  expect(reads.steps).toEqual(steps === 'all' ? steps : new Set(steps));
  expect(reads.streams.map(({ step, stream }) => `${step ?? '*'}.${stream}`)).toEqual(streams);
});

const fill = (unit) => unit.repeat(Math.floor((LIMITS.templateChars - 100) / unit.length));

test.each(['(', '[', 'not ', '-', '1+'])('an expression of nothing but %j is refused', (unit) => {
  expect(check(`{{ ${fill(unit)}a }}`).problems).toEqual([expect.stringContaining('nested too deeply')]);
});

test.each([' ', '{% raw %}', '{% if 1 %}', '{% if 1 %}{{1}}{% endif %}', '"$(', '<<a ', 'sh ', 'sh|', 'a['])(
  'the longest script of %j gets an answer',
  (unit) => {
    expect(check(`${fill(unit)}x{{- nope }}`, 'script').problems).not.toEqual([]);
  },
);

test('any mix of template and shell syntax gets sentences, never an exception', async () => {
  const code = fc.constantFrom(
    ...'args steps n . , ( ) [ ] { } : = | - ~ is in not if else and 1 "a" none join raw r/'.split(' '),
  );
  const inside = fc.array(code, { maxLength: 6 }).map((words) => words.join(' '));
  const tag = fc.constantFrom(
    'if',
    'elif',
    'else',
    'endif',
    'for a in',
    'endfor',
    'set',
    'filter',
    'endfilter',
    'switch',
  );
  const tags = fc.oneof(
    inside.map((text) => `{{ ${text} }}`),
    fc.tuple(tag, inside).map((parts) => `{% ${parts.join(' ')} %}`),
  );
  const shell = fc.constantFrom(
    ...'\'"`\\$()\n #;|<',
    '${ ',
    '}',
    '<<E',
    '\nE\n',
    'case ',
    ' in ',
    'esac',
    '[[ ',
    '{{ 1 }}',
  );
  const parts = fc.array(fc.oneof({ weight: 8, arbitrary: shell }, tags), { maxLength: 30, size: 'max' });
  const property = fc.property(parts, (source) => {
    for (const problem of check(source.join(''), 'script').problems) expect(problem).toMatch(/^Line \d+: .*[.?]$/s);
  });
  await fc.assert(property, { numRuns: 1000 });
});
