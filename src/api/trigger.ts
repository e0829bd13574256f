import { z } from 'zod';
import { keyOf } from './environment.ts';
import { condition, type Metadata, objectName, observedGeneration } from './fields.ts';
import { LIMITS } from './limits.ts';
import { runSpec } from './run.ts';

export const SOURCES = ['schedule', 'webhook', 'runs'] as const;
export type Source = (typeof SOURCES)[number];

export const PROVIDERS = ['github', 'gitlab', 'gitea', 'standard', 'bearer'] as const;
export type Provider = (typeof PROVIDERS)[number];

export const RUN_EVENTS = ['Started', 'GateOpened', 'Succeeded', 'Failed', 'Cancelled'] as const;
export type RunEventType = (typeof RUN_EVENTS)[number];

export const DEFAULT_CATCH_UP_SECS = 600;

/** The fields of `event`. Each has the list of its own fields, if those are known. */
export type EventFields = Record<string, readonly string[] | undefined>;

export const EVENT_FIELDS: Record<Source, EventFields> = {
  schedule: { time: undefined },
  webhook: { type: undefined, id: undefined, actor: undefined, body: undefined, headers: undefined },
  runs: {
    type: undefined,
    run: ['name', 'namespace', 'workflow', 'parent', 'arguments', 'outputs', 'reason', 'message', 'startedAt', 'url'],
    gate: undefined,
  },
};

const schedule = z.strictObject({
  cron: z.string().min(1).max(1024).describe('Five fields, six with seconds first, or `@daily` and the like.'),
  timeZone: z.string().optional().describe('The zone whose clock `cron` reads, such as `Europe/Berlin`. Default: UTC.'),
  catchUpSecs: z
    .int()
    .min(0)
    .max(LIMITS.durationSecs)
    .optional()
    .describe(`A time that was missed by no more than this still runs. Default: ${DEFAULT_CATCH_UP_SECS}.`),
});
export type Schedule = z.infer<typeof schedule>;

const webhook = z.strictObject({
  provider: z.enum(PROVIDERS).describe('Who sends, which decides how a request proves that it has the secret.'),
  secretKeyRef: keyOf('Secret').describe('The secret that the sender has too.'),
  allowForks: z.boolean().optional().describe('Whether a pull request from a fork may start a Run. Default: false.'),
});

const runs = z.strictObject({
  workflow: objectName.optional().describe('Only Runs of this Workflow. Default: any in the namespace.'),
  events: z.array(z.enum(RUN_EVENTS)).min(1).describe('What has to happen to such a Run.'),
});

const kept = (which: string) => z.int().min(0).optional().describe(`The newest Runs that ${which}. Default: all.`);

export const triggerSpec = z.strictObject({
  schedule: schedule.optional().describe('Starts a Run at set times.'),
  webhook: webhook.optional().describe('Starts a Run for a request to `/hooks/NAMESPACE/NAME`.'),
  runs: runs.optional().describe('Starts a Run when something happens to another Run.'),
  when: z.string().optional().describe('A condition over `event`. If it is false, no Run starts.'),
  run: runSpec
    .omit({ retryOf: true, debugOf: true, cancel: true })
    .describe('The spec of the Runs. Strings in `arguments` are templates over `event`.'),
  suspend: z.boolean().optional().describe('Start nothing. What happens meanwhile is not made up for later.'),
  keep: z
    .strictObject({ succeeded: kept('succeeded'), failed: kept('failed or were cancelled') })
    .optional()
    .describe('How many finished Runs to keep. Older ones are deleted, and their records stay.'),
});
export type TriggerSpec = z.infer<typeof triggerSpec>;

const time = (description: string) => z.string().meta({ format: 'date-time', description });

export const triggerStatus = z.strictObject({
  observedGeneration,
  source: z.string().optional().describe('What it listens to, in brief.'),
  nextAt: time("The schedule's next time.").optional(),
  scheduledUntil: time("The schedule's times up to this one have been dealt with.").optional(),
  lastRun: z.string().optional().describe('The name of the latest Run that it started.'),
  lastRunAt: time('When the event for that Run arrived.').optional(),
  lastError: z
    .strictObject({
      at: time('When the event arrived.'),
      reason: z.string().describe('Why, in one word.'),
      message: z.string().describe('Why, for people.'),
    })
    .optional()
    .describe('The latest event that could not start its Run, or the latest time that was missed.'),
  lastRefusal: z
    .strictObject({ at: time('When it arrived.'), message: z.string().describe('What was wrong with it.') })
    .optional()
    .describe('A recent request to the webhook that got 401. One is noted in a minute at most.'),
  conditions: z.array(condition).optional().describe('Ready, and Reconciling or Stalled while it is not.'),
});
export type TriggerStatus = z.infer<typeof triggerStatus>;

export interface Trigger {
  apiVersion: string;
  kind: 'Trigger';
  metadata: Metadata;
  spec: TriggerSpec;
  status?: TriggerStatus;
}

/** The sources that a spec has. A valid one has exactly one. */
export const sourcesOf = (spec: object): Source[] => SOURCES.filter((source) => source in spec);
