import { hash } from 'node:crypto';
import { ANNOTATIONS } from '../api/names.ts';
import { isMap } from '../api/problem.ts';
import type { Run } from '../api/run.ts';
import type { Trigger } from '../api/trigger.ts';
import type { StartedBy } from '../protocol/deliveries.ts';
import type { Signer } from './signer.ts';
import { type NewRun, signedName, signedNames } from './submitter.ts';

const OF_TRIGGER = 'trigger-submitter';
const OF_RUN = 'started-by';

/** The API server keeps neither the order of keys nor every null. */
const canonical = (_key: string, value: unknown) =>
  isMap(value)
    ? Object.fromEntries(
        Object.entries(value)
          .filter(([, item]) => item !== null)
          .sort(([one], [other]) => (one < other ? -1 : 1)),
      )
    : value;

const digestOf = (spec: unknown) => hash('sha256', JSON.stringify(spec ?? {}, canonical));

/** The annotations that name who gave a Trigger its spec. They hold for that spec only. */
export const triggerStamp = (trigger: NewRun, spec: unknown, user: string, signer: Signer): Record<string, string> => ({
  [ANNOTATIONS.submitter]: user,
  [ANNOTATIONS.submitterSignature]: signer.sign(
    OF_TRIGGER,
    trigger.namespace,
    signedName(trigger),
    user,
    digestOf(spec),
  ),
});

/** Who last changed the Trigger's spec, or undefined if the webhook did not sign that. */
export function triggerSubmitterOf({ metadata, spec }: Trigger, signer: Signer): string | undefined {
  const { [ANNOTATIONS.submitter]: user, [ANNOTATIONS.submitterSignature]: signature } = metadata.annotations ?? {};
  if (user === undefined || signature === undefined) return undefined;
  const digest = digestOf(spec);
  const isSigned = (name: string) => signer.verify(signature, OF_TRIGGER, metadata.namespace, name, user, digest);
  return signedNames(metadata.name).some(isSigned) ? user : undefined;
}

/** The annotation that tells the Run reconciler what started a Run: `SIGNATURE JSON`. */
export function startedByStamp(run: { namespace: string; name: string }, startedBy: StartedBy, signer: Signer) {
  // The API server would replace half a surrogate pair, but JSON has escaped it.
  const json = JSON.stringify(startedBy);
  return { [ANNOTATIONS.startedBy]: `${signer.sign(OF_RUN, run.namespace, run.name, json)} ${json}` };
}

/** What started the Run, if the operator created it for a Trigger. */
export function startedByOf({ metadata }: Pick<Run, 'metadata'>, signer: Signer): StartedBy | undefined {
  const [, signature, json] = /^(\S+) (.*)$/s.exec(metadata.annotations?.[ANNOTATIONS.startedBy] ?? '') ?? [];
  const isSigned = signature && json && signer.verify(signature, OF_RUN, metadata.namespace, metadata.name, json);
  return isSigned ? JSON.parse(json) : undefined;
}
