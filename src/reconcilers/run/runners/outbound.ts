import type { Installation } from '../../../api/installation.ts';
import { directHosts } from '../../../api/outbound.ts';
import type { RunState, Task } from '../../../engine/state.ts';
import { roleOf } from '../../../engine/tasks.ts';
import { podContentsOf } from '../../../pods/roles.ts';
import type { Outbound } from '../../../protocol/outbound.ts';

/** It travels with the command and is in no Pod's spec, so a change reaches the next step of a Run under way. */
export function outboundOf({ start }: RunState, task: Task, installation: Installation): Outbound | undefined {
  const { proxy, proxySecret, certificateAuthorities } = installation.outbound;
  if (!proxy && !certificateAuthorities) return undefined;
  const { run, pinned } = start;
  const { settings } = podContentsOf({ run, pinned, step: task.step, role: roleOf(task), installation });
  if (settings.network !== 'open') return undefined;
  return {
    ...(proxy && { proxy: { ...(!proxySecret && { url: proxy }), direct: directHosts(installation.outbound) } }),
    ...(certificateAuthorities && { authorities: certificateAuthorities }),
  };
}
