export { hasSingleNodeWorkspace } from './affinity.ts';
export { mountCheckScript } from './mount-check.ts';
export { childName, ownedBy, podName, workspaceOf } from './names.ts';
export { type NetworkPolicy, networkPolicies } from './network.ts';
export { observePod, type PodView } from './observe.ts';
export { type Channel, type StepPodInput, stepPod } from './pod.ts';

export { workspaceClaim } from './workspace.ts';
