import { expect, onTestFinished, test, vi } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { tenantLookup } from '../../../src/identity/tenants.ts';

const [OLD, NEW, NEXT] = ['a', 'b', 'c'].map((digit) => `${digit.repeat(8)}-0000-0000-0000-000000000000`);
const settings = (...adoptRecords) => installation.safeParse({ namespace: 's', image: 'i', adoptRecords });
const adoption = { namespace: 'team', uid: NEW, from: [OLD, 'unmarked'] };

test.each([
  ['the namespace that it names', 'team', NEW, adoption.from],
  ['the next one of that name', 'team', NEXT, []],
  ['another name', 'lab', NEW, []],
])('what an adoption gives to %s', async (_case, name, uid, adopted) => {
  const client = { get: async () => ({ metadata: { uid, creationTimestamp: 'then' } }) };
  const tenantOf = tenantLookup(client, settings(adoption).data.adoptRecords);
  expect(await tenantOf(name)).toEqual({ uid, createdAt: 'then', adopted });
});

test.each([{ uid: undefined }, { uid: '*' }, { from: [] }, { from: ['team'] }])(
  'an adoption with %j is refused',
  (change) => {
    expect(settings({ ...adoption, ...change }).success).toBe(false);
  },
);

test('a namespace that is being deleted is not remembered, so its successor is seen at once', async () => {
  const answers = [{ metadata: { uid: OLD, deletionTimestamp: 'now' } }, undefined, { metadata: { uid: NEW } }];
  const tenantOf = tenantLookup({ get: async () => answers.shift() }, []);
  const uidOf = async () => (await tenantOf('team'))?.uid;
  expect([await uidOf(), await uidOf(), await uidOf(), await uidOf()]).toEqual([OLD, undefined, NEW, NEW]);
});

test('a namespace in use is read again before it is forgotten, once, while callers go on', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(1000);
  onTestFinished(() => clock.mockRestore());
  const get = vi.fn(() => new Promise(() => {})).mockResolvedValueOnce({ metadata: { uid: OLD } });
  const tenantOf = tenantLookup({ get }, []);
  await tenantOf('team');
  clock.mockReturnValue(2600);
  // The cache remembers the time for a millisecond.
  await new Promise((resolve) => setTimeout(resolve, 5));
  expect(await Promise.all([tenantOf('team'), tenantOf('team')])).toMatchObject([{ uid: OLD }, { uid: OLD }]);
  expect(get).toHaveBeenCalledTimes(2);
});
