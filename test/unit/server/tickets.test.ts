import { describe, expect, test } from 'vitest';
import { signerOf } from '../../../src/identity/signer.ts';
import { PROOF_LIFE_MS } from '../../../src/identity/ticket-proof.ts';
import { holderOf } from '../../../src/identity/tickets.ts';
import { TICKET_MARK } from '../../../src/protocol/records.ts';
import { ensureTicketSecret, judgeTicket } from '../../../src/server/admission/tickets.ts';

const signer = signerOf(() => 'key');
const secret = { metadata: {}, data: { proof: 'cHJvb2Y=', guard: 'dWlk' } };
const userInfo = { username: 'ann', groups: ['dev'] };
const request = { operation: 'DELETE', dryRun: true, userInfo, oldObject: secret };
const blank = { metadata: {}, data: { proof: '', guard: 'dWlk' } };

test('a dry run that quotes the secret is refused with a ticket', () => {
  const { refusal } = judgeTicket(request, secret, 0, signer);
  expect(holderOf(refusal.replace(TICKET_MARK, ''), 0, signer)).toEqual(userInfo);
});

test.each([
  ['a real deletion', { dryRun: false }, secret],
  ['no quote', { oldObject: undefined }, secret],
  ['a wrong quote', { oldObject: { data: { proof: 'Z3Vlc3M=' } } }, secret],
  ['a blank secret', { oldObject: blank }, blank],
  ['no secret', {}, undefined],
  ['a secret that is being deleted', {}, { ...secret, metadata: { deletionTimestamp: '2030-01-01T00:00:00Z' } }],
])('%s is refused without one', (_, change, current) => {
  expect(judgeTicket({ ...request, ...change }, current, 0, signer).refusal).not.toContain(TICKET_MARK);
});

describe('the proof', () => {
  const webhook = (uid) => ({ metadata: { uid }, webhooks: [{ name: 'ticket.sluice.dev' }] });

  function cluster(data = {}) {
    const state = { secret: { metadata: {}, data }, webhook: webhook('first') };
    const client = {
      get: async ({ plural }) => (plural === 'secrets' ? state.secret : state.webhook),
      replace: async (_kind, secret) => Object.assign(state, { secret }),
    };
    return Object.assign(state, {
      /** Does the upkeep at that time, and gives what a request would then quote. */
      at: (now) => ensureTicketSecret(client, 'own', () => now).then(() => state.secret),
      takes: (oldObject) =>
        judgeTicket({ ...request, oldObject }, state.secret, 0, signer).refusal.includes(TICKET_MARK),
    });
  }

  test('is replaced when due, and a request from before that still gets its ticket', async () => {
    const { at, takes } = cluster();
    const first = await at(0);
    expect(await at(PROOF_LIFE_MS - 1)).toBe(first);
    const second = await at(PROOF_LIFE_MS);
    expect(second.data.proof).not.toBe(first.data.proof);
    expect([first, second].map(takes)).toEqual([true, true]);
    const third = await at(2 * PROOF_LIFE_MS);
    expect([first, second, third].map(takes)).toEqual([false, true, true]);
  });

  test.each([
    ['is deleted', undefined, 'second'],
    ['loses its entry', { ...webhook('first'), webhooks: [] }, 'first'],
  ])('is worth nothing while the webhook %s, nor afterwards', async (_, absent, uid) => {
    const state = cluster();
    const before = await state.at(0);
    state.webhook = absent;
    const during = await state.at(1);
    expect([before, during].map(state.takes)).toEqual([false, false]);
    state.webhook = webhook(uid);
    expect([before, during, await state.at(2)].map(state.takes)).toEqual([false, false, true]);
  });

  test('is dropped at once after a time that no operator saw', async () => {
    const state = cluster({ proof: btoa('of an earlier release') });
    const [released, first] = [state.secret, await state.at(0)];
    expect(state.takes(released)).toBe(false);
    state.webhook = webhook('second');
    const second = await state.at(1);
    expect(state.takes(first)).toBe(false);
    await state.at(3 * PROOF_LIFE_MS);
    expect(state.takes(second)).toBe(false);
  });
});
