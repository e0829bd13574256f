import type { Step } from '../api/step.ts';
import { evidenceOf } from '../engine/evidence.ts';
import type { RunState } from '../engine/state.ts';
import type { Evidence } from '../protocol/evidence.ts';
import type { Inputs } from '../protocol/inputs.ts';
import type { Render } from './renderer.ts';

/** A gate's `show` for one visit. It names blobs by their digests, so nothing that happens later can alter it. */
export async function renderEvidence(
  state: RunState,
  { gate }: Step,
  render: Render,
): Promise<Pick<Inputs, 'evidence'>> {
  const evidence: Evidence[] = [];
  for (const [index, entry] of (gate?.show ?? []).entries()) {
    const title = (await render(`gate.show[${index}].title`, entry.title)).trim();
    const text = entry.text && (await render(`gate.show[${index}].text`, entry.text));
    evidence.push(evidenceOf(state, { ...entry, title, text }));
  }
  return evidence.length > 0 ? { evidence } : {};
}
