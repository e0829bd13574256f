import type { Step } from '../api/step.ts';
import { deliveryOf } from '../engine/artifacts.ts';
import type { RunState } from '../engine/state.ts';
import type { Inputs } from '../protocol/inputs.ts';
import { EvaluationError } from './ports.ts';
import type { Render } from './renderer.ts';

async function withPaths<T extends { path: string }>(render: Render, field: string, entries: T[]): Promise<T[]> {
  const rendered: T[] = [];
  for (const [index, entry] of entries.entries()) {
    const place = `${field}[${index}].path`;
    const path = await render(place, entry.path);
    if (path.trim() === '') throw new EvaluationError(`${place}: it is empty. For the whole workspace, write ".".`);
    if (path.includes('\0')) throw new EvaluationError(`${place}: a path cannot hold a NUL character.`);
    rendered.push({ ...entry, path });
  }
  return rendered;
}

/** A step's artifacts and inputs for one visit. The inputs' digests thereby join the keys of `cache` and of a retry. */
export async function renderArtifacts(
  state: RunState,
  { artifacts, inputs }: Step,
  render: Render,
): Promise<Pick<Inputs, 'artifacts' | 'deliveries'>> {
  const wanted = inputs && (await withPaths(render, 'inputs', inputs));
  return {
    ...(artifacts && { artifacts: await withPaths(render, 'artifacts', artifacts) }),
    ...(wanted && { deliveries: wanted.flatMap((input) => deliveryOf(state, input) ?? []) }),
  };
}
