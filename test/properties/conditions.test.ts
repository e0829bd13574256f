import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { checkCondition } from '../../src/conditions/index.ts';
import { VARIABLES_AT } from '../../src/conditions/places.ts';
import { PRECEDENCE } from '../../src/conditions/syntax.ts';
import { METHODS } from '../../src/conditions/vocabulary.ts';
import { createSandbox } from '../../src/sandbox/index.ts';
import { scope } from '../unit/conditions/scope.ts';

const sandbox = createSandbox();
afterAll(() => sandbox.close());

const operators = Object.keys(PRECEDENCE);
const atoms = [...VARIABLES_AT.edge, ...'0 -1 3 9223372036854775807 1.5 "" "é😀" \'a\' true () [] (0..2)'.split(' ')];
const marks = '( ) [ ] { } #{ . ?. ?[ , : ! " \' ` ${ \\ #" "# /* */ // if else 0x 1e __proto__ \n'.split(' ');

test('any text gives problems with a place, or none, and never an exception', async () => {
  const piece = fc.oneof(
    fc.constantFrom(...operators, ...atoms, ...marks),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  const soup = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.property(soup, (source) => {
      for (const problem of checkCondition(source, { args: ['n'] }).problems) {
        expect(problem).toMatch(/^(The condition is empty|\P{Cc}+ at (line \d+, )?column \d+)\. \P{Cc}+[.?]$/u);
      }
    }),
    { numRuns: 4000 },
  );
});

test('any expression of the grammar parses, and ends in a value or an error of the language', async () => {
  const calls = [...METHODS].flatMap(([name, { forms }]) => forms.map((form) => [name, form.length] as const));
  const { expression } = fc.letrec<{ expression: string }>((tie) => {
    const inner = tie('expression');
    return {
      expression: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(...atoms),
        fc.tuple(inner, fc.constantFrom(...operators), inner).map((parts) => `(${parts.join(' ')})`),
        fc.tuple(inner, fc.constantFrom(...calls), inner, inner).map(([on, [name, count], ...rest]) => {
          return `${on}.${name}(${rest.slice(0, count)})`;
        }),
        fc.tuple(inner, inner).chain(([a, b]) => {
          return fc.constantFrom(`${a}?[${b}]`, `[${a}, ${b}]`, `#{k: ${a}}.k`, `\`\${${a}}\``, `(-${a})`);
        }),
      ),
    };
  });
  await fc.assert(
    fc.asyncProperty(expression, async (source) => {
      const outcome = await sandbox.condition(`type_of(${source}) != ""`, scope);
      if (outcome.ok) expect(outcome.value.result).toBe(true);
      else
        expect(outcome.error).toMatch(
          /^In `.*`: (?!a value is nested)[a-z"].*\.$|true or false is needed|^Unknown field of run /,
        );
    }),
    { numRuns: 400 },
  );
});

test('the text of a string stays text', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\'`\\${}()*/;\u2028\0é😀a') });
  await fc.assert(
    fc.asyncProperty(text, async (stdout) => {
      const literal = `"${stdout.replace(/["\\]/g, '\\$&')}"`;
      const outcome = await sandbox.condition(`#{${literal}: ${literal}}[stdout] == stdout`, { ...scope, stdout });
      expect(outcome).toMatchObject({ value: { result: true } });
    }),
    { numRuns: 100 },
  );
});
