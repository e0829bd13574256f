import { expect, test } from 'vitest';
import { signerOf } from '../../../src/identity/signer.ts';
import { holderOf } from '../../../src/identity/tickets.ts';
import { TICKET_MARK } from '../../../src/protocol/records.ts';
import { judgeTicket } from '../../../src/server/admission/tickets.ts';

const signer = signerOf(() => 'key');
const secret = { metadata: {}, data: { proof: 'cHJvb2Y=' } };
const userInfo = { username: 'ann', groups: ['dev'] };
const request = { operation: 'DELETE', dryRun: true, userInfo, oldObject: secret };
const blank = { metadata: {}, data: { proof: '' } };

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
