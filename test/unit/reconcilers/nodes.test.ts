import { cpus } from 'node:os';
import { setImmediate as settled } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { advance } from '../../../src/engine/decide.ts';
import { coresOf, NodeCores } from '../../../src/reconcilers/run/scheduling/node-cores.ts';
import { pairUp, progressOfQueued } from '../../../src/reconcilers/run/scheduling/queued.ts';
import { unscheduledWait } from '../../../src/reconcilers/run/scheduling/unschedulable.ts';
import { gist, observationOf, podCreated, rendered, stateAfter } from './support.ts';

const node = (cpu, status = 'True') => ({ status: { allocatable: { cpu }, conditions: [{ type: 'Ready', status }] } });

describe("a node's cores", () => {
  test.each([
    [node('16'), 16],
    [node('1500m'), 1.5],
    [node('16', 'Unknown'), 0],
    [node(undefined), 0],
    [undefined, 0],
  ])('in %j are %d', (it, cores) => expect(coresOf(it)).toBe(cores));

  function readerOf(...answers) {
    const seen = { now: 0, changes: 0, warnings: 0 };
    const get = async () => {
      const answer = answers.shift();
      if (answer instanceof Error) throw answer;
      return answer;
    };
    const context = { client: { get }, log: { warn: () => seen.warnings++ }, now: () => seen.now };
    const cores = new NodeCores(context, () => seen.changes++);
    async function at(secs) {
      seen.now = secs * 1000;
      cores.get('n');
      await settled();
      return cores.get('n');
    }
    return { at, seen };
  }

  test('are read again only after a while, and outlast an error', async () => {
    const { at, seen } = readerOf(node('8'), new Error('away'), undefined);
    expect([await at(0), await at(29), await at(30), await at(60)]).toEqual([8, 8, 8, 0]);
    expect(seen).toMatchObject({ changes: 2, warnings: 0 });
  });

  test("are taken to be the operator's own without the right to read it, with one warning", async () => {
    const { at, seen } = readerOf(new Error('forbidden'), new Error('forbidden'));
    expect([await at(0), await at(30)]).toEqual([cpus().length, cpus().length]);
    expect(seen.warnings).toBe(1);
  });
});

describe('a Pod that no node takes', () => {
  const ELSEWHERE = "1 node(s) had untolerated taint(s), 2 node(s) didn't match PersistentVolume's node affinity.";
  const FULL = '1 Insufficient cpu, 2 node(s) had volume node affinity conflict.';

  test.each([
    [ELSEWHERE, 'VolumeUnavailable'],
    ['3 node(s) had volume node affinity conflict.', 'VolumeUnavailable'],
    ['3 node(s) had no available volume zone.', 'VolumeUnavailable'],
    ['persistentvolumeclaim "data" not found.', 'VolumeUnavailable'],
    ['persistentvolumeclaim "data" is being deleted.', 'VolumeUnavailable'],
    ['pod has unbound immediate PersistentVolumeClaims.', 'VolumeUnavailable'],
    ["3 node(s) didn't find available persistent volumes to bind.", 'VolumeUnavailable'],
    [FULL, 'Unschedulable'],
    ['1 Too many pods, 2 node(s) had volume node affinity conflict.', 'Unschedulable'],
    ['1 node(s) exceed max volume count, 2 node(s) had volume node affinity conflict.', 'Unschedulable'],
    ["1 node(s) didn't match pod affinity rules, 2 node(s) had volume node affinity conflict.", 'Unschedulable'],
    ["3 node(s) didn't match Pod's node affinity/selector.", 'Unschedulable'],
  ])('because "%s" waits as %s', (said, reason) => {
    const message = `0/3 nodes are available: ${said}`;
    expect(unscheduledWait({ message })).toEqual([reason, expect.stringContaining(message)]);
  });

  function history() {
    const state = stateAfter([rendered(), podCreated]);
    return (secs, message) => {
      const seen = observationOf({ secs, pod: { state: 'Unscheduled', message } });
      const facts = progressOfQueued(state, seen, pairUp(state, seen));
      advance(state, facts, seen.now);
      return gist(facts);
    };
  }

  test('waits for room without end, and for its volume only for the start deadline', () => {
    const at = history();
    expect(at(10, FULL)).toBe('AttemptWaiting Unschedulable');
    expect(at(9000, FULL)).toBe('');
    expect(at(9001, ELSEWHERE)).toBe('AttemptWaiting VolumeUnavailable');
    expect(at(9600, ELSEWHERE)).toBe('');
    expect(at(9601, ELSEWHERE)).toBe('AttemptEnded 125 StartFailed');
  });

  test('is not failed when its node has come back full', () => {
    const at = history();
    at(10, ELSEWHERE);
    expect(at(700, FULL)).toBe('AttemptWaiting Unschedulable');
  });
});

test('an old early Pod that has fallen silent gets the whole start deadline once its step is due', () => {
  const state = stateAfter([podCreated, { ...podCreated, type: 'PodChanged', state: 'Running' }]);
  advance(state, [rendered()], 5_000_000);
  const at = (secs) => {
    const seen = observationOf({ secs, pod: { state: 'Running' } });
    return gist(progressOfQueued(state, seen, pairUp(state, seen)));
  };
  expect([at(5001), at(5600)]).toEqual(['', 'AttemptEnded 125 StartFailed']);
});
