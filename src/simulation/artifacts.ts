import type { Step } from '../api/step.ts';
import { judge } from '../engine/tasks.ts';
import type { Result } from '../protocol/result.ts';

/** Gives a result the artifacts that its step would have kept. A recorded one may truly have lacked an optional one. */
export function assumingArtifacts(step: Step | undefined, result: Result, isRecorded = false): Result {
  if (!step?.artifacts) return result;
  const [kept, hasSucceeded] = [result.artifacts ?? [], judge(step, result).reason === ''];
  const assumed = step.artifacts
    .filter(({ name, optional }) => !kept.some((it) => it.name === name) && !(isRecorded && optional))
    .filter(({ when }) => hasSucceeded || (when === 'always' && !isRecorded))
    .map(({ name }) => ({ name, digest: '', bytes: 0, files: 0 }));
  return { ...result, artifacts: [...kept, ...assumed] };
}
