import { isDeepStrictEqual } from 'node:util';
import { ANNOTATIONS } from '../../api/names.ts';
import { isFinished, type Run } from '../../api/run.ts';
import { judgeAnswer, openNow, type Refusal, type User } from '../../engine/answers.ts';
import { annotatedSteps, answerNote, signedAnswer } from '../../identity/notes.ts';
import type { Signer } from '../../identity/signer.ts';
import type { AdmissionResult, Submitted } from './review.ts';

type Annotations = Record<string, string>;

const OF_CREATION: string[] = [ANNOTATIONS.submitter, ANNOTATIONS.submitterSignature, ANNOTATIONS.startedBy];

const isStamp = (key: string) => OF_CREATION.includes(key) || key.startsWith(ANNOTATIONS.answerPrefix);

const only = (annotations: Annotations | undefined, keep: (key: string) => boolean): Annotations =>
  Object.fromEntries(Object.entries(annotations ?? {}).filter(([key]) => keep(key)));

/** Without the annotations that only the webhook may write. */
export const withoutStamps = (annotations?: Annotations): Annotations => only(annotations, (key) => !isStamp(key));

function specFaults(before: object, spec: unknown): string[] {
  const { cancel: wasCancelled, ...old }: Record<string, unknown> = { ...before };
  const { cancel, ...next }: Record<string, unknown> = { ...(spec as object) };
  const changed = Object.keys({ ...old, ...next }).filter((field) => !isDeepStrictEqual(old[field], next[field]));
  const faults = changed.map(
    (field) =>
      `spec.${field}: A Run's spec is immutable, except for "cancel: true". To run with other values, create a Run with another name.`,
  );
  if (wasCancelled === true && cancel !== undefined && cancel !== true) {
    faults.push(
      'spec.cancel: A cancel cannot be taken back. Write "cancel: true" or leave the field out, and create a new Run to start over.',
    );
  }
  return faults;
}

function whyNotOpen({ status }: Run, step: string): string {
  if (isFinished(status?.phase)) return `Gate "${step}" is not open: the Run has ended (${status?.phase}).`;
  const open = status?.gates ?? [];
  if (open.length === 0) return `Gate "${step}" is not open, nor is any other. Wait until status.gates lists it.`;
  return `Gate "${step}" is not open. ${openNow(open)}`;
}

/** The annotations that one step is to have, given the `value` that the user wants its gate annotation to have. */
function judgeAnnotation(
  old: Run,
  step: string,
  value: string | undefined,
  user: User,
  signer: Signer,
): { kept: Annotations } | Refusal {
  const [gateKey, noteKey] = [ANNOTATIONS.gatePrefix + step, ANNOTATIONS.answerPrefix + step];
  const unchanged = { kept: only(old.metadata.annotations, (key) => key === gateKey || key === noteKey) };
  if (value === unchanged.kept[gateKey]) return unchanged;

  const gate = old.status?.gates?.find((open) => open.step === step);
  const earlier = signedAnswer(old, step, signer);
  const pending = earlier?.visit === gate?.visit ? earlier : undefined;
  // An answer that was taken stays until it is recorded, even through `kubectl replace`.
  if (value === undefined) return pending ? unchanged : { kept: {} };
  if (!gate) return { refusal: whyNotOpen(old, step) };
  if (pending) {
    return {
      refusal: `${JSON.stringify(pending.by)} has already answered "${pending.option}" at gate "${step}". The first answer counts.`,
    };
  }
  const answer = judgeAnswer(gate, value, user);
  if ('refusal' in answer) return answer;
  return { kept: { [gateKey]: value, [noteKey]: answerNote(old.metadata.uid, step, value, answer, signer) } };
}

/** Judges an update of a Run: the spec stays, the stamps stay, and each new answer is checked and signed. */
export function judgeUpdate(old: Run, next: Submitted, user: User, signer: Signer): AdmissionResult {
  const wanted = withoutStamps(next.metadata.annotations);
  const faults = specFaults(old.spec, next.spec);
  const annotations = {
    ...wanted,
    ...only(old.metadata.annotations, (key) => OF_CREATION.includes(key)),
  };
  for (const step of annotatedSteps({ ...old.metadata.annotations, ...wanted })) {
    const key = ANNOTATIONS.gatePrefix + step;
    const judged = judgeAnnotation(old, step, wanted[key], user, signer);
    if ('refusal' in judged) faults.push(judged.refusal);
    else Object.assign(annotations, judged.kept);
  }
  if (faults.length > 0) return { refusal: faults.join('\n') };
  // Flux removes a field that kubectl set. A refusal would fail every apply of the repository from then on.
  const dropsCancel = old.spec.cancel === true && !('cancel' in (next.spec as object));
  return dropsCancel ? { annotations, staysCancelled: true } : { annotations };
}
