import { formatPath, listOf, quote } from '../../api/problem.ts';
import { STEP_KINDS } from '../../api/step.ts';
import { didYouMean } from '../../api/suggest.ts';
import { error, placed, repeats, type Subject, warning } from '../subject.ts';

const FOR_COMMANDS = [
  'successExitCodes',
  'mounts',
  'packages',
  'image',
  'resources',
  'env',
  'graceSecs',
  'mask',
  'network',
  'runtimeClass',
  'nodeSelector',
  'tolerations',
  'checkout',
  'check',
  'timeBudget',
  'recover',
];

/** By kind of step, the fields that it has no use for, and why. */
const USELESS: Array<[kind: string, fields: string[], why: (field: string) => string]> = [
  ['gate', [...FOR_COMMANDS, 'retry'], (field) => `A gate runs no command, so "${field}" has no effect. Remove it.`],
  ['gate', ['budget'], () => 'A gate calls no model, so "budget" has no effect. Remove it.'],
  ['gate', ['forEach'], () => 'A gate asks once a visit. To ask for each item, put the gate in a subgraph.'],
  ['gate', ['cache'], () => 'An answer is never reused. Remove "cache".'],
  [
    'subgraph',
    FOR_COMMANDS,
    (field) => `A subgraph has no Pod of its own, so "${field}" has no effect. Set it in the Workflow that it runs.`,
  ],
];

export function* stepsHaveOwnNames({ steps }: Subject) {
  for (const { key, path, first } of repeats(steps, (step) => step.name)) {
    yield error([...path, 'name'], `${quote(key)} is also the name of ${formatPath(first)}. Rename one.`);
  }
}

export function* stepsHaveOneKind({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    const kinds = STEP_KINDS.filter((kind) => kind in step);
    const which = step.name ? `The step ${quote(step.name)}` : 'The step';
    if (kinds.length === 0) yield error(path, `${which} does nothing. Give it one of ${listOf(STEP_KINDS)}.`);
    if (kinds.length > 1) yield error(path, `${which} may have only one of ${listOf(kinds)}. Split it up.`);
  }
}

export function* fieldsSuitTheKind({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    const [own, other] = STEP_KINDS.filter((kind) => kind in step);
    if (other) continue;
    for (const [, fields, why] of USELESS.filter(([kind]) => kind === own)) {
      for (const field of fields.filter((it) => it in step)) yield error([...path, field], why(field));
    }
  }
}

export function* gatesCanBeAnswered({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    const { question, options: own, approvers } = step.gate ?? {};
    if (question?.trim() === '') yield error([...path, 'gate', 'question'], 'It is empty. Say what is being asked.');
    if (approvers && Object.values(approvers).every((names) => names?.length === 0)) {
      const message = 'It names nobody. Add "users" or "groups", or remove it to let anyone answer.';
      yield error([...path, 'gate', 'approvers'], message);
    }
    const options = placed(own, [...path, 'gate', 'options']);
    for (const { key, path } of repeats(options, (option) => option.name?.toLowerCase())) {
      yield error(
        [...path, 'name'],
        `The option ${quote(key)} is listed twice; letter case does not count. Remove one.`,
      );
    }
    for (const { value: option, path } of options) {
      const name = option.name?.toLowerCase();
      if ((name === 'approve' && option.rejects) || (name === 'reject' && option.rejects === false)) {
        yield error([...path, 'rejects'], `The meaning of "${name}" is fixed. Give the option another name.`);
      }
      if (option.name === undefined || name === 'approve' || name === 'reject' || 'rejects' in option) continue;
      const message = `Say what ${quote(option.name)} means. Add "rejects: true" if it holds the work back, or "rejects: false" if it approves.`;
      yield error([...path, 'rejects'], message);
    }
  }
}

export function* mountsNameDirectories({ spec, steps, tools, argumentNames }: Subject) {
  if (!argumentNames) return;
  const directories = argumentNames.filter((_, index) => {
    const argument = spec.arguments?.[index] ?? {};
    return 'type' in argument && (argument.type ?? 'directory') === 'directory';
  });
  for (const { value, path } of [...steps, ...tools]) {
    for (const name of Object.keys(value.mounts ?? {}).filter((it) => !directories.includes(it))) {
      const mend = didYouMean(name, directories) || ' Declare it with "type: directory", or remove it here.';
      yield error([...path, 'mounts', name], `${quote(name)} is not a directory argument.${mend}`);
    }
  }
}

export function* scriptsAreNotBlank({ steps, tools }: Subject) {
  for (const { value, path } of steps) {
    if (value.check?.trim() === '')
      yield warning([...path, 'check'], 'It is empty, and so passes anything. Remove it.');
  }
  for (const { value, path } of [...steps, ...tools]) {
    if (value.script?.trim() === '') yield warning([...path, 'script'], 'It is empty. Write "true" if that is meant.');
  }
}
