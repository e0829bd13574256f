import { expect, test } from 'vitest';
import { adapterFor } from '../../../src/runner/agent/adapters.ts';

const text = { type: 'string' };
const closed = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const nested = (depth) => (depth === 0 ? text : closed({ a: nested(depth - 1) }));

function flagsFor(outputSchema, model = 'gpt-6.2-sol') {
  const argvOf = (harness, api) => {
    const spec = { harness, api, model, builtIns: [], outputSchema };
    return adapterFor(spec).invoke({ spec, instructions: '', home: '/h', cwd: '/w', baseUrl: 'http://b' }).argv;
  };
  const argv = [...argvOf('claude-code', 'anthropic-messages'), ...argvOf('codex', 'openai-responses')];
  return argv.flatMap((word) => /^--(json|output)-schema/.exec(word)?.[1] ?? []);
}

test.each([
  ['closed', closed({ a: { type: 'array', items: closed({ format: text }) } }), ['json', 'output']],
  ['nullable', closed({ a: { anyOf: [text, { type: 'null' }] }, b: { type: ['string', 'null'] } }), ['json', 'output']],
  ['open', { type: 'object' }, ['json']],
  ['open inside', closed({ a: { type: 'array', items: { type: 'object' } } }), ['json']],
  ['optional', { ...closed({ a: text, b: text }), required: ['a'] }, ['json']],
  ['untyped inside', closed({ a: { enum: [1] } }), ['json']],
  ['a list of anything', closed({ a: { type: 'array' } }), ['json']],
  ['a map', { type: 'object', additionalProperties: text }, ['json']],
  ['absent', undefined, []],
  ['untyped', {}, []],
  ['a choice', { type: 'object', anyOf: [closed({ a: text })] }, []],
  ['of a stated draft', { ...closed({ a: text }), $schema: 'https://json-schema.org/draft/2020-12/schema' }, []],
  ['beyond the common keywords', closed({ a: { type: 'array', prefixItems: [text] } }), []],
  ['oddly named', closed({ 'a b': text }), []],
  ['deep', nested(6), []],
])('a schema that is %s gets the flags that suit it', (_, schema, flags) => expect(flagsFor(schema)).toEqual(flags));

test("Codex asks for a strict format only of OpenAI's own models", () => {
  expect(flagsFor(closed({ a: text }), 'gpt-oss-120b')).toEqual(['json']);
});
