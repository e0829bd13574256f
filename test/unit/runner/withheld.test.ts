import { expect, test } from 'vitest';
import { withoutTools } from '../../../src/runner/agent/withheld.ts';

const [kept, patch] = [{ name: 'shell' }, { name: 'apply_patch' }];

test.each([
  ['the request', (tools) => ({ input: 'Hello.', tools })],
  ['an item of the input', (tools) => ({ input: [null, { type: 'additional_tools', tools }] })],
  ['a namespace', (tools) => ({ input: [{ tools: [{ type: 'namespace', name: 'functions', tools }] }] })],
])('a tool is withheld from %s', (_, bodyWith) => {
  const body = withoutTools(Buffer.from(JSON.stringify(bodyWith([kept, patch]))), ['apply_patch']);
  expect(JSON.parse(body)).toEqual(bodyWith([kept]));
});
