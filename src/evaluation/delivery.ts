import { hash } from 'node:crypto';
import { LIMITS } from '../api/limits.ts';
import { isMap, quote } from '../api/problem.ts';
import type { RunSpec } from '../api/run.ts';
import type { Trigger, TriggerSpec } from '../api/trigger.ts';
import type { Arrival, NoRun, StartedBy } from '../protocol/deliveries.ts';
import type { ConditionScope, Sandbox } from '../sandbox/index.ts';
import type { TemplateScope } from '../templates/index.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import { EvaluationError } from './ports.ts';

export type Judgement = NoRun | { result: 'Run'; spec: RunSpec; values?: NoRun['values'] };

type Evaluator = Pick<Sandbox, 'condition' | 'render'>;

/** Events that only someone who may write to the repository can cause. */
const OF_WRITERS = ['push', 'create', 'release', 'Push Hook', 'Tag Push Hook', 'Release Hook', 'tag_push'];

const depthOf = ({ cause }: Pick<Arrival, 'cause'>) => (cause?.depth ?? 0) + 1;

/** Tells apart the groups of outsiders whose Runs must not share what they cache. */
function isolationOf({ metadata, spec }: Trigger, { type, fork, actor, cause }: Arrival): string | undefined {
  if (!spec.webhook) return cause?.isolation;
  const isForge = spec.webhook.provider !== 'standard' && spec.webhook.provider !== 'bearer';
  if (isForge && fork === undefined && OF_WRITERS.includes(type)) return undefined;
  return hash('sha256', JSON.stringify([metadata.name, type, fork === undefined ? { actor } : { fork }]));
}

/** What a Run's record says of the event that started it. */
export function originOf(trigger: Trigger, event: Arrival & Pick<StartedBy, 'key' | 'order'>): StartedBy {
  const { key, id, type, order, actor, by, cause } = event;
  const actors = [...new Set([actor, by, ...(cause?.actors ?? [])].flatMap((name) => name || []))];
  const isolation = isolationOf(trigger, event);
  return { trigger: trigger.metadata.name, key, id, type, order, actors, by, depth: depthOf(event), isolation };
}

/**
 * A template's result, as an argument. All but lists become text, which every type of argument accepts: so `12` suits
 * both an int and a str, and an integer of any length keeps its digits. Null stands for no value.
 */
function argumentFrom(json: string): unknown {
  const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };
  const value = JSON.parse(json, (_key, item, context?: { source?: string }) =>
    typeof item === 'number' ? rawJSON(context?.source ?? '') : item,
  );
  const asText = (item: unknown) => (typeof item === 'string' ? item : JSON.stringify(item));
  if (value === null) return undefined;
  return Array.isArray(value) ? value.map(asText) : asText(value);
}

async function renderArguments(given: Record<string, unknown>, eventJson: string, sandbox: Evaluator) {
  const scope = { eventJson, steps: {} } as TemplateScope;
  async function render(name: string, source: unknown): Promise<unknown> {
    if (typeof source !== 'string' || !isTemplate(source)) return source;
    const outcome = await sandbox.render(source, 'value', scope);
    if (!outcome.ok) throw new EvaluationError(`The argument ${quote(name)}: ${outcome.error}`);
    try {
      return argumentFrom(outcome.value);
    } catch (error) {
      // The sandbox's stack is deeper than this one.
      if (!(error instanceof RangeError)) throw error;
      throw new EvaluationError(
        `The argument ${quote(name)} is nested too deeply. Pass only the fields that you need.`,
      );
    }
  }
  async function inTurn(values: object, one: (key: string, value: unknown) => Promise<unknown>) {
    const entries: Array<[string, unknown]> = [];
    for (const [key, value] of Object.entries(values)) entries.push([key, await one(key, value)]);
    return entries.filter(([, value]) => value !== undefined);
  }
  const rendered = await inTurn(given, async (name, value) => {
    if (!isMap(value) && !Array.isArray(value)) return render(name, value);
    const parts = await inTurn(value, (_key, part) => render(name, part));
    return Array.isArray(value) ? parts.flatMap(([, part]) => part) : Object.fromEntries(parts);
  });
  const bytes = Buffer.byteLength(JSON.stringify(rendered));
  if (bytes <= LIMITS.argumentBytes) return Object.fromEntries(rendered);
  throw new EvaluationError(`The arguments take ${bytes} bytes, but the limit is ${LIMITS.argumentBytes}.`);
}

function objectionTo(spec: TriggerSpec, event: Pick<Arrival, 'fork' | 'cause'>): [string, string] | undefined {
  if (spec.suspend) return ['Suspended', 'The Trigger is suspended.'];
  if (event.fork !== undefined && !spec.webhook?.allowForks) {
    return ['Fork', `It comes from the fork ${quote(event.fork)}. To run strangers' code, set webhook.allowForks.`];
  }
  if (depthOf(event) <= LIMITS.triggerDepth) return undefined;
  return ['ChainTooDeep', `A chain of Runs that trigger each other ends after ${LIMITS.triggerDepth}.`];
}

/**
 * The Run that a valid Trigger starts for an event, or why there is none. It changes nothing, so a dry run can use it
 * too. It rejects only when the sandbox is at fault.
 */
export async function judgeDelivery(
  spec: TriggerSpec,
  event: Pick<Arrival, 'eventJson' | 'fork' | 'cause'>,
  sandbox: Evaluator,
): Promise<Judgement> {
  const [reason, message = ''] = objectionTo(spec, event) ?? [];
  if (reason) return { result: 'Skipped', reason, message };
  const scope = { place: 'when', eventJson: event.eventJson } as ConditionScope;
  const when = spec.when === undefined ? undefined : await sandbox.condition(spec.when, scope);
  if (when && !when.ok) return { result: 'Failed', reason: 'ConditionError', message: `when: ${when.error}` };
  const values = when?.value.values;
  if (when?.value.result === false)
    return { result: 'Skipped', reason: 'ConditionFalse', message: '"when" is false.', values };
  try {
    const args = spec.run.arguments && (await renderArguments(spec.run.arguments, event.eventJson, sandbox));
    return { result: 'Run', spec: { ...spec.run, ...(args && { arguments: args }) }, values };
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    return { result: 'Failed', reason: 'TemplateError', message: error.message, values };
  }
}
