import { expect } from 'vitest';
import { RUNS, TRIGGERS } from '../../../src/api/kinds.ts';
import { API_VERSION, LABELS } from '../../../src/api/names.ts';
import { SECRETS } from '../../../src/controller/kinds.ts';
import { signerOf } from '../../../src/identity/signer.ts';
import { triggerStamp } from '../../../src/identity/triggers.ts';
import { eventually } from '../world.ts';

export const signer = signerOf(() => 'made-up');
export const webhook = { provider: 'github', secretKeyRef: { name: 'hooks', key: 'secret' } };

/** A Workflow that needs no Pod. */
export const instant = (rest = {}) => ({ steps: [{ name: 'pause', wait: { secs: 0 } }], ...rest });

export const HOOK_SECRET = 'made-up-hook-secret';

export const addSecret = (world, name, secret, namespace = 'team') =>
  world.objects.create(SECRETS, { metadata: { namespace, name }, data: { secret: btoa(secret) } });

/** Creates a Trigger in a World, signed as the webhook would for the user `author`. */
export async function addTrigger(world, name, spec, namespace = 'team') {
  const ref = { namespace, name };
  const metadata = { ...ref, annotations: triggerStamp(ref, spec, 'author', signer) };
  if (!world.objects.peek(SECRETS, { namespace, name: 'hooks' }))
    await addSecret(world, 'hooks', `${HOOK_SECRET}\n`, namespace);
  await world.objects.create(TRIGGERS, { apiVersion: API_VERSION, kind: 'Trigger', metadata, spec });
  const object = () => world.objects.peek(TRIGGERS, ref);
  const deliveries = async () => (await world.record.deliveries.list(namespace, name, 10_000)).reverse();
  return {
    object,
    /** Oldest first. */
    deliveries,
    runs: () => world.objects.all(RUNS).filter(({ metadata }) => metadata.labels?.[LABELS.trigger] === name),
    /** Stores a webhook's event, as another replica would. `body` is JSON text. */
    send(id, body = '{}', rest = {}) {
      const { type = 'push' } = rest;
      const eventJson = `{"type":"${type}","id":"${id}","body":${body}}`;
      return world.record.deliveries.add(object(), { id, type, eventJson, ...rest });
    },
    outcome: (id) =>
      eventually(async () => {
        const { outcome } = (await world.record.deliveries.find(namespace, name, id)) ?? {};
        expect(outcome).toBeDefined();
        return outcome;
      }),
    edit(change, annotations = {}) {
      world.objects.update(TRIGGERS, ref, (it) => {
        Object.assign(it.spec, change);
        it.metadata.generation += 1;
        Object.assign(it.metadata.annotations, triggerStamp(ref, it.spec, 'editor', signer), annotations);
      });
    },
    shows: (status) => eventually(() => expect(object().status).toMatchObject(status)),
    delete: () => world.objects.delete(TRIGGERS, ref),
  };
}
