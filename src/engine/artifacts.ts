import type { Step } from '../api/step.ts';
import type { Delivery, KeptArtifact } from '../protocol/artifacts.ts';
import { imposed, type Result } from '../protocol/result.ts';
import { progressOf } from './queries.ts';
import type { RunState, Task } from './state.ts';

type Input = NonNullable<Step['inputs']>[number];

function whyMissing(source: Step, result: Result | undefined, artifact: string): string {
  const orOptional = 'give the input "optional: true"';
  if (!result) return `That step has not run. To go on without it, ${orOptional}.`;
  const isForSuccess = source.artifacts?.find(({ name }) => name === artifact)?.when !== 'always';
  if (result.reason && isForSuccess)
    return `That step ended as ${result.reason}. Give the artifact "when: always", or ${orOptional}.`;
  return `That step's latest visit did not keep it. To go on without it, ${orOptional}.`;
}

/** What an input gets now. An optional one that is missing gives nothing. */
export function deliveryOf(state: RunState, { step, artifact, path, optional }: Input): Delivery | undefined {
  const node = state.graph.node(step);
  const result = progressOf(state, node).latest?.result;
  const archives = (result?.artifacts ?? [])
    .filter(({ name }) => name === artifact)
    .map(({ digest, bytes, item }) => ({ digest, bytes, ...(item !== undefined && { item }) }));
  const hadNoItems = result?.reason === '' && result.workers?.length === 0;
  if (archives.length > 0 || hadNoItems) return { step, artifact, path, archives };
  return optional ? undefined : { step, artifact, path, archives, missing: whyMissing(node.step, result, artifact) };
}

/** The end of a task that lacks an input. No Pod or retry could change that. */
export function missingInput({ inputs }: Task): Result | undefined {
  const lacking = inputs.deliveries?.find(({ missing }) => missing);
  return (
    lacking &&
    imposed('ArtifactMissing', `It needs the artifact "${lacking.artifact}" of "${lacking.step}". ${lacking.missing}`)
  );
}

/** The artifacts of a `forEach`, from its items' results. */
export function artifactsOfItems(results: ReadonlyMap<number, Result>): { artifacts?: KeptArtifact[] } {
  const artifacts = [...results]
    .sort(([one], [other]) => one - other)
    .flatMap(([item, result]) => (result.artifacts ?? []).map((artifact) => ({ ...artifact, item })));
  return artifacts.length > 0 ? { artifacts } : {};
}
