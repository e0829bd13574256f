import type { V1RuntimeClass } from '@kubernetes/client-node';
import { shellLine } from '../../options.ts';
import { fault, kubectl, ok, sentence, type Target, type Verdict, warning } from '../finding.ts';
import { hasSucceeded, lacksHandler, messageIn, type Probe, ranInGvisor } from '../probes.ts';
import { known, type Surroundings } from '../surroundings.ts';
import { judgeFailure } from './start.ts';

const HANDLER = 'runsc';

/** A class of another name and handler is another sandbox, or none, by the installer's choice. */
export const expectsGvisor = ({ settings, runtimeClass }: Surroundings): boolean =>
  /gvisor|runsc/.test(`${settings?.steps.runtimeClass} ${known(runtimeClass)?.handler}`);

function feeding(name: string, { scheduling, overhead }: Partial<V1RuntimeClass>, command: string): string {
  const head = { apiVersion: 'node.k8s.io/v1', kind: 'RuntimeClass', metadata: { name } };
  return `${shellLine(['echo', JSON.stringify({ ...head, handler: HANDLER, scheduling, overhead })])} | ${command}`;
}

/** A class's handler cannot be changed in place. */
function toRunsc(around: Surroundings, target: Target): string[] {
  const found = known(around.runtimeClass);
  if (!found || found.handler === HANDLER || !expectsGvisor(around)) return [];
  return [feeding(found.metadata?.name ?? '', found, kubectl(target, 'replace', '--force', '-f', '-'))];
}

function judgeKernel(probe: Probe, around: Surroundings, target: Target): Verdict {
  const name = around.settings?.steps.runtimeClass;
  if (ranInGvisor(probe)) return ok(`A step ran in gVisor${name ? `, under the RuntimeClass "${name}"` : ''}.`);
  if (expectsGvisor(around)) {
    return fault(
      'NotSandboxed',
      `A step under the RuntimeClass "${name}" ran outside gVisor.`,
      "The class's handler has to be the one under which the nodes' container runtime starts runsc.",
      toRunsc(around, target),
    );
  }
  return warning(
    'NotGvisor',
    `A step ran${name ? ` under the RuntimeClass "${name}"` : ''}, but not in gVisor.`,
    "Unless another sandbox is in place, steps share the node's kernel. Name a class for gVisor in the chart's steps.runtimeClass.",
  );
}

export function judgeSandbox(probe: Probe, around: Surroundings, target: Target): Verdict {
  if (hasSucceeded(probe)) return judgeKernel(probe, around, target);
  const missing = /RuntimeClass "([a-z0-9.-]+)" not found/.exec(messageIn(probe))?.[1];
  if (missing) {
    return fault(
      'RuntimeClassMissing',
      `The RuntimeClass "${missing}" does not exist.`,
      'Install runsc and its containerd shim on the nodes, and create the class.',
      [feeding(missing, {}, kubectl(target, 'create', '-f', '-'))],
    );
  }
  if (!lacksHandler(probe)) return judgeFailure(probe, 'image or steps.image');
  const commands = toRunsc(around, target);
  return fault(
    'HandlerMissing',
    `The step's node lacks the RuntimeClass's handler: ${sentence(probe.podWarning ?? '')}`,
    `Install runsc and its containerd shim on the node, under that handler.${commands.length > 0 ? ` If the nodes have it as "${HANDLER}", name that in the class.` : ''}`,
    commands,
  );
}
