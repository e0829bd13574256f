import { expect } from 'vitest';
import { LEASES } from '../../../src/api/kinds.ts';
import { LIMITS } from '../../../src/api/limits.ts';
import { ANNOTATIONS, LABELS } from '../../../src/api/names.ts';
import { answerAnnotation, chooseGate } from '../../../src/cli/answers.ts';
import { PODS } from '../../../src/controller/kinds.ts';
import { answerNote } from '../../../src/identity/notes.ts';
import { signerOf } from '../../../src/identity/signer.ts';
import { replay } from '../../../src/simulation/replay.ts';
import { eventually } from '../world.ts';

const signer = signerOf(() => 'made-up');

export const script = (name, rest = {}) => ({ name, script: 'true', ...rest });

export const stepOf = (status, name) => status.steps.find((step) => step.name === name);

export const phasesOf = (status) => Object.fromEntries(status.steps.map((step) => [step.name, step.phase]));

/** A Run of a World, as its submitter sees it. */
export function runNamed(world, name) {
  const status = () => world.run(name).status;
  const uid = () => world.run(name).metadata.uid;
  const pods = () => world.objects.all(PODS).filter(({ metadata }) => metadata.labels[LABELS.run] === name);
  const gate = (step = undefined) => eventually(() => chooseGate(world.run(name), step));
  const finished = () => world.shows(name, { finishedAt: expect.any(String) });
  return {
    name,
    status,
    pods,
    gate,
    finished,
    async succeeds() {
      const ended = await finished();
      expect(ended, ended.message).toMatchObject({ phase: 'Succeeded' });
      return ended;
    },
    /** Writes what `sluice answer` does, on the Run that has the gate, and the note that the webhook adds. */
    async answer(step, option = 'approve') {
      const open = await gate(step);
      const [[key, value]] = Object.entries(answerAnnotation(open, option));
      const own = key.slice(ANNOTATIONS.gatePrefix.length);
      world.change(open.run ?? name, ({ metadata }) => {
        const note = answerNote(metadata.uid, own, value, { option, visit: open.visit, by: 'approver' }, signer);
        metadata.annotations = { ...metadata.annotations, [key]: value, [ANNOTATIONS.answerPrefix + own]: note };
      });
      return open;
    },
    events: async (type = undefined) => (await world.events(uid())).filter((event) => !type || event.type === type),
    leavesNoPods: () => eventually(() => expect(pods()).toEqual([])),
    async replays() {
      const readStream = (worker, stream) => world.record.logs.text(uid(), worker, stream, LIMITS.streamBytes);
      const { divergence } = await replay(await world.events(uid()), { sandbox: world.sandbox, readStream });
      expect(divergence, name).toBeUndefined();
    },
  };
}

export async function startRun(world, name, workflow, rest = {}) {
  await world.submit(name, workflow, rest);
  return runNamed(world, name);
}

/** Waits until the Lease of a resource shows exactly these Runs, and returns it. */
export const leaseShows = (world, resource, holders, waiters = []) =>
  eventually(() => {
    const leases = world.objects.all(LEASES).filter(({ spec }) => spec.resource === resource);
    const runs = (parties) => parties?.map(({ run }) => run);
    expect(leases.map(({ status }) => [runs(status.holders), runs(status.waiters)])).toEqual([[holders, waiters]]);
    return leases[0];
  });
