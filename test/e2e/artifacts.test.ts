import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { freshNamespace } from './support/cluster.ts';
import { sluice, startRun } from './support/runs.ts';

test('closed steps hand files on without a shared workspace, and the command line fetches them', async () => {
  const namespace = await freshNamespace();
  const make = `mkdir -p dist/empty; cd dist; head -c 9000000 /dev/urandom >big; sha256sum big >sum
    printf '#!/bin/sh\\necho {{ item }}\\n' >tool; chmod +x tool; ln -s tool link`;
  const use = 'for item in in/*; do (cd $item; sha256sum -c sum; test -d empty; ./link); done >report.txt; exit 3';
  const run = await startRun(namespace, 'files', {
    steps: [
      {
        name: 'make',
        forEach: { items: ['a', 'b'] },
        script: make,
        artifacts: [{ name: 'dist', path: 'dist' }],
        next: ['use'],
      },
      {
        name: 'use',
        image: 'localhost/busybox:1',
        inputs: [{ step: 'make', artifact: 'dist', path: 'in' }],
        script: use,
        artifacts: [{ name: 'report', path: '*.txt', when: 'always' }],
      },
    ],
  });
  expect(await run.finished()).toMatchObject({ steps: [{ phase: 'Succeeded' }, { phase: 'Failed', exitCode: 3 }] });

  const folder = mkdtempSync(join(tmpdir(), 'sluice-artifacts-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [listed, details] = await Promise.all([
    sluice(namespace, ['artifacts', 'files']),
    sluice(namespace, ['get', 'files']),
    sluice(namespace, ['artifacts', 'files', 'use', 'report', '--to', folder]),
    sluice(namespace, ['artifacts', 'files', 'make[1]', 'dist', '--to', join(folder, 'b')]),
  ]);
  for (const { stdout } of [listed, details]) expect(stdout).toMatch(/make\[1\] +dist +4 +8\.6 MiB\nuse +report +1 /);
  expect(readFileSync(join(folder, 'report.txt'), 'utf8')).toBe('big: OK\na\nbig: OK\nb\n');
  expect(readFileSync(join(folder, 'b/link'), 'utf8')).toContain('echo b');
  expect(readFileSync(join(folder, 'b/big'))).toHaveLength(9_000_000);
});
