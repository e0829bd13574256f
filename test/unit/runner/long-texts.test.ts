import { expect, test, vi } from 'vitest';
import { secretsIn } from '../../../src/runner/mask/found.ts';
import { SLICE_BYTES } from '../../../src/runner/mask/masker.ts';
import { Secrets } from '../../../src/runner/mask/secrets.ts';
import { maskText } from '../../../src/runner/mask/texts.ts';

const TOKEN = 'made-up-tökén';

// An MCP server's answer may have 16 MiB, and a search of it all at once would take more memory than its Pod has.
test.for([0, 1, 10, 15])('a long text is searched in slices, with a secret %i bytes before the end of one', (lead) => {
  const secrets = new Secrets();
  secrets.add(TOKEN);
  const find = vi.spyOn(secrets, 'find');
  const around = (middle) => `${'x'.repeat(SLICE_BYTES - lead)}${middle}${'é'.repeat(SLICE_BYTES)}`;

  expect(maskText(secrets, around(TOKEN)) === around('***')).toBe(true);
  expect(secretsIn(secrets, Buffer.from(around(TOKEN)))).toEqual([TOKEN]);
  expect(Math.max(...find.mock.calls.map(([text]) => text.length))).toBeLessThan(SLICE_BYTES + 100);
});
