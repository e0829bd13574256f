import { progressOf } from '../engine/queries.ts';
import type { RunState } from '../engine/state.ts';
import { CONDITION_FALSE } from '../protocol/scope.ts';
import type { TemplateReads, TemplateScope } from '../templates/index.ts';
import { type Ports, streamOf } from './ports.ts';

/** The variable `steps`, as far as it is read. Logs are loaded only where they are asked for. */
export async function stepResults(state: RunState, ports: Ports, reads: Omit<TemplateReads, 'args'>) {
  const steps: TemplateScope['steps'] = {};
  for (const node of state.graph.nodes) {
    const { latest, commit = '' } = progressOf(state, node);
    if (!latest || (reads.steps !== 'all' && !reads.steps.has(node.name))) continue;
    const { exitCode, reason, output = '{}', input, diagnosis, passedOver } = latest.result;
    const own: TemplateScope['steps'][string] = {
      exit_code: exitCode,
      reason: passedOver ? CONDITION_FALSE : reason,
      outputJson: output,
      input: { ...input },
      diagnosis: { ...diagnosis },
      ...(node.step.checkout && { commit }),
    };
    for (const { step = node.name, stream } of reads.streams) {
      if (step === node.name) own[stream] ??= await streamOf(ports, step, latest.result, stream);
    }
    steps[node.name] = own;
  }
  return steps;
}
