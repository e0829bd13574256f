import { expect, test } from 'vitest';
import { advance } from '../../../src/engine/decide.ts';
import { likelyNext } from '../../../src/engine/lookahead.ts';
import { begin } from '../../../src/engine/state.ts';
import { poolOf } from '../../../src/engine/tasks.ts';
import { workflow } from './support.ts';

const gate = { gate: { question: '?' } };
const onA = { step: 'a', visit: 1 };
const leases = { claims: [{ resource: 'x', mode: 'exclusive' }] };
const tools = [{ name: 'push', description: '', script: 'true' }];

test.each([
  {
    name: 'no Pod whose image or Secret a step with a network could change first',
    spec: workflow(['a -> tag', 'a -> secret', 'a -> digest', 'a -> own', 'own -> far'], {
      a: { network: 'open' },
      tag: { image: 'app:next' },
      secret: { env: { KEY: { secretKeyRef: { name: 'rotated', key: 'key' } } } },
      digest: { image: `app@sha256:${'0'.repeat(64)}` },
      far: { image: 'app:next' },
      last: { image: 'app:next', alwaysRun: true },
    }),
    wants: 'digest own',
  },
  {
    name: 'any image up to the first step with a network',
    spec: workflow(['a -> b', 'b -> c'], { b: { image: 'app:1', network: 'open' }, c: { image: 'app:2' } }),
    wants: 'b',
  },
  { name: 'a chain, soonest first', spec: workflow(['a -> b', 'b -> c']), wants: 'b c' },
  {
    name: 'both sides of a choice',
    spec: workflow(['a -> b if stdout == ""', 'a -> c if stdout != ""']),
    wants: 'b c',
  },
  {
    name: "no failure's handler",
    spec: workflow(['a -> b if exit_code == 0', 'a -> c if exit_code != 0']),
    wants: 'b',
  },
  { name: 'the next visit of a loop', spec: workflow(['a -> a if visit < 3'], {}, { entry: ['a'] }), wants: 'a' },
  { name: 'a step that runs last', spec: workflow(['a -> b'], { end: { alwaysRun: true } }), wants: 'b end' },
  {
    name: 'nothing behind a gate',
    spec: workflow(['a -> b', 'b -> c'], { b: gate, end: { alwaysRun: true } }),
    wants: '',
  },
  { name: 'nothing while a gate is open', spec: workflow(['a -> b'], { a: gate }), wants: '' },
  {
    name: 'none that a cache may spare',
    spec: workflow(['a -> b', 'b -> c'], { b: { cache: { key: 'k' } } }),
    wants: 'c',
  },
  { name: 'none that opts out', spec: workflow(['a -> b'], { b: { earlyPod: false } }), wants: '' },
  {
    name: 'a checkout, then its step',
    spec: workflow(['a -> b'], { b: { checkout: { url: 'u' } } }),
    wants: 'b.checkout b',
  },
  {
    name: "an agent's capsules",
    spec: workflow([], { a: { agent: { tools: ['push'] } } }, { tools }),
    wants: 'a.tool.push',
  },
  {
    name: 'nothing with a claim for one Pod',
    spec: workflow(['a -> b']),
    pinned: { hasSinglePodClaim: true },
    wants: '',
  },
  {
    name: 'nothing after a cancel',
    spec: workflow(['a -> b']),
    later: [{ type: 'StopRequested', reason: 'Cancelled' }],
    wants: '',
  },
  {
    name: 'nothing while a lease is awaited',
    spec: workflow(['a -> b']),
    inputs: { leases },
    later: [{ type: 'LeasesAwaited', ...onA, message: '' }],
    wants: '',
  },
])('$name', ({ spec, pinned, inputs = {}, later = [], wants }) => {
  const state = begin({
    type: 'RunStarted',
    at: 0,
    run: {},
    pinned: { workflow: spec, args: {}, directories: {}, ...pinned },
  });
  for (const facts of [[], [{ type: 'InputsRendered', ...onA, inputs }], later]) advance(state, facts, 0);
  expect(likelyNext(state).map(poolOf).join(' ')).toBe(wants);
});
