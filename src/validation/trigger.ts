import { z } from 'zod';
import { type Findings, isMap, type Path, type Problem } from '../api/problem.ts';
import { scheduleFaults } from '../api/schedule.ts';
import { EVENT_FIELDS, type EventFields, sourcesOf, triggerSpec } from '../api/trigger.ts';
import { checkCondition } from '../conditions/index.ts';
import { checkTemplate } from '../templates/index.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import { checkRunSpec, type Policy } from './index.ts';
import { checkShape } from './shape.ts';

/** It is the value of a label on its Runs. */
const NAME_CHARS = 63;
const ONLY_BY_HAND = ['retryOf', 'debugOf', 'cancel'];

const shell = triggerSpec.extend({ run: z.record(z.string(), z.unknown()) });

/** An argument is a value, or a list or map of them. */
function templatesIn(value: unknown, path: Path): Array<{ path: Path; source: string }> {
  const parts: Array<[Path, unknown]> =
    typeof value === 'object' && value !== null
      ? Object.entries(value).map(([key, part]) => [[...path, Array.isArray(value) ? Number(key) : key], part])
      : [[path, value]];
  return parts.flatMap(([at, source]) =>
    typeof source === 'string' && isTemplate(source) ? { path: at, source } : [],
  );
}

/** The spec of the Runs, from a Trigger's spec that may be unchecked input. */
export const runOf = (spec: unknown): Record<string, unknown> | undefined =>
  isMap(spec) && isMap(spec.run) ? spec.run : undefined;

/** What was found in `run` as if it were a Run's spec, at the Trigger's paths. A template's value is not known yet. */
export function asTriggers(run: Record<string, unknown>, { errors, warnings }: Findings): Findings {
  const given = isMap(run.arguments) ? run.arguments : {};
  const isAboutResult = ({ path: [, field, name = ''], message }: Problem) =>
    field === 'arguments' && templatesIn(given[name], []).length > 0 && !message.startsWith('Unknown argument');
  const moved = (problems: Problem[]) =>
    problems
      .filter((problem) => !isAboutResult(problem))
      .map(({ path, message }) => ({ path: ['spec', 'run', ...path.slice(1)], message }));
  return { errors: moved(errors), warnings: moved(warnings) };
}

function argumentFaults(given: unknown, event: EventFields | undefined): Problem[] {
  return Object.entries(isMap(given) ? given : {})
    .flatMap(([name, value]) => templatesIn(value, ['spec', 'run', 'arguments', name]))
    .flatMap(({ path, source }) =>
      checkTemplate(source, { mode: 'value', variables: ['event'], event }).problems.map((message) => ({
        path,
        message,
      })),
    );
}

/** The faults of a Trigger's spec, apart from those that `run` would have as a Run's spec. */
export function checkTriggerAlone(spec: unknown): Problem[] {
  const { draft, errors } = checkShape(shell, spec, ['spec']);
  if (!draft) return errors;
  const add = (path: Path, message: string) => errors.push({ path: ['spec', ...path], message });
  const [source, ...others] = sourcesOf(draft);
  if (!source) add([], 'A Trigger needs one of "schedule", "webhook" and "runs". Add one.');
  for (const other of others)
    add([other], `A Trigger has one source, and this has "${source}". Make a second Trigger.`);
  for (const { path, message } of scheduleFaults(draft.schedule ?? {})) add(['schedule', ...path], message);

  const event = source && others.length === 0 ? EVENT_FIELDS[source] : undefined;
  if (draft.when !== undefined) {
    for (const message of checkCondition(draft.when, { place: 'when', event }).problems) add(['when'], message);
  }
  for (const field of ONLY_BY_HAND) {
    if (draft.run && field in draft.run) add(['run', field], 'A Trigger starts fresh Runs. Remove this.');
  }
  return [...errors, ...argumentFaults(draft.run?.arguments, event)];
}

/** Every fault of a Trigger's spec that shows without its Workflow. */
export function checkTriggerSpec(spec: unknown, policy: Policy): Findings {
  const run = runOf(spec);
  const { errors = [], warnings = [] } = run ? asTriggers(run, checkRunSpec(run, policy)) : {};
  return { errors: [...checkTriggerAlone(spec), ...errors], warnings };
}

export function checkTriggerName(name = ''): Problem[] {
  const message = `It has ${name.length} characters, and a Trigger's name may have ${NAME_CHARS}. Shorten it.`;
  return name.length > NAME_CHARS ? [{ path: ['metadata', 'name'], message }] : [];
}
