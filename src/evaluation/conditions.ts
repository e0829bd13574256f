import { readsOf } from '../engine/routing/edges.ts';
import { runScope } from '../engine/run-scope.ts';
import type { Routing, RunState } from '../engine/state.ts';
import type { ConditionOutcome, ConditionResult } from '../protocol/events.ts';
import { isImposed } from '../protocol/result.ts';
import type { Stream } from '../protocol/runner.ts';
import type { Edge } from '../workflow/graph.ts';
import { unmasking, WITHHELD } from './masked.ts';
import { messageOf, type Ports, streamOf } from './ports.ts';

function evaluator(state: RunState, routing: Routing, ports: Ports): (edge: Edge) => Promise<ConditionResult> {
  const { node, visit, result, against } = routing;
  const streams: Partial<Record<Stream, string>> = {};

  async function read(edge: Edge, stream: Stream): Promise<string> {
    if (!readsOf(edge).has(stream)) return '';
    streams[stream] ??= await streamOf(ports, against ?? node.name, result, stream);
    return streams[stream];
  }

  async function evaluate(edge: Edge): Promise<ConditionResult> {
    const script = edge.condition?.script ?? 'true';
    const scope = {
      exit_code: result.exitCode,
      reason: result.reason,
      stdout: await read(edge, 'stdout'),
      stderr: await read(edge, 'stderr'),
      step_name: node.name,
      visit,
      args: state.start.pinned.args,
      input: { ...result.input },
      outputJson: result.output ?? '{}',
      ...(readsOf(edge).has('run') && { run: runScope(state, ports.clockStart, routing) }),
    };
    const outcome = await ports.sandbox.condition(script, scope);
    if (!outcome.ok) return { edge: edge.id, error: outcome.error };
    // `exit_code != 1` must not take a check that never ran for one that passed.
    const mayPass = outcome.value.result && isImposed(result) && !readsOf(edge).has('reason');
    const onSuccess = mayPass ? await ports.sandbox.condition(script, { ...scope, exit_code: 0 }) : undefined;
    return { edge: edge.id, ...outcome.value, ...(onSuccess?.ok && onSuccess.value.result && { trueOnSuccess: true }) };
  }

  return (edge) => evaluate(edge).catch((error) => ({ edge: edge.id, error: messageOf(error) }));
}

/** The real result, explained by what the same condition made of the masked text. */
export function told<Outcome extends ConditionOutcome>(real: Outcome, shown: ConditionOutcome): Outcome {
  return 'error' in real
    ? { ...real, error: 'error' in shown ? shown.error : WITHHELD, masked: true }
    : { ...real, values: 'values' in shown ? shown.values : [], masked: true };
}

/** Stops at the first error. Of the `recorded` results, those stand that read a masked value, which the logs lack. */
export async function evaluateEdges(
  state: RunState,
  routing: Routing,
  edges: Edge[],
  ports: Ports,
  recorded: ConditionResult[] = [],
): Promise<ConditionResult[]> {
  const { real, maskedStreams } = unmasking(ports);
  const [overReal, overShown] = [evaluator(state, routing, real), evaluator(state, routing, ports)];

  async function evaluate(edge: Edge): Promise<ConditionResult> {
    const evaluated = await overReal(edge);
    return maskedStreams.isDisjointFrom(readsOf(edge)) ? evaluated : told(evaluated, await overShown(edge));
  }

  const results: ConditionResult[] = [];
  for (const edge of edges) {
    const evaluated = recorded.find((it) => it.masked && it.edge === edge.id) ?? (await evaluate(edge));
    results.push(evaluated);
    if ('error' in evaluated) break;
  }
  return results;
}
