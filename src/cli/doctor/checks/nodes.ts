import type { V1Node, V1RuntimeClass, V1Taint, V1Toleration } from '@kubernetes/client-node';
import { plural } from '../../../views/text/format.ts';
import { fault, kubectl, ok, skipped, type Target, type Verdict, warning } from '../finding.ts';
import { hasSucceeded, lacksHandler, type Probe, ranInGvisor } from '../probes.ts';

export const HOSTNAME = 'kubernetes.io/hostname';
const LABEL = 'sluice.dev/gvisor';
/** A large cluster does not get a Pod on every node. */
const MOST_TRIED = 10;

/** Whether a node can run the class's handler; undefined if that is not known. */
export interface NodeRuntime {
  name: string;
  hasHandler?: boolean;
}

const tolerates = (taint: V1Taint) => (given: V1Toleration) =>
  (!given.effect || given.effect === taint.effect) &&
  (!given.key || given.key === taint.key) &&
  (given.operator === 'Exists' || (given.value ?? '') === (taint.value ?? ''));

/** The nodes on which the scheduler may put a step. One that is cordoned or not ready has a taint for it. */
export function eligibleNodes(nodes: V1Node[], { scheduling }: V1RuntimeClass): V1Node[] {
  const { nodeSelector = {}, tolerations = [] } = scheduling ?? {};
  return nodes.filter(
    ({ metadata, spec }) =>
      Object.entries(nodeSelector).every(([key, value]) => metadata?.labels?.[key] === value) &&
      (spec?.taints ?? []).every((taint) => taint.effect === 'PreferNoSchedule' || tolerations.some(tolerates(taint))),
  );
}

/** Only newer container runtimes report their handlers. */
export function reportedBy({ metadata, status }: V1Node, { handler }: V1RuntimeClass): NodeRuntime {
  const handlers = status?.runtimeHandlers ?? [];
  const hasHandler = handlers.length > 0 ? handlers.some(({ name }) => name === handler) : undefined;
  return { name: metadata?.name ?? '', hasHandler };
}

export const nodesToTry = (nodes: V1Node[], runtimeClass: V1RuntimeClass): V1Node[] =>
  nodes
    .filter((node) => node.metadata?.labels?.[HOSTNAME] && reportedBy(node, runtimeClass).hasHandler === undefined)
    .slice(0, MOST_TRIED);

export function shownBy(probe: Probe, expectsGvisor: boolean): boolean | undefined {
  if (hasSucceeded(probe)) return ranInGvisor(probe) || !expectsGvisor;
  return lacksHandler(probe) ? false : undefined;
}

const named = (names: string[]) =>
  names.slice(0, MOST_TRIED).join(', ') + (names.length > MOST_TRIED ? ` and ${names.length - MOST_TRIED} more` : '');

export function judgeNodes(nodes: NodeRuntime[], runtimeClass: V1RuntimeClass, target: Target): Verdict {
  const { metadata, handler, scheduling } = runtimeClass;
  const name = metadata?.name ?? '';
  const those = (state?: boolean) => nodes.filter(({ hasHandler }) => hasHandler === state).map((node) => node.name);
  const [having, lacking, unknown] = [those(true), those(false), those(undefined)];
  const selects = Object.keys(scheduling?.nodeSelector ?? {}).length > 0;
  if (nodes.length === 0) {
    const advice = "Give the nodes with runsc the labels of the class's scheduling, and tolerate their taints there.";
    return warning('NoNodes', `No node takes Pods of the RuntimeClass "${name}" at present.`, advice);
  }
  if (lacking.length > 0) {
    const patch = JSON.stringify({ scheduling: { nodeSelector: { [LABEL]: 'true' } } });
    const commands = [
      kubectl(target, 'label', 'nodes', ...having, `${LABEL}=true`, '--overwrite'),
      ...(scheduling?.nodeSelector?.[LABEL] ? [kubectl(target, 'label', 'nodes', ...lacking, `${LABEL}-`)] : []),
      kubectl(target, 'patch', 'runtimeclass', name, '--type=merge', '-p', patch),
    ];
    return fault(
      'NodesWithoutHandler',
      `Steps can land on ${named(lacking)}, where the handler "${handler}" gives no sandbox.${selects ? '' : ` The RuntimeClass "${name}" has no scheduling to keep them away.`}`,
      `Install runsc there${having.length > 0 ? ', or keep steps on the nodes that have it' : ''}.`,
      having.length > 0 ? commands : [],
    );
  }
  if (unknown.length === 0)
    return ok(`Steps can land on ${plural(nodes.length, 'node')}, with the handler "${handler}".`);
  const message = `No step ran on ${named(unknown)}, and no handlers are reported there.`;
  if (selects) return skipped('NotTried', message);
  const advice = `If any node lacks runsc, give the RuntimeClass "${name}" a scheduling.nodeSelector.`;
  return warning('NoScheduling', message, advice);
}
