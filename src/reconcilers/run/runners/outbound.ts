import type { Installation } from '../../../api/installation.ts';
import { directHosts } from '../../../api/outbound.ts';
import type { RunState, Task } from '../../../engine/state.ts';
import { roleOf } from '../../../engine/tasks.ts';
import { podContentsOf } from '../../../pods/roles.ts';
import type { Outbound } from '../../../protocol/outbound.ts';

/** That of the Pod that the task is at, which for a checkout or a capsule is not its step's. */
export const networkOf = ({ start: { run, pinned } }: RunState, task: Task, installation: Installation) =>
  podContentsOf({ run, pinned, step: task.step, role: roleOf(task), installation }).settings.network;

/** Quick to tell, so that other Workflows pay nothing for allow-lists. */
export function hasAllowList({ start }: RunState): boolean {
  const { defaults, steps, tools = [] } = start.pinned.workflow;
  const has = (it?: { network?: unknown }) => typeof it?.network === 'object';
  return has(defaults) || steps.some(has) || tools.some(has);
}

/** It travels with the command and is in no Pod's spec, so a change reaches the next step of a Run under way. */
export function outboundOf(state: RunState, task: Task, installation: Installation): Outbound | undefined {
  const { proxy, proxySecret, certificateAuthorities } = installation.outbound;
  if (!proxy && !certificateAuthorities && !hasAllowList(state)) return undefined;
  const network = networkOf(state, task, installation);
  const trust = certificateAuthorities ? { authorities: certificateAuthorities } : undefined;
  if (typeof network === 'object') return { allow: network.allow, ...trust };
  if (network !== 'open') return undefined;
  if (!proxy) return trust;
  return { proxy: { ...(!proxySecret && { url: proxy }), direct: directHosts(installation.outbound) }, ...trust };
}
