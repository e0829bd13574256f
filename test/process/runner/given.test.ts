import { existsSync, lstatSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { importPrefix } from '../../../src/protocol/environment.ts';
import { RUNNER_ENV } from '../../../src/protocol/runner.ts';
import { startRunner } from './operator.ts';

const mask = { read: [] };

/** A file as the kubelet gives it, and the place of its link. */
function given(content = undefined) {
  const root = mkdtempSync(join(tmpdir(), 'given-'));
  for (const folder of ['files', 'workspace']) mkdirSync(join(root, folder));
  const file = { source: join(root, 'files/0'), missing: 'No such key.', link: join(root, 'workspace/a b/.npmrc') };
  if (content !== undefined) writeFileSync(file.source, content);
  return file;
}

const outcomeOf = async (t, script, options) => (await startRunner(t, script, options)).done;

describe.concurrent('the runner', () => {
  test("gives whole Secrets and ConfigMaps their names, in order, and masks only the Secrets'", async (t) => {
    const env = {
      [`${importPrefix(0, false)}A`]: 'first value',
      [`${importPrefix(10, false)}A`]: 'last value',
      [`${importPrefix(2, false)}A`]: 'middle value',
      [`${importPrefix(1, true)}B`]: 'a secret value',
      [`${importPrefix(1, false)}C`]: 'imported',
      [`${importPrefix(1, false)}D`]: 'imported',
      [`${importPrefix(1, false)}SLUICE_X`]: 'reserved',
      [`${importPrefix(1, false)}NODE_OPTIONS`]: '--require=/missing',
      D: 'own',
      [RUNNER_ENV.secrets]: 'D',
    };
    const script = 'echo "$A|$B|$C|$D|$SLUICE_X|$NODE_OPTIONS"; env | grep -c SLUICE_RUNNER || true';
    const { out } = await outcomeOf(t, script, { env, command: { mask, env: { C: 'rendered' } } });
    expect(out).toBe('last value|***|rendered|own||--require=/missing\n0\n');
  });

  test('links a file for as long as the command runs, over the link of a lost attempt, and masks it', async (t) => {
    const file = given('token=abcdefgh\n');
    mkdirSync(join(file.link, '..'));
    symlinkSync(file.source.replace(/0$/, '7'), file.link);
    const env = { [RUNNER_ENV.secretFiles]: file.source, LINK: file.link };
    const { out, exitCode } = await outcomeOf(t, 'cat "$LINK"; exit 3', { env, command: { mask, files: [file] } });
    expect([out.trim(), exitCode]).toEqual(['***', 3]);
    expect(lstatSync(file.link, { throwIfNoEntry: false })).toBeUndefined();
  });

  test('runs nothing if a file is missing', async (t) => {
    const file = given();
    const env = { [RUNNER_ENV.secretFiles]: file.source };
    const outcome = await outcomeOf(t, 'echo ran', { env, command: { files: [file] } });
    expect(outcome).toMatchObject({ interruption: 'StartFailed', message: 'No such key.', out: '' });
    expect(existsSync(join(file.link, '..'))).toBe(false);
  });

  test('replaces no file that is there', async (t) => {
    const file = given('new');
    mkdirSync(join(file.link, '..'));
    writeFileSync(file.link, 'old');
    const outcome = await outcomeOf(t, 'echo ran', { command: { files: [file] } });
    expect(outcome).toMatchObject({ interruption: 'StartFailed', message: expect.stringContaining('exists already') });
    expect(readFileSync(file.link, 'utf8')).toBe('old');
  });
});
