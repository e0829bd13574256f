import { beforeAll, test } from 'vitest';
import { freshNamespace } from '../support/cluster.ts';
import { keepsToSettings } from '../support/harnesses.ts';

let namespace: string;
beforeAll(async () => {
  namespace = await freshNamespace();
});

test.concurrent.for([
  ['opencode#claude-opus-5-6', 'low', 64_000, 600_000],
  ['opencode#claude-haiku-4-5', undefined, 8000, 115_000],
  ['opencode#local-messages', 'low', 8000, 115_000],
  ['opencode#gpt-6.2-sol', 'high', 64_000, 600_000],
])('%s has its shell and no more, and keeps to the effort and the limits', (row) => keepsToSettings(namespace, row));
