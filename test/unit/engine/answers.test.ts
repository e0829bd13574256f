import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import { answerCommand, judgeAnswer, parseAnswer } from '../../../src/engine/answers.ts';

const SETTINGS = { numRuns: 1000 };

describe('parseAnswer', () => {
  test.each([
    ['approve', { option: 'approve', comment: '' }],
    ['REJECT@12', { option: 'REJECT', visit: 12, comment: '' }],
    ['reject: split it', { option: 'reject', comment: 'split it' }],
    [' ship-it @ 2 :a: b@3\r\n', { option: 'ship-it', visit: 2, comment: 'a: b@3' }],
    ['approve:', { option: 'approve', comment: '' }],
    ['reject: "one"\n$(two)', { option: 'reject', comment: '"one"\n$(two)' }],
  ])('reads %j', (text, expected) => expect(parseAnswer(text)).toEqual(expected));

  test.each(['', ': why', 'approve@', 'approve@x', 'approve@-1', 'approve@1.5', 'approve because', 'approve@1@2'])(
    'refuses %j and shows the form',
    (text) => expect(parseAnswer(text).refusal).toContain('"reject@2: too large"'),
  );

  test('refuses an answer past the limit', () => {
    const longest = 'approve: '.padEnd(LIMITS.answerChars, 'x');
    expect(parseAnswer(longest).option).toBe('approve');
    expect(parseAnswer(`${longest}x`).refusal).toContain(`the limit is ${LIMITS.answerChars}`);
  });

  test('no comment changes the option or the visit', async () => {
    const option = fc.stringMatching(/^[A-Za-z0-9][\w-]{0,10}$/);
    await fc.assert(
      fc.property(option, fc.nat(10_000), fc.string({ unit: 'binary' }), (option, visit, comment) => {
        expect(parseAnswer(`${option}@${visit}: ${comment}`)).toEqual({ option, visit, comment: comment.trim() });
      }),
      SETTINGS,
    );
  });

  test('any text is refused, or reads the same once written out again', async () => {
    const unit = fc.constantFrom('approve', '@', ':', ' ', '\n', '1', '0', '-', '"', 'é', '\0', '\ud800');
    await fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        const read = parseAnswer(text);
        if ('refusal' in read) return void expect(read.refusal).not.toMatch(/\p{Cc}/u);
        const visit = read.visit === undefined ? '' : `@${read.visit}`;
        expect(parseAnswer(`${read.option}${visit}: ${read.comment}`)).toEqual(read);
      }),
      SETTINGS,
    );
  });
});

describe('judgeAnswer', () => {
  const gate = { step: 'ask', visit: 2, question: '?', options: ['approve', 'reject', 'Later'], command: '' };
  const ann = { username: 'ann', groups: ['release'] };

  test("takes any letter case and gives the gate's own spelling", () => {
    expect(judgeAnswer(gate, 'LATER@2: soon', ann)).toEqual({ visit: 2, option: 'Later', comment: 'soon', by: 'ann' });
  });

  test.each([
    [{ approvers: { users: ['ann'] } }],
    [{ approvers: { users: ['bob'], groups: ['release'] } }],
    [{ excludedUser: 'bob' }],
  ])('lets ann answer with %j', (rules) => {
    expect(judgeAnswer({ ...gate, ...rules }, 'approve@2', ann).by).toBe('ann');
  });

  test.each([
    [{}, 'aprove', 'Did you mean "approve"?'],
    [{}, 'approve@1', 'is at visit 2'],
    [{}, 'approve@3', 'is at visit 2'],
    [{ approvers: { users: ['bob'], groups: ['ops'] } }, 'approve', 'the users "bob" and members of "ops"'],
    [{ approvers: { users: ['release'], groups: ['ann'] } }, 'approve', 'not an approver'],
    [{ approvers: { users: ['Ann'] } }, 'approve', 'not an approver'],
    [{ approvers: { users: [] } }, 'approve', 'from nobody'],
    [{ approvers: { users: ['ann'] }, excludedUser: 'ann' }, 'reject', 'allowSubmitter: false'],
  ])('with %j refuses %j', (rules, text, message) => {
    expect(judgeAnswer({ ...gate, ...rules }, text, ann).refusal).toContain(message);
  });
});

test('the command in status names the namespace and the visit', () => {
  expect(answerCommand({ name: 'land-42', namespace: 'team', uid: 'u' }, 'ask', 3)).toBe(
    'kubectl annotate run land-42 -n team gate.sluice.dev/ask=approve@3',
  );
});
