import { expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { stepPod } from '../../../src/pods/index.ts';
import { HAND_BACK_ENV } from '../../../src/protocol/user.ts';
import { factsOfRefusal } from '../../../src/reconcilers/run/pods/refusals.ts';
import { checkWorkflow, formatProblems } from '../../../src/validation/index.ts';
import { policyOf } from '../../../src/validation/policy.ts';

const installed = (steps = {}, rest = {}) =>
  installation.parse({
    namespace: 'system',
    image: 'sluice:1',
    steps: { allowRoot: true, allowedRuntimeClasses: ['runc'], ...steps },
    ...rest,
  });
const workflowOf = (own, rest = {}) => ({ steps: [{ name: 'a', script: 'true', ...own }], ...rest });
const podOf = (workflow, installation = installed(), role = undefined) =>
  stepPod({
    run: { name: 'ci', namespace: 'team', uid: 'uid' },
    pinned: { workflow, args: {}, directories: {}, singleNodeClaims: [] },
    step: 'a',
    role,
    name: 'pod',
    installation,
    channel: { url: 'https://10.0.0.1:8443', serverName: 'sluice', ca: 'CA', pod: 'POD' },
  }).spec;
const faults = (workflow, installation) =>
  formatProblems(checkWorkflow(workflow, policyOf(installation, 'team'), []).errors);
const root = { user: 'root' };

test("only the step's own container is root, and without a way past its network policy", () => {
  const { containers, initContainers, securityContext } = podOf(workflowOf({ ...root, image: 'debian' }));
  const { capabilities, ...rest } = containers[0].securityContext;
  expect(rest).toMatchObject({ runAsUser: 0, readOnlyRootFilesystem: false, allowPrivilegeEscalation: false });
  expect(capabilities.add.filter((name) => /ADMIN|RAW|PTRACE/.test(name))).toEqual([]);
  expect([securityContext.runAsUser, initContainers[0].securityContext.runAsUser]).toEqual([65532, undefined]);
});

test.each([
  [{}, undefined, 0],
  [{}, 'checkout', 0],
  [{}, 'inspect', undefined],
  [{}, 'diagnose', undefined],
  [{ user: 'nonroot' }, undefined, undefined],
])('under root defaults, the step %j in the role %s has the user %s', (own, role, user) => {
  const [container] = podOf(workflowOf(own, { defaults: root }), installed(), role).containers;
  expect(container.securityContext.runAsUser).toBe(user);
});

test.each([
  [root, {}, false],
  [root, { workspace: {} }, true],
  [{ ...root, cache: { key: 'k' } }, { workspace: {} }, false],
  [{}, { workspace: {} }, false],
])('the step %j of %j hands files back: %s', (own, rest, does) => {
  expect(podOf(workflowOf(own, rest)).containers[0].env.some(({ name }) => name === HAND_BACK_ENV)).toBe(does);
});

test.each([
  [workflowOf(root), installed({ allowRoot: false }), /^steps\[0\]\.user: .*steps\.allowRoot/],
  [workflowOf({}, { defaults: root }), installed({ allowRoot: false }), /^defaults\.user: [^\n]*$/],
  [workflowOf(root), installed({ runtimeClass: '' }), /only in a sandbox/],
  [workflowOf({ ...root, runtimeClass: 'runc' }), installed(), /^steps\[0\]\.user: .*"gvisor"/],
  [workflowOf({ runtimeClass: 'runc' }, { defaults: root }), installed(), /^steps\[0\]\.runtimeClass: /],
  [workflowOf(root, { defaults: { runtimeClass: 'runc' } }), installed(), /^steps\[0\]\.user: /],
  [workflowOf(root), installed({}, { fixedIds: false }), /fixedIds/],
])('%j is refused at admission, and again when its Pod is made', (workflow, installation, message) => {
  expect(faults(workflow, installation)).toMatch(message);
  let facts = [];
  try {
    podOf(workflow, installation);
  } catch (error) {
    facts = factsOfRefusal({ step: 'a', visit: 1, attempt: 1 }, error);
  }
  expect(facts).toMatchObject([{ result: { reason: 'StartFailed' } }]);
  expect(faults(workflow, installation)).toContain(facts[0].result.message);
});

test('root is admitted where it is allowed', () => {
  expect(faults(workflowOf(root), installed())).toBe('');
  expect(faults(workflowOf({ user: 'nonroot', runtimeClass: 'runc' }, { defaults: root }), installed())).toBe('');
});
