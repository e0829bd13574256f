import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runScript, startRunner } from './operator.ts';

const sh = (script, cwd) =>
  execFileSync('sh', ['-ec', script], { cwd, env: { PATH: process.env.PATH }, encoding: 'utf8', stdio: 'pipe' });
const REPOSITORY = `git init -q -b main repo; cd repo
  git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m first`;

describe.concurrent('a check', () => {
  test('follows an exit code that counts as success, and fails the attempt without losing its output', async (t) => {
    const check = { script: 'echo "checked $PWD"; echo 2 > "$SLUICE_OUTPUT"; exit 4', after: [3] };
    const result = await runScript(t, 'echo work; echo 1 > "$SLUICE_OUTPUT"; exit 3', { command: { check, cwd: '/' } });
    expect(result).toMatchObject({ out: 'work\nchecked /\n', exitCode: 4, interruption: 'CheckFailed', output: '1' });
  });

  test('does not follow failed work', async (t) => {
    const result = await runScript(t, 'exit 1', { command: { check: { script: 'echo checked', after: [] } } });
    expect([result.exitCode, result.out, result.interruption]).toEqual([1, '', undefined]);
  });

  test("is under the work's watchdog", async (t) => {
    const command = { check: { script: 'sleep 60', after: [] }, timeoutSecs: 0.3 };
    expect(await runScript(t, 'true', { command })).toMatchObject({ interruption: 'TimedOut', exitCode: 143 });
  });
});

describe.concurrent('a repair', () => {
  test.for([
    ['is committed when the script passes', ['touch a', 'touch b'], 'test -e repo/b; exit 3', 3, 'Sluice $(fix)\n'],
    ['stops at the first failure', ['exit 7', 'touch b'], 'true', 7, 'a first\n'],
    ['is not committed when the script fails', ['touch a'], 'exit 2', 2, 'a first\n'],
    ['that changes nothing commits nothing', ['true'], 'true', 0, 'a first\n'],
  ])('%s', async ([, commands, script, exitCode, last], t) => {
    const prepare = (workspace) => {
      sh(REPOSITORY, workspace);
      return { repair: { commands, cwd: `${workspace}/repo`, message: '$(fix)', passes: [3] } };
    };
    const { done, workspace } = await startRunner(t, script, { prepare });
    expect(await done).toMatchObject({ exitCode });
    expect(sh('git log -1 --format="%an %s"', `${workspace}/repo`)).toBe(last);
    expect(existsSync(`${workspace}/repo/b`)).toBe(exitCode === 3);
  });
});

describe.concurrent('experiences', () => {
  test('are the lines of a file, also after a failure', async (t) => {
    const result = await runScript(t, String.raw`printf '\357\273\277one\r\n\n two' > "$SLUICE_EXPERIENCES"; exit 1`);
    expect(result).toMatchObject({ exitCode: 1, experiences: ['one', 'two'] });
  });

  test('past the limit fail the attempt, and those that fit are kept', async (t) => {
    expect(await runScript(t, 'seq 4 > "$SLUICE_EXPERIENCES"')).toMatchObject({
      interruption: 'InvalidOutput',
      message: expect.stringContaining('at most 3'),
      experiences: ['1', '2', '3'],
    });
  });
});

describe.concurrent('git', () => {
  const env = { GIT_USERNAME: 'user', GIT_PASSWORD: String.raw`p"\n$(w)` };
  const ask = (url) =>
    `echo url=${url} | GIT_TERMINAL_PROMPT=0 git credential fill 2>/dev/null | grep password= || echo no`;
  const origin = 'https://git.test/a.git';
  const capsule = (plant, url = origin) => ({
    env,
    prepare(workspace) {
      sh(`git init -q --bare origin.git; ${REPOSITORY}\n${plant}`, workspace);
      const path = `${workspace}/repo`;
      return { cwd: path, untrustedRepository: { path, origin: url.replace('WORKSPACE', workspace) } };
    },
  });

  test('answers with GIT_USERNAME and GIT_PASSWORD', async (t) => {
    expect((await runScript(t, ask(origin), { command: { env: { ...env, GIT_HOST: 'git.test' } } })).out).toBe(
      `password=${env.GIT_PASSWORD}\n`,
    );
  });

  test('in a capsule answers only for origin', async (t) => {
    const script = [origin, 'https://git.test/b.git', 'https://other.test/a.git'].map(ask).join('\n');
    expect((await runScript(t, script, capsule(''))).out).toBe(`password=${env.GIT_PASSWORD}\nno\nno\n`);
  });

  test("in a capsule pushes the checkout's commits, and takes nothing else from it", async (t) => {
    const plant = `printf '#!/bin/sh\\ntouch %s/../ran\\n' "$PWD" > .git/hooks/pre-push; chmod +x .git/hooks/pre-push
      git config core.fsmonitor "$PWD/.git/hooks/pre-push"; git config url./nowhere.insteadOf /
      echo /elsewhere > .git/objects/info/alternates
      ln -s /proc/self/environ .git/packed-refs; ln -s /proc/self .git/refs/heads/linked; mkfifo .git/refs/heads/pipe`;
    const script =
      'git status >&2; git push -q origin HEAD; cd "$GIT_DIR"; find . ! -type d ! -path "./objects/??/*" | sort';
    const { done, workspace } = await startRunner(t, script, capsule(plant, 'WORKSPACE/origin.git'));
    const { exitCode, out } = await done;
    expect(exitCode).toBe(0);
    expect(out).not.toMatch(/hooks|alternates|packed-refs|linked|pipe/);
    expect(sh('git log --format=%s main', `${workspace}/origin.git`)).toBe('first\n');
    expect(readdirSync(workspace)).toEqual(['origin.git', 'repo']);
  });

  test('in a capsule refuses a .git that is a link', async (t) => {
    const result = await runScript(t, 'true', capsule('mv .git other; ln -s other .git'));
    expect(result).toMatchObject({ interruption: 'StartFailed', message: expect.stringContaining('through a link') });
  });
});
