import {
  type Draft,
  error,
  type Finding,
  formatPath,
  formatProblem,
  isMap,
  MOST_PROBLEMS,
  type Placed,
  type Problem,
  placed,
  quote,
  repeats,
} from '../api/problem.ts';
import { STEP_KINDS, type Step } from '../api/step.ts';
import type { Origin, StepTemplate } from '../api/step-template.ts';
import { partsOf } from '../api/uses.ts';
import type { Argument, WorkflowSpec } from '../api/workflow.ts';
import { kindsIn } from '../workflow/kinds/index.ts';
import {
  expandStep,
  type Imports,
  isFromTemplate,
  originOf,
  seesWorkflowArgument,
} from '../workflow/step-templates.ts';
import { resolveArguments } from './arguments.ts';
import { checkCall } from './calls.ts';
import * as argumentChecks from './checks/arguments.ts';
import { CHECKS } from './checks/index.ts';
import { isWhole } from './shape.ts';
import { isFaulty, type Policy, type Subject, subjectOf } from './subject.ts';
import { mendFrom } from './wording.ts';

type Spec = Draft<WorkflowSpec>;

/** A Workflow that only holds templates for others. */
export const hasOnlyTemplates = (spec: unknown): boolean =>
  isMap(spec) && 'stepTemplates' in spec && !('steps' in spec);

const inWith = ({ path, message }: Problem): Problem => ({
  path: ['with', ...path.slice(path.indexOf('arguments') + 1)],
  message: message.replace('The Workflow takes none.', 'The step template takes none.'),
});

/** Coerces a step's rendered `with`, and fills in the defaults. Paths start at the step. */
export function resolveWith(declared: Origin['arguments'], given: unknown) {
  const { errors, args } = resolveArguments({ steps: [], arguments: declared }, given);
  return { errors: errors.map(inWith), args };
}

/** The arguments that a step's fields from its template see. */
export function argumentsSeenBy(step: Draft<Step>, spec: Spec): Array<Draft<Argument> | undefined> {
  const shared = (spec.arguments ?? []).filter((argument) => seesWorkflowArgument(step, argument?.name));
  return [...(originOf(step)?.arguments ?? []), ...shared];
}

const stepAt = ({ steps }: Spec, [list, index]: Problem['path']) =>
  list === 'steps' ? steps?.[Number(index)] : undefined;

const isInTemplate = (spec: Spec, { path }: Problem) => isFromTemplate(stepAt(spec, path) ?? {}, path[2], path[3]);

/** Moves a problem with a field that a step has from its template to where that field was written. */
export function whereWritten<T extends Problem>(spec: Spec, problem: T): T {
  if (!isInTemplate(spec, problem)) return problem;
  const { uses = '' } = stepAt(spec, problem.path) ?? {};
  const inner = problem.path.slice(2);
  const own = spec.stepTemplates?.findIndex((template) => template?.name === uses) ?? -1;
  if (own >= 0) return { ...problem, path: ['stepTemplates', own, ...inner] };
  const message = `In the step template ${quote(uses)}, ${formatProblem({ path: inner, message: problem.message })}`;
  return { ...problem, path: [...problem.path.slice(0, 2), 'uses'], message };
}

/** A step whose template is not at hand could be of any kind. As faulty fields, they keep the checks from guessing. */
const ANY_KIND = Object.fromEntries(STEP_KINDS.map((kind) => [kind, undefined]));

function expandDraft(step: Draft<Step> | undefined, spec: Spec, imports?: Imports): Draft<Step> | undefined {
  if (!step || !('uses' in step)) return step;
  const { uses } = step;
  const template = uses && (imports?.get(uses)?.template ?? spec.stepTemplates?.find((it) => it?.name === uses));
  const isUsable = template && !isFaulty(template, 'arguments');
  if (isUsable) return expandStep(step as Step, template as StepTemplate);
  return kindsIn(step).length > 0 ? step : { ...ANY_KIND, ...step };
}

function* usesAreSound({ spec, steps }: Subject): Generator<Finding> {
  const names = (spec.stepTemplates ?? []).map((template) => template?.name);
  const known = !isFaulty(spec, 'stepTemplates') && names.every((name) => name !== undefined) ? names : undefined;
  for (const { value: step, path } of steps) {
    const { uses } = step;
    if ('with' in step && !('uses' in step)) {
      yield error([...path, 'with'], 'It gives a step template its arguments. Add "uses: NAME", or remove it.');
    }
    if (uses !== undefined && partsOf(uses).workflow === undefined && known && !known.includes(uses)) {
      const mend = mendFrom(uses, known) || ' Add it to "stepTemplates", or write WORKFLOW/NAME.';
      yield error([...path, 'uses'], `There is no step template ${quote(uses)}.${mend}`);
    }
    const declared = originOf(step)?.arguments;
    if (!declared || isFaulty(step, 'with') || !isWhole(declared) || !isWhole(spec.arguments ?? [])) continue;
    const call = { name: '', subgraph: { workflow: '', arguments: step.with } };
    for (const problem of checkCall(call, spec as WorkflowSpec, { steps: [], arguments: declared }).map(inWith)) {
      yield error([...path, ...problem.path], problem.message);
    }
  }
}

const keyOf = ({ path, message }: Problem) => JSON.stringify([path, message]);

function* runChecks(subject: Subject, counts: (found: Finding) => boolean): Generator<Finding> {
  for (const check of CHECKS) yield* Iterator.from(check(subject)).filter(counts).take(MOST_PROBLEMS);
}

/** The subject with other arguments. Undefined ones are like faulty ones, about which no check says anything. */
function seeing(subject: Subject, seen: Spec['arguments']): Subject {
  const names = seen?.map((argument) => argument?.name);
  const isKnown = !isFaulty(subject.spec, 'arguments') && names?.every((name) => name !== undefined);
  const argumentNames = isKnown ? (names as string[]) : undefined;
  return {
    ...subject,
    spec: { ...subject.spec, arguments: seen },
    declared: placed(seen, ['arguments']),
    argumentNames,
  };
}

/** The subject with these steps alone, so that checking them costs little. */
function only(subject: Subject, steps: Array<Placed<Draft<Step>>>): Subject {
  const spec = { ...subject.spec, edges: undefined, outputs: undefined };
  return { ...subject, spec, steps, settings: steps, tools: [], graph: undefined };
}

/** A template that no step of its Workflow uses is checked as far as that can be done without one. */
function* checkUnused(subject: Subject, { value, path }: Placed<Draft<StepTemplate>>): Generator<Finding> {
  if (isFaulty(value, 'arguments')) return;
  // Its step may have "forEach", and may say what to do.
  const step = expandStep({ name: '', uses: 'own' }, { forEach: undefined, ...value } as StepTemplate);
  const isLeftToTheStep = ({ path: [, , field] }: Problem) =>
    field === undefined ? kindsIn(value).length === 0 : !(field in value);
  const alone = only({ ...subject, stepNames: undefined }, [{ value: step, path }]);
  const counts = (it: Finding) => it.path[0] === 'stepTemplates' && !isLeftToTheStep(it);
  yield* runChecks(seeing(alone, argumentsSeenBy(step, subject.spec)), counts);
}

function* templatesAreSound(subject: Subject): Generator<Finding> {
  const templates = placed(subject.spec.stepTemplates, ['stepTemplates']);
  const users = Map.groupBy(
    subject.steps.filter(({ value }) => originOf(value)),
    ({ value }) => value.uses,
  );
  for (const { key, path, first } of repeats(templates, (template) => template.name)) {
    yield error([...path, 'name'], `${quote(key)} is also the name of ${formatPath(first)}. Rename one.`);
  }
  for (const template of templates) {
    const declared = placed(template.value.arguments, [...template.path, 'arguments']);
    for (const check of Object.values(argumentChecks)) yield* check({ ...subject, declared });
    if (!users.has(template.value.name)) yield* checkUnused(subject, template);
  }
  // Their fields see other arguments than the Workflow's. What needs no arguments is checked among all steps.
  const counts = (it: Finding) => isInTemplate(subject.spec, it);
  if (users.size > 0) yield* runChecks(seeing(subject, undefined), counts);
  for (const steps of users.values()) {
    const alone = only(subject, steps);
    const regardless = new Set(runChecks(seeing(alone, undefined), counts).map(keyOf));
    const seen = argumentsSeenBy(steps[0]?.value ?? {}, subject.spec);
    yield* runChecks(seeing(alone, seen), (it) => counts(it) && !regardless.has(keyOf(it)));
  }
}

function* checkExpanded(subject: Subject): Generator<Finding> {
  const { spec } = subject;
  const isOfAnyKind = ({ path }: Problem) =>
    path.length === 2 && kindsIn(stepAt(spec, path) ?? {}).length === STEP_KINDS.length;
  if ('steps' in spec) yield* runChecks(subject, (it) => !isOfAnyKind(it) && !isInTemplate(spec, it));
  yield* usesAreSound(subject).take(MOST_PROBLEMS);
  yield* templatesAreSound(subject).take(MOST_PROBLEMS);
}

/** Every finding of a Workflow whose steps have taken their templates, each once, and where its text was written. */
export function checkWithTemplates(draft: Spec, policy: Policy, imports?: Imports): Finding[] {
  const spec = { ...draft, ...(draft.steps && { steps: draft.steps.map((it) => expandDraft(it, draft, imports)) }) };
  const found = checkExpanded(subjectOf(spec, policy)).map((it) => whereWritten(spec, it));
  return [...new Map(found.map((it) => [keyOf(it), it])).values()];
}

export const hasTemplates = (draft: Spec): boolean =>
  'stepTemplates' in draft || (draft.steps ?? []).some((step) => step && ('uses' in step || 'with' in step));
