import type { Edge } from '../engine/graph.ts';
import { readsOf } from '../engine/routing/edges.ts';
import type { Routing, RunState } from '../engine/state.ts';
import { isImposed, type Verdict } from '../protocol/events.ts';
import type { Stream } from '../protocol/runner.ts';
import { messageOf, type Ports, streamOf } from './ports.ts';

export async function evaluateEdges(
  state: RunState,
  routing: Routing,
  edges: Edge[],
  ports: Ports,
): Promise<Verdict[]> {
  const { node, visit, result, against } = routing;
  const streams: Partial<Record<Stream, string>> = {};

  async function read(edge: Edge, stream: Stream): Promise<string> {
    if (!readsOf(edge).has(stream)) return '';
    streams[stream] ??= await streamOf(ports, against ?? node.name, result, stream);
    return streams[stream];
  }

  async function evaluate(edge: Edge): Promise<Verdict> {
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
    };
    const outcome = await ports.sandbox.condition(script, scope);
    if (!outcome.ok) return { edge: edge.id, error: outcome.error };
    // `exit_code != 1` must not take a check that never ran for one that passed.
    const mayPass = outcome.value.result && isImposed(result) && !readsOf(edge).has('reason');
    const onSuccess = mayPass ? await ports.sandbox.condition(script, { ...scope, exit_code: 0 }) : undefined;
    return { edge: edge.id, ...outcome.value, ...(onSuccess?.ok && onSuccess.value.result && { trueOnSuccess: true }) };
  }

  const verdicts: Verdict[] = [];
  for (const edge of edges) {
    const verdict = await evaluate(edge).catch((error) => ({ edge: edge.id, error: messageOf(error) }));
    verdicts.push(verdict);
    if ('error' in verdict) break;
  }
  return verdicts;
}
