import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';

const RUN = `apiVersion: sluice.dev/v1
kind: Run
metadata: { name: one }
spec:
  workflowRef: { name: build }
  arguments:
    version: "1.10"
`;

test('the command reads standard input, goes on after a missing file and exits 1 only on errors', async () => {
  const main = fileURLToPath(new URL('../../../src/cli/main.ts', import.meta.url));
  const sluice = (...words) => execa(process.execPath, [main, 'lint', ...words], { input: RUN, reject: false });
  const [text, json] = await Promise.all([sluice(join(import.meta.dirname, 'absent'), '-'), sluice('-', '-o', 'json')]);
  expect(text.exitCode).toBe(1);
  expect(text.stdout).toMatch(
    /absent: error: Cannot read it: no such file.*\n<stdin>:5: warning: .*\n.*1 error, 1 warning/,
  );
  expect(json.exitCode).toBe(0);
  expect(JSON.parse(json.stdout).messages).toMatchObject([
    { line: 5, severity: 'warning', path: 'spec.workflowRef.name' },
  ]);
});
