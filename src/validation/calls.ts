import { isMap, listOf, type Problem, quote } from '../api/problem.ts';
import type { Step } from '../api/step.ts';
import type { Argument, WorkflowSpec } from '../api/workflow.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import { resolveArguments } from './arguments.ts';
import { formOf, leavesOf, outputsReadBy } from './forms.ts';
import { placesOf } from './places.ts';
import { subjectOf } from './subject.ts';
import { acceptWritten } from './values.ts';
import { mendFrom } from './wording.ts';

type Type = NonNullable<Argument['type']>;

/** For each type, those whose values it takes. A str meets an enum's values only when it is rendered. */
const TAKES: Record<Type, Type[]> = {
  str: ['str', 'enum', 'directory'],
  int: ['int'],
  bool: ['bool'],
  list: ['list', 'str', 'enum'],
  enum: ['enum', 'str'],
  directory: ['directory'],
};

const CONVERSIONS: Record<string, string> = {
  'str int': 'Add "| int".',
  'int str': 'Add "| string".',
  'bool str': 'Add "| string".',
  'list str': 'Add "| join(\' \')".',
  'str directory': 'If it names a claim, write it under "claim".',
};

function passingFault(from: Argument, to: Argument): string | undefined {
  const [given, wanted] = [from.type ?? 'str', to.type ?? 'str'];
  const name = quote(from.name);
  if (given === 'enum' && wanted !== 'directory') {
    const refused = (from.values ?? []).filter((value) => 'error' in acceptWritten(to, value));
    const takes = to.values ? `one of ${listOf(to.values)}` : `a value of type ${wanted}`;
    return refused.length > 0 ? `Expected ${takes}, but ${name} may be ${listOf(refused)}.` : undefined;
  }
  if (!TAKES[wanted].includes(given)) {
    const mend = CONVERSIONS[`${given} ${wanted}`] ?? 'Give both the same type.';
    return `Expected a value of type ${wanted}, but ${name} has type ${given}. ${mend}`;
  }
  if (to.mount?.access !== 'rw' || from.mount?.access === 'rw') return undefined;
  return `The subgraph writes to it, but ${name} is read-only here. Declare it with "mount: { access: rw }".`;
}

const isComputed = (value: unknown) =>
  leavesOf(value, []).some((leaf) => typeof leaf.value === 'string' && isTemplate(leaf.value));

/** The fault of a value with templates in it, as far as one shows before they are rendered. */
function computedFault(value: unknown, to: Argument, parent: WorkflowSpec): string | undefined {
  if (typeof value === 'string') {
    const form = formOf(value);
    const from = form.kind === 'argument' && parent.arguments?.find(({ name }) => name === form.name);
    return from ? passingFault(from, to) : undefined;
  }
  const standIn = (item: unknown, text: string) => (typeof item === 'string' && isTemplate(item) ? text : item);
  const entries = Object.entries(value as object);
  const likeness = isMap(value)
    ? Object.fromEntries(entries.map(([key, item]) => [key, standIn(item, key === 'path' ? '/any' : 'any')]))
    : value;
  const accepted = acceptWritten(to, likeness);
  return 'error' in accepted ? accepted.error : undefined;
}

/** Checks a subgraph step's arguments against the child's declarations. Paths start at `arguments`. */
export function checkCall(step: Step, parent: WorkflowSpec, child: WorkflowSpec): Problem[] {
  const given = new Map(Object.entries(step.subgraph?.arguments ?? {}));
  const declared = child.arguments ?? [];
  const computed = declared.filter(({ name }) => isComputed(given.get(name)));
  const isLiteral = ({ path }: Problem) => !computed.some(({ name }) => name === path[1]);
  const literal = resolveArguments(child, Object.fromEntries(given))
    .errors.map(({ path, message }) => ({ path: path.slice(1), message }))
    .filter(isLiteral);
  const templated = computed.flatMap((argument) => {
    const message = computedFault(given.get(argument.name), argument, parent);
    return message === undefined ? [] : [{ path: ['arguments', argument.name], message }];
  });
  return [...literal, ...templated];
}

/** Templates that read an output which a subgraph does not have. Paths start at the parent's spec. */
export function* checkOutputs(parent: WorkflowSpec, childOf: (name: string) => WorkflowSpec | undefined) {
  const calls = new Map(parent.steps.map(({ name, subgraph, forEach }) => [name, !forEach && subgraph?.workflow]));
  if (!calls.values().some(Boolean)) return;
  for (const { source, path } of placesOf(subjectOf(parent, {}))) {
    for (const { step, name } of typeof source === 'string' ? outputsReadBy(source) : []) {
      const called = calls.get(step);
      const child = called && childOf(called);
      if (!called || !child || Object.hasOwn(child.outputs ?? {}, name)) continue;
      const mend = mendFrom(name, Object.keys(child.outputs ?? {})) || ' Add it to its "outputs".';
      yield { path, message: `The Workflow ${quote(called)} has no output ${quote(name)}.${mend}` };
    }
  }
}
