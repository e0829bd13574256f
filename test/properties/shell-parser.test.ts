// Compares the place that Sluice's shell parser gives each value with the syntax tree of mvdan/sh, the parser of shfmt.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scanScript } from '../../src/templates/portable/shell-grammar.ts';
import { placeAt } from '../../src/templates/portable/shell-scan.ts';

// Loading it lifts the limit on stack traces, which would slow the other tests of this process.
const { stackTraceLimit } = Error;
const { syntax } = (await import('mvdan-sh')).default;
Error.stackTraceLimit = stackTraceLimit;

const VALUE = '\0';

const joined = (part, separator = '', minLength = 1) =>
  fc.array(part, { minLength, maxLength: 3 }).map((parts) => parts.join(separator));
/** A template literal whose holes are arbitraries. */
const text = (strings, ...parts) => fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));
const anyOf = (...pieces) => joined(fc.constantFrom(VALUE, 'a', ...pieces), '', 0);

/** Scripts without a command that evaluates its operands, so that syntax alone decides a value's place. */
function scripts(depth, isBash) {
  const inner = depth > 0 ? scripts(depth - 1, isBash) : fc.constant(`echo ${VALUE}`);
  const expansion = fc.oneof(
    text`$( ${inner}\n)`,
    fc.constantFrom('${x}', `\${x:-${VALUE}}`, '${x:-"}"}', `$((1 + (${VALUE})))`, `\`echo ${VALUE}\``),
  );
  const inDouble = fc.oneof(anyOf(' ', "'", '#', ')', '\\"', '\\\\', '\\$', '\n', '<<E'), expansion);
  const part = fc.oneof(
    fc.constantFrom(VALUE, 'a', 'a#', '\\"', "\\'", '\\ ', '\\)', 'a\\\na'),
    text`'${anyOf(' ', '"', '\\', '#', '$(', '`', ')', '\n')}'`,
    text`"${joined(inDouble)}"`,
    expansion,
    ...(isBash ? [text`$'${anyOf("\\'", '"', '\\\\')}'`] : []),
  );
  const word = joined(part);
  const simple = text`echo ${joined(word, ' ')}`;
  const line = anyOf(' ', '"', "'", '#', ')', '\\$');
  // Each depth has a delimiter of its own, so that no inner here-document ends an outer one.
  const end = fc.constant(`END${depth}`);
  const command = fc.oneof(
    simple,
    text`x=${word}`,
    text`${simple} >${word}`,
    text`${simple} | ${simple} && ${simple}`,
    text`${simple} # ${anyOf(' ', '"', "'", '$(', ')')}`,
    text`cat <<${end}\n${line}${expansion}${line}\n${end}`,
    text`cat <<-${end}\n\t${line}\n\t${end}`,
    text`cat <<'${end}'\n${line}$(${line}\n${end}`,
    text`case ${word} in ${fc.constantFrom('', '(')}${word} | b) ${inner}\n;; esac`,
    text`for x in ${word}; do ${inner}\ndone`,
    text`if ${simple}; then ${inner}\nfi`,
    text`( ${inner}\n)`,
    text`f() { ${inner}\n}`,
    ...(isBash
      ? [text`cat <<< ${word}`, text`cat <( ${inner}\n)`, text`[[ ${word} == ${word} ]]`, text`x=(${word} ${word})`]
      : []),
  );
  return joined(command, '\n');
}

const isOpaque = ({ type, node }) =>
  type === 'ParamExp' ||
  type === 'ArithmExp' ||
  (type === 'CmdSubst' && node.Backquotes) ||
  (type === 'SglQuoted' && node.Dollar);

/** `path` leads from the root to the node whose text holds a value. */
function placeOf(path) {
  if (path.some(isOpaque)) return 'refused';
  const [leaf, parent, owner] = path.toReversed();
  if (leaf.type === 'Comment') return 'comment';
  if (leaf.type === 'SglQuoted') return 'single';
  if (parent.type === 'DblQuoted') return 'double';
  if (owner.type === 'Redirect' && owner.node.Word.Pos().Offset() !== parent.node.Pos().Offset()) return 'document';
  return ['CallExpr', 'WordIter', 'ArrayElem'].includes(owner.type) ? 'words' : 'word';
}

function placesByMvdan(script, variant) {
  let count = 0;
  const numbered = script.replaceAll(VALUE, () => `V${count++}V`);
  const tree = syntax.NewParser(syntax.KeepComments(true), syntax.Variant(variant)).Parse(numbered, 'script');
  const [places, path] = [Array(count).fill('not found'), []];
  syntax.Walk(tree, (node) => {
    if (!node) return Boolean(path.pop());
    const type = syntax.NodeType(node);
    path.push({ type, node });
    const own = type === 'Comment' ? node.Text : type === 'Lit' || type === 'SglQuoted' ? node.Value : '';
    for (const [, number] of own.matchAll(/V(\d+)V/g)) places[number] = placeOf(path);
    return true;
  });
  return places;
}

function placesBySluice(script) {
  const scan = scanScript(script);
  const places = Array.from(script.matchAll(new RegExp(VALUE, 'g')), ({ index }) => placeAt(scan, index));
  return places.map((place) => (typeof place === 'string' ? place : 'refused'));
}

test.each([
  { shell: 'sh', variant: syntax.LangPOSIX },
  { shell: 'bash', variant: syntax.LangBash },
])('in a script for $shell, each value has the place that mvdan/sh gives it', async ({ shell, variant }) => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(scripts(1, shell === 'bash'), async (body) => {
      const script = `#!/bin/${shell}\n${body}\n`;
      const expected = placesByMvdan(script, variant);
      expect(placesBySluice(script)).toEqual(expected);
      for (const place of expected) seen.add(place);
    }),
    { numRuns: 200 },
  );
  expect([...seen].sort()).toEqual(['comment', 'document', 'double', 'refused', 'single', 'word', 'words']);
});
