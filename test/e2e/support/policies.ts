import { POLICY_SWITCH } from '../../../src/dev/policies/rules.ts';
import { kubectl } from './cluster.ts';

/** Makes the embedded cluster enforce a namespace's NetworkPolicies, or ignore them as some clusters do. */
export const setEnforcement = (namespace: string, isOn: boolean) =>
  kubectl(['annotate', '--overwrite', 'namespace', namespace, `${POLICY_SWITCH}${isOn ? '-' : '=ignored'}`]);
