import { expect, test } from 'vitest';
import { observePod } from '../../../src/pods/index.ts';

const step = (state, more) => ({ containerStatuses: [{ name: 'step', image: 'app:1', state, ...more }] });
const init = (state) => ({
  initContainerStatuses: [{ name: 'install-runner', image: 'sluice:1', state }],
  ...step({ waiting: { reason: 'PodInitializing' } }),
});
const running = step({ running: {} });
const unknown = { terminated: { reason: 'ContainerStatusUnknown', exitCode: 137 } };
const naming = (text) => expect.stringContaining(text);

test.each([
  ['new', {}, { state: 'Starting', everRan: false, node: 'node' }],
  ['past its init container', init({ terminated: { exitCode: 0 } }), { state: 'Starting' }],
  ['running', running, { state: 'Running', everRan: true, oomKilled: false }],
  [
    'without its image',
    step({ waiting: { reason: 'ErrImagePull', message: 'not found' } }),
    { state: 'StartError', message: 'Image "app:1": not found', healing: 'unlikely' },
  ],
  [
    'with a malformed init image',
    init({ waiting: { reason: 'InvalidImageName' } }),
    { state: 'StartError', message: naming('sluice:1'), healing: 'never' },
  ],
  [
    'without its Secret',
    step({ waiting: { reason: 'CreateContainerConfigError', message: 'secret "keys" not found' } }),
    { state: 'StartError', message: 'secret "keys" not found' },
  ],
  [
    'out of memory',
    { phase: 'Running', ...step({ terminated: { reason: 'OOMKilled', exitCode: 137 } }) },
    { state: 'Ended', reason: 'OOMKilled', oomKilled: true, everRan: true },
  ],
  [
    'whose init container failed',
    init({ terminated: { reason: 'Error', exitCode: 1, message: 'No space left\n' } }),
    { state: 'Ended', message: naming('No space left'), everRan: false },
  ],
  [
    'that the runtime refused',
    step({ terminated: { reason: 'StartError', exitCode: 128 } }),
    { state: 'Ended', everRan: false },
  ],
  [
    'that the kubelet refused',
    { phase: 'Failed', reason: 'OutOfcpu', message: 'Pod was rejected', ...step(unknown) },
    { state: 'Ended', reason: 'OutOfcpu', message: 'Pod was rejected', everRan: false },
  ],
  [
    'evicted while running',
    { phase: 'Failed', reason: 'Evicted', ...step(unknown, { lastState: unknown }) },
    { state: 'Ended', reason: 'Evicted', everRan: true, oomKilled: false },
  ],
])('a Pod %s', (_, status, view) => expect(observePod({ spec: { nodeName: 'node' }, status })).toMatchObject(view));

test('an unscheduled Pod says why', () => {
  const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: 'Insufficient cpu' }];
  expect(observePod({ status: { conditions } })).toMatchObject({ state: 'Unscheduled', message: 'Insufficient cpu' });
});

test('a deleted Pod is terminating until its container ends', () => {
  const conditions = [{ type: 'DisruptionTarget', status: 'True', reason: 'EvictionByEvictionAPI' }];
  const view = (status) => observePod({ metadata: { deletionTimestamp: 'now' }, status });
  expect(view(running)).toMatchObject({ state: 'Terminating', reason: 'Deleted', everRan: true });
  expect(view({ ...running, conditions })).toMatchObject({ state: 'Terminating', reason: 'EvictionByEvictionAPI' });
  expect(view(step({ terminated: { exitCode: 0 } })).state).toBe('Ended');
});

const scheduled = (status, resources) =>
  observePod({ spec: { nodeName: 'node', containers: [{ name: 'step', resources }] }, status });

test.each([
  ['ErrImagePull', 'failed to resolve reference "r.example/app:1": r.example/app:1: not found', 'unlikely'],
  [
    'ImagePullBackOff',
    'Back-off pulling image "app:1": ErrImagePull: reading manifest 1: manifest unknown',
    'unlikely',
  ],
  ['ErrImagePull', 'pull access denied, repository does not exist or may require authorization', 'unlikely'],
  ['ErrImagePull', 'no match for platform in manifest: not found', 'unlikely'],
  ['ErrImagePull', 'unexpected status from HEAD request: 503 Service Unavailable', 'likely'],
  ['ErrImagePull', '429 Too Many Requests', 'likely'],
  ['ErrImagePull', 'pull QPS exceeded', 'likely'],
  ['ErrImagePull', 'dial tcp: lookup r.example: no such host', 'likely'],
  ['ImagePullBackOff', 'Back-off pulling image "app:1"', 'likely'],
  ['CreateContainerConfigError', 'failed to sync secret cache: timed out waiting for the condition', 'likely'],
  ['CreateContainerConfigError', 'secret "keys" not found', 'unlikely'],
  ['CreateContainerError', 'context deadline exceeded', 'likely'],
])('%s with "%s" is %s to heal', (reason, message, healing) => {
  expect(scheduled(step({ waiting: { reason, message } }))).toMatchObject({ state: 'StartError', healing });
});

test.each(
  ['containerStatuses', 'initContainerStatuses'].flatMap((list) =>
    [
      { terminated: { reason: 'Error', exitCode: 1 } },
      { terminated: { reason: 'OOMKilled', exitCode: 137 } },
      { waiting: { reason: 'CrashLoopBackOff' } },
    ].map((state) => [list, state]),
  ),
)('an injected container in %s that is %j does not end the step', (list, state) => {
  const status = { phase: 'Running', ...running, [list]: [{ name: 'proxy', state }, ...(running[list] ?? [])] };
  expect(scheduled(status)).toMatchObject({ state: 'Running', oomKilled: false });
});

test('an injected init container that fails the whole Pod is named', () => {
  const initContainerStatuses = [{ name: 'mesh-init', state: { terminated: { reason: 'Error', exitCode: 3 } } }];
  expect(scheduled({ phase: 'Failed', initContainerStatuses })).toMatchObject({
    state: 'Ended',
    message: 'Container "mesh-init" ended with code 3.',
  });
});

test.each([
  [128, undefined, true],
  [137, { limits: { memory: '1Gi' } }, true],
  [137, undefined, false],
  [1, { limits: { memory: '1Gi' } }, false],
])('after exit code %i with %j, memory is mentioned: %s', (exitCode, resources, isMentioned) => {
  const { message } = scheduled(step({ terminated: { reason: 'Error', exitCode } }), resources);
  expect(message.includes('memory limit')).toBe(isMentioned);
});
