import { LIMITS } from '../api/limits.ts';
import type { ArgumentValue, Directory } from '../api/pinned.ts';
import { isMap, listOf, type Problem, quote } from '../api/problem.ts';
import type { Argument, WorkflowSpec } from '../api/workflow.ts';
import { orderDefaults } from './defaults.ts';
import { checkMounts } from './directories.ts';
import { acceptWritten } from './values.ts';
import { expected, KEY_ADVICE, mendFrom } from './wording.ts';

export interface Resolved {
  errors: Problem[];
  /** An optional argument without a value is absent. */
  args: Record<string, ArgumentValue>;
  directories: Record<string, Directory>;
  /** The arguments whose `defaultTemplate` is still to be rendered, each after those that it reads. */
  templated: Argument[];
}

const PATH = ['spec', 'arguments'];

/** Coerces a Run's arguments for a valid Workflow, and fills in the plain defaults. Null counts as absent. */
export function resolveArguments(workflow: WorkflowSpec, given: unknown): Resolved {
  const written = given ?? {};
  if (!isMap(written)) {
    const errors = [{ path: PATH, message: expected('a map from names to values', given) }];
    return { errors, args: {}, directories: {}, templated: [] };
  }
  const declared = workflow.arguments ?? [];
  const values = new Map(Object.entries(written).filter(([, value]) => value !== null && value !== undefined));
  const resolved: Resolved = { errors: unknownArguments(declared, values), args: {}, directories: {}, templated: [] };
  for (const argument of declared) resolve(argument, values.get(argument.name) ?? argument.default ?? null, resolved);
  return {
    ...resolved,
    errors: [...resolved.errors, ...checkMounts(resolved.directories), ...checkArgumentSize(resolved.args)],
    templated: orderDefaults(resolved.templated).ordered,
  };
}

function resolve(argument: Argument, value: unknown, into: Resolved): void {
  const path = [...PATH, argument.name];
  if (value === null) {
    if (argument.defaultTemplate !== undefined) into.templated.push(argument);
    else if (argument.required) into.errors.push({ path, message: missing(argument) });
    return;
  }
  const accepted = acceptWritten(argument, value);
  if ('error' in accepted) {
    into.errors.push({ path, message: accepted.error });
    return;
  }
  into.args[argument.name] = accepted.value;
  if (accepted.directory) into.directories[argument.name] = accepted.directory;
}

function missing({ name, type = 'str', values }: Argument): string {
  const what = values ? `one of ${listOf(values)}` : `a value of type ${type}`;
  return `The required argument ${quote(name)} is missing. Give it ${what}.`;
}

function unknownArguments(declared: Argument[], values: Map<string, unknown>): Problem[] {
  const names = declared.map(({ name }) => name);
  const unknown = [...values.keys()].filter((name) => !names.includes(name));
  if (unknown.length > LIMITS.arguments) {
    return [{ path: PATH, message: `It has ${values.size} arguments, but the limit is ${LIMITS.arguments}.` }];
  }
  const mend = (name: string) => (name === 'true' || name === 'false' ? KEY_ADVICE : mendFrom(name, names));
  return unknown.map((name) => ({
    path: [...PATH, name],
    message: `Unknown argument ${quote(name)}.${mend(name) || ' The Workflow takes none.'}`,
  }));
}

export function checkArgumentSize(args: Record<string, ArgumentValue>): Problem[] {
  const bytes = Buffer.byteLength(JSON.stringify(args));
  if (bytes <= LIMITS.argumentBytes) return [];
  const message = `The arguments take ${bytes} bytes, but the limit is ${LIMITS.argumentBytes}. Pass large data in a directory.`;
  return [{ path: PATH, message }];
}
