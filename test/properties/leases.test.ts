import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { grant, rulesOf } from '../../src/engine/leases/index.ts';
import { Book } from '../unit/leases/ledger.ts';

const SETTINGS = { numRuns: 100 };
const RESOURCES = ['m', 'n', 'x', 'y'];
const MAX_SHARED = { m: 2, n: 1 };

const letters = fc.uniqueArray(fc.constantFrom(...'mnxyMNXY'), {
  minLength: 1,
  maxLength: 2,
  selector: (letter) => letter.toLowerCase(),
});
const action = fc.constantFrom('ask', 'ask', 'ask', 'nest', 'nest', 'nest', 'nest', 'end', 'end', 'freeze');
const histories = fc.array(fc.record({ action, letters, pick: fc.nat(99) }), { minLength: 10, maxLength: 40 });

const isInside = (inner, outer) => inner.within.includes(outer.id);
const modeOf = (entry, resource) => entry.claims.find((claim) => claim.resource === resource)?.mode;
const clash = (a, b) =>
  a.claims.some(({ resource, mode }) => modeOf(b, resource) && [mode, modeOf(b, resource)].includes('exclusive'));
const innermost = (entries) => entries.filter((outer) => !entries.some((inner) => isInside(inner, outer)));
const canEnd = (book) => innermost(book.entries).filter(({ standing }) => standing.kind !== 'waiting');
const isFrozen = (book, { claims }) => claims.some(({ resource }) => rulesOf(book.specs)(resource).frozen);

/** Plays a history, in which only holders have requests inside them and nothing ends before what is inside it. */
function played(history, check = (_book, _before) => {}, mayNest = (_outer, _letters) => true) {
  const book = new Book(Object.entries(MAX_SHARED).map(([resource, maxShared]) => ({ resource, maxShared })));
  for (const [at, { action, letters, pick }] of history.entries()) {
    const oneOf = (list) => list[pick % list.length];
    const outer = action === 'nest' && oneOf(book.that('granted').filter((holder) => mayNest(holder, letters)));
    const ending = action === 'end' && oneOf(innermost(book.entries));
    const before = book.entries;
    if (action === 'freeze') book.play(`*${oneOf(RESOURCES)}`);
    else book.play(ending ? `-${ending.id}` : `${outer ? `${outer.id}/` : ''}r${at}:${letters.join('')}`);
    check(book, before);
  }
  return book;
}

const thaw = (book) => book.play(...book.specs.filter(({ frozen }) => frozen).map(({ resource }) => `*${resource}`));
const always = (check, mayNest?) =>
  fc.assert(
    fc.property(histories, (history) => void played(history, check, mayNest)),
    SETTINGS,
  );

test('no exclusive holder is beside another, and sharers stay within maxShared', () =>
  always((book) => {
    const holders = book.that('granted');
    const beside = (a) => holders.filter((b) => a !== b && !isInside(a, b) && !isInside(b, a));
    expect(holders.filter((a) => beside(a).some((b) => clash(a, b)))).toEqual([]);
    for (const [resource, most] of Object.entries(MAX_SHARED)) {
      const sharers = holders.filter((holder) => modeOf(holder, resource) === 'shared');
      expect(innermost(sharers).length).toBeLessThanOrEqual(most);
    }
  }));

test('verdicts are final, and deciding again changes nothing', () =>
  always((book, before) => {
    const decided = before.filter(
      ({ id, standing }) => standing.kind !== 'waiting' && book.entries.some((it) => it.id === id),
    );
    expect(decided.filter((entry) => !book.ids(entry.standing.kind).includes(entry.id))).toEqual([]);
    expect(JSON.stringify(grant(book.entries, rulesOf(book.specs), 1))).toBe(JSON.stringify(book.entries));
  }));

test('a request inside no holder passes no older rival and no freeze', () =>
  always((book, before) => {
    const held = new Set(before.filter(({ standing }) => standing.kind === 'granted').map(({ id }) => id));
    for (const entry of book.that('granted').filter(({ id, within }) => !held.has(id) && within.length === 0)) {
      const older = book.entries.slice(0, book.entries.indexOf(entry));
      const passed = older.filter((it) => it.standing.kind === 'waiting' && !isFrozen(book, it) && clash(it, entry));
      expect([passed, isFrozen(book, entry)]).toEqual([[], false]);
    }
  }));

test('no deadlock is left standing: when holders end, everyone is served', () =>
  fc.assert(
    fc.property(histories, (history) => {
      const book = thaw(played(history));
      while (canEnd(book).length > 0) book.play(`-${canEnd(book)[0].id}`);
      expect(book.entries).toEqual([]);
    }),
    SETTINGS,
  ));

test('nobody is failed where nested requests follow one order of resources', () =>
  always(
    (book) => expect(book.ids('deadlock')).toEqual([]),
    (outer, letters) => outer.claims.every(({ resource }) => letters.every((it) => it.toLowerCase() > resource)),
  ));

test('nobody starves under a stream of newcomers', () =>
  fc.assert(
    fc.property(histories, fc.array(letters, { minLength: 1, maxLength: 3 }), (history, stream) => {
      const book = thaw(played(history));
      const waiters = book.ids('waiting');
      const stillWaiting = () => book.ids('waiting').filter((id) => waiters.includes(id));
      const turns = 3 * book.entries.length;
      for (let turn = 0; turn < turns && stillWaiting().length > 0; turn++) {
        book.play(`new${turn}:${stream[turn % stream.length].join('')}`);
        book.play(`-${canEnd(book)[0].id}`);
      }
      expect(stillWaiting()).toEqual([]);
    }),
    SETTINGS,
  ));
