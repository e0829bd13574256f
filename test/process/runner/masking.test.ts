import { describe, expect, test, vi } from 'vitest';
import { RUNNER_ENV } from '../../../src/protocol/runner.ts';
import { Transcript } from '../../../src/runner/agent/transcript.ts';
import { startRunner } from './operator.ts';

const SECRET = 'correct-horse-battery';
const env = { TOKEN: SECRET, [RUNNER_ENV.secrets]: 'TOKEN,ABSENT' };

async function masked(t, script, mask = { read: [] }) {
  const runner = await startRunner(t, script, { env, command: { mask } });
  const result = await runner.done;
  const realOf = (stream) =>
    runner.seen.chunks.flatMap((it) => (it.stream === stream ? atob(it.real ?? it.data) : [])).join('');
  return { ...result, realOf, secrets: runner.seen.chunks.flatMap((it) => it.secrets ?? []) };
}

describe.concurrent('the runner', () => {
  test('masks both streams, and sends the real text only of the one that is read', async (t) => {
    const script = 'printf correct-; sleep 0.4; echo horse-battery; echo "$TOKEN" | base64 >&2; printf corr';
    const { out, err, realOf, secrets } = await masked(t, script, { read: ['stdout'] });
    expect([out, err]).toEqual(['***\ncorr', '***\n']);
    expect([realOf('stdout'), realOf('stderr')]).toEqual([`${SECRET}\ncorr`, '***\n']);
    expect(secrets).toEqual([SECRET]);
  });

  test('masks what a template has passed on from another step', async (t) => {
    expect((await masked(t, 'echo got minted', { read: [], secrets: ['minted'] })).out).toBe('got ***\n');
  });

  test('masks what a script adds to $SLUICE_MASK from then on, in a step without Secrets too', async (t) => {
    const script = 'for n in 1 2 3; do echo "minted-$n" >>"$SLUICE_MASK"; echo "minted-$n minted-9"; done';
    const runner = await startRunner(t, script, { command: { mask: { read: [] } } });
    expect((await runner.done).out).toBe('*** minted-9\n'.repeat(3));
  });

  test('fails, and keeps nothing more, if $SLUICE_MASK cannot be read', async (t) => {
    const result = await masked(t, 'mkdir "$SLUICE_MASK"; echo minted; echo minted >"$SLUICE_EXPERIENCES"');
    expect(result).toMatchObject({
      interruption: 'InvalidOutput',
      out: '',
      message: expect.stringContaining('$SLUICE_MASK'),
    });
    expect(result.experiences).toBeUndefined();
  });

  test('masks a Secret that is there for nothing else, and that the command does not get', async (t) => {
    const hidden = { SLUICE_RUNNER_SECRET_0: SECRET, [RUNNER_ENV.secrets]: 'SLUICE_RUNNER_SECRET_0' };
    const script = `echo "+token=${SECRET} [$SLUICE_RUNNER_SECRET_0]"`;
    const runner = await startRunner(t, script, { env: hidden, command: { mask: { read: [] } } });
    expect((await runner.done).out).toBe('+token=*** []\n');
  });

  test('masks nothing with mask: false', async (t) => {
    const runner = await startRunner(t, 'echo minted >>"$SLUICE_MASK"; echo "$TOKEN" minted', { env });
    expect((await runner.done).out).toBe(`${SECRET} minted\n`);
  });

  test('masks experiences, and a message that quotes a part of a Secret', async (t) => {
    const script =
      'echo minted >>"$SLUICE_MASK"; echo use minted >"$SLUICE_EXPERIENCES"; echo "$TOKEN" >"$SLUICE_OUTPUT"';
    const { experiences, message } = await masked(t, script);
    expect(experiences).toEqual(['use ***']);
    expect(message).toMatch(/not valid JSON.*\*\*\*/);
    expect(message).not.toContain('correct');
  });

  test.for([
    ["a step's", { read: [] }, SECRET],
    ["a capsule's", { read: [], output: true }, '***'],
  ])('passes on %s output', async ([, mask, token], t) => {
    const { output } = await masked(t, 'printf \'{"token":"%s"}\' "$TOKEN" >"$SLUICE_OUTPUT"', mask);
    expect(JSON.parse(output)).toEqual({ token });
  });

  test('shows a whole line while the step goes on, though its end could begin a Secret', async (t) => {
    const runner = await startRunner(t, 'echo abc; sleep 60', { env, command: { mask: { read: [] } } });
    await vi.waitUntil(() => runner.text() === 'abc\n', { timeout: 30_000 });
    runner.stop();
    expect((await runner.done).out).toBe('abc\n');
  });

  test('stops a command whose output the operator refuses', async (t) => {
    const runner = await startRunner(t, 'echo a; sleep 60', { logRefusal: 'No room.' });
    expect(await runner.done).toMatchObject({ interruption: 'LogLimit', message: 'No room.', exitCode: 143 });
  });
});

test('a transcript is masked before it is shortened', () => {
  const lines = [];
  const transcript = new Transcript(
    (line) => lines.push(line),
    (text) => text.replace(SECRET, '***'),
  );
  transcript.add({ kind: 'tool', tool: 'Bash', detail: `${'x'.repeat(290)}${SECRET}` });
  expect(lines).toEqual([`[Bash] ${'x'.repeat(290)}***`]);
});
