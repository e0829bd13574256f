import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'yaml';
import { RUNS } from '../../api/kinds.ts';
import { LIMITS } from '../../api/limits.ts';
import { API_VERSION } from '../../api/names.ts';
import type { RunSpec } from '../../api/run.ts';
import type { Trigger } from '../../api/trigger.ts';
import { hasCode, messageOf } from '../../controller/errors.ts';
import { type Judgement, judgeDelivery } from '../../evaluation/delivery.ts';
import { arrivalAgain, madeUpArrival } from '../../evaluation/firing.ts';
import type { Firing } from '../../protocol/firing.ts';
import { createSandbox } from '../../sandbox/index.ts';
import { outcomeText, valueLines } from '../../views/text/deliveries.ts';
import { linesOf } from '../../views/text/format.ts';
import { outlasting } from '../cluster/errors.ts';
import { print, printJson, warn } from '../terminal.ts';
import { deliveriesCommand, holdUpOf, type Place, requireDelivery, requireTrigger } from './place.ts';

const PATIENCE_MS = 60_000;
const POLL_MS = 200;

interface Options {
  event?: string;
  delivery?: string;
  dryRun?: boolean;
}

async function readEvent(file: string): Promise<string> {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const part of file === '-' ? process.stdin : createReadStream(file)) {
    bytes += part.length;
    if (bytes > LIMITS.eventBytes)
      throw new Error(`The event takes more than the limit of ${LIMITS.eventBytes} bytes.`);
    parts.push(part);
  }
  return new TextDecoder().decode(Buffer.concat(parts));
}

/** Why admission would refuse the Run, as for an argument of the wrong type. */
async function refusalOf({ cluster, name }: Place, spec: RunSpec): Promise<string | undefined> {
  const metadata = { namespace: cluster.namespace, generateName: `${name.slice(0, 50).replace(/[.-]+$/, '')}-` };
  const run = { apiVersion: API_VERSION, kind: 'Run', metadata, spec };
  try {
    await cluster.call((client) => client.create(RUNS, run, { dryRun: true }));
  } catch (error) {
    if (hasCode(error, 400, 413, 422)) return messageOf(error);
    warn(`It is not known whether the cluster would admit this Run: ${messageOf(error)}`);
  }
  return undefined;
}

/** It is judged here, so it needs no right to create Runs and leaves no delivery. */
async function judge(place: Place, trigger: Trigger, firing: Firing): Promise<Judgement> {
  const arrival =
    'uuid' in firing
      ? madeUpArrival(trigger, firing.uuid, firing.eventJson)
      : arrivalAgain(await requireDelivery(place, firing.delivery));
  const sandbox = createSandbox();
  // A Trigger is often tried out while it is suspended.
  const judgement = await judgeDelivery({ ...trigger.spec, suspend: false }, arrival, sandbox).finally(() =>
    sandbox.close(),
  );
  const message = judgement.result === 'Run' && (await refusalOf(place, judgement.spec));
  return message ? { result: 'Failed', reason: 'RunRefused', message, values: judgement.values } : judgement;
}

async function dryRun(place: Place, trigger: Trigger, firing: Firing): Promise<void> {
  const holdUp = holdUpOf(trigger);
  if (holdUp) warn(holdUp);
  const judgement = await judge(place, trigger, firing);
  if (judgement.result !== 'Run') process.exitCode = 1;
  if (place.asJson) return printJson(judgement);
  if (judgement.result !== 'Run') return print([`No Run would start. ${outcomeText(judgement)}`]);
  const values = valueLines(judgement).map((line) => `# "when" read ${line}`);
  print(['# A Run with this spec would start.', ...values, ...linesOf(stringify(judgement.spec))]);
}

export async function fire(place: Place, { event, delivery, dryRun: isDry }: Options): Promise<void> {
  const eventJson = event === undefined ? undefined : await readEvent(event);
  const firing: Firing = delivery === undefined ? { uuid: randomUUID(), eventJson } : { delivery };
  const trigger = await requireTrigger(place);
  if (isDry) return dryRun(place, trigger, firing);
  if (delivery !== undefined) await requireDelivery(place, delivery);
  const { id, isNew } = await outlasting(() => place.records.fire(place.name, firing));
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const { eventJson: _, ...found } = await outlasting(() => requireDelivery(place, id));
    const { outcome } = found;
    if (!outcome) continue;
    if (outcome.result !== 'Started') process.exitCode = 1;
    else if (!isNew) warn('This delivery had started its Run before, so no other starts.');
    if (place.asJson) return printJson(found);
    if (outcome.result === 'Started') return print([outcome.run]);
    throw new Error(`No Run started. ${outcomeText(outcome)}`);
  }
  throw new Error(
    `The event is stored as ${id}, and still waits for its Run. Do not fire again; see: ${deliveriesCommand(place)}`,
  );
}
