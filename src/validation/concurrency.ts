import { LIMITS } from '../api/limits.ts';
import { error, type Finding, isMap, type Problem } from '../api/problem.ts';
import { checkTemplate } from '../templates/index.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import type { Subject } from './subject.ts';

const PATH = ['concurrency', 'group'];

function faultsOfName(group: string | undefined): string[] {
  if (group === undefined || isTemplate(group)) return [];
  if (group.trim() === '') return ['It is blank. Name what only one Run may do at a time.'];
  const isLong = group.length > LIMITS.groupChars;
  return isLong ? [`It has ${group.length} characters, but the limit is ${LIMITS.groupChars}.`] : [];
}

export const groupIsAName = ({ spec }: Subject): Finding[] =>
  faultsOfName(spec.concurrency?.group).map((message) => error(PATH, message));

/** The names of a Workflow's arguments, if it is at hand and they are sound. */
function argumentNamesOf(workflow: unknown): string[] | undefined {
  const declared = isMap(workflow) ? (workflow.arguments ?? []) : undefined;
  const names = Array.isArray(declared) ? declared.map((it) => it?.name) : [undefined];
  return names.every((name) => typeof name === 'string') ? names : undefined;
}

/** The faults of a Run's own `concurrency.group`. */
export function checkGroupOfRun(concurrency: unknown, workflow: unknown): Problem[] {
  const group = isMap(concurrency) ? concurrency.group : undefined;
  if (typeof group !== 'string') return [];
  const known = { variables: ['args', 'run'], args: argumentNamesOf(workflow) };
  const faults = [...faultsOfName(group), ...checkTemplate(group, { mode: 'text', ...known }).problems];
  return faults.map((message) => ({ path: ['spec', ...PATH], message }));
}
