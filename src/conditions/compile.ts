import { LIMITS } from '../api/limits.ts';
import { analyse } from './analyse.ts';
import { generate } from './generate.ts';
import type { Variables } from './runtime/evaluation.ts';
import type { ConditionScope } from './scope.ts';

/** A function body, and the values of its parameters `$0` and `$1`, for a context that has run `runtimeSource()`. */
export interface Program {
  body: string;
  parameters: [sites: string[], variables: Variables];
}

/** Throws an Error whose message is for the user. */
export function compileCondition(written: string, scope: ConditionScope): Program {
  const { problems, reads, sound } = analyse(written, undefined, { place: scope.place });
  if (!sound) throw new Error(problems[0]);
  const { code, sites } = generate(sound.root, sound.source);
  const variables = Object.fromEntries([...reads].map((name) => [name, variable(name, scope)]));
  return { body: `const r = begin($0, $1); return ${code};`, parameters: [sites, variables] };
}

function variable(name: string, scope: ConditionScope): Variables[string] {
  if (name === 'output') return { json: scope.outputJson.trim() || '{}' };
  if (name === 'steps') return { json: scope.stepsJson ?? '{}' };
  if (name === 'event') return { json: scope.eventJson ?? '{}' };
  const value = scope[name as keyof ConditionScope];
  if (typeof value !== 'string') return { json: JSON.stringify(value) };
  if (value.length <= LIMITS.streamBytes) return value;
  throw new Error(
    `${name} is longer than the ${LIMITS.streamBytes / 2 ** 20} MiB that a condition can read. Have the step write its verdict to $SLUICE_OUTPUT.`,
  );
}
