import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lintFiles } from '../../../src/cli/manifests/lint.ts';

const FILE = `apiVersion: sluice.dev/v1
kind: Workflow
metadata: { name: ci }
spec:
  arguments: [{ name: depth, type: int }]
  steps: [{ name: a, script: "true" }]
---
apiVersion: sluice.dev/v1
kind: Trigger
metadata: { name: nightly }
spec:
  schedule: { cron: "@daily" }
  when: event.body == 1
  run:
    workflowRef: { name: ci }
    arguments:
      depth: "{{ event.time | length }}"
      dept: "{{ event.time }}"
---
apiVersion: triggers.tekton.dev/v1beta1
kind: Trigger
metadata: { name: theirs }
`;

test("lint checks a Trigger against the Workflow beside it, and passes over Tekton's", async ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-lint-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'all.yaml'), FILE);
  expect(await lintFiles([join(folder, 'all.yaml')])).toMatchObject({
    triggers: 1,
    messages: [
      { line: 13, path: 'spec.when' },
      { line: 18, path: 'spec.run.arguments.dept', message: expect.stringContaining('Did you mean "depth"?') },
    ],
  });
});
