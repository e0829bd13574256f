import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cache } from '../../../src/controller/cache.ts';

const object = (name, uid, version) => ({
  metadata: { namespace: 'n', name, uid: `${name}${uid}`, resourceVersion: `${version}` },
});
const byVersion = ({ metadata }) => [metadata.resourceVersion];

test('a listing reports only differences, once all of it is in place', () => {
  const changes = [];
  const cache = new Cache(byVersion, (it, previous, deleted) =>
    changes.push([it.metadata.uid, deleted ? 'deleted' : previous ? 'changed' : 'added', cache.list().length]),
  );
  cache.replace([object('same', 1, 1), object('edited', 1, 1), object('gone', 1, 1), object('reborn', 1, 1)]);
  expect(changes.splice(0).map((change) => change.slice(1))).toEqual(Array(4).fill(['added', 4]));
  cache.replace([object('same', 1, 1), object('edited', 1, 2), object('reborn', 2, 2)]);
  expect(changes).toEqual([
    ['gone1', 'deleted', 3],
    ['edited1', 'changed', 3],
    ['reborn1', 'deleted', 3],
    ['reborn2', 'added', 3],
  ]);
});

test('the index, and a copy kept from the reported changes, always agree with the cache', async () => {
  const one = fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.nat(1), fc.nat(2)).map((parts) => object(...parts));
  const listing = fc.uniqueArray(one, { selector: (it) => it.metadata.name });
  const steps = fc.array(
    fc.oneof(fc.tuple(fc.constantFrom('put', 'remove'), one), fc.tuple(fc.constant('replace'), listing)),
  );
  const property = fc.property(steps, (plan) => {
    const copy = new Map();
    const cache = new Cache(byVersion, (it, previous, deleted) =>
      deleted ? copy.delete(previous.metadata.uid) : copy.set(it.metadata.uid, it),
    );
    for (const [method, argument] of plan) cache[method](argument);
    expect(new Set(copy.values())).toEqual(new Set(cache.list()));
    for (const version of '012') {
      const expected = cache.list().filter((it) => it.metadata.resourceVersion === version);
      expect(new Set(cache.byIndex(version))).toEqual(new Set(expected));
    }
  });
  await fc.assert(property, { numRuns: 300 });
});
