import { isMap, quote } from '../../api/problem.ts';
import type { Action, Diagnosis } from '../../protocol/recovery.ts';
import type { Result } from '../../protocol/result.ts';
import { clip } from '../clip.ts';
import { ACTIONS, type Case } from './actions.ts';

const REASONING_CHARS = 8000;

export const synthetic = (cause: string, reasoning: string): Diagnosis => ({
  action: 'abandon-human',
  reasoning: clip(reasoning, REASONING_CHARS),
  source: 'synthetic',
  cause,
});

/** `output` holds the model's final message as a JSON string. */
function objectIn(output = '""'): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(JSON.parse(output));
    return isMap(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** What a diagnosing attempt comes to. Anything but one well-formed verdict is left to a person. */
export function verdictOf(result: Result, at: Case): Diagnosis {
  if (result.reason === 'TimedOut') return synthetic('TimedOut', 'The model gave no verdict in time.');
  if (result.reason || result.exitCode !== 0) {
    return synthetic(
      'ModelUnavailable',
      `The model could not be asked. ${result.message ?? `Exit code ${result.exitCode}.`}`,
    );
  }
  const verdict = objectIn(result.output);
  if (!verdict) return synthetic('NotJson', "The model's answer was not one JSON object and nothing else.");
  const { action, reasoning } = verdict;
  if (typeof action !== 'string') return synthetic('MissingField', 'The verdict has no "action".');
  if (!Object.hasOwn(ACTIONS, action)) return synthetic('UnknownAction', `There is no action ${quote(action)}.`);
  if (typeof reasoning !== 'string' || reasoning.trim() === '')
    return synthetic('MissingField', 'The verdict has no "reasoning".');

  const { needs } = ACTIONS[action as Action];
  if (needs && verdict[needs.field] === undefined)
    return synthetic('MissingField', `The verdict ${action} has no "${needs.field}".`);
  const plan = needs?.plan(verdict[needs.field], at) ?? {};
  if (typeof plan === 'string')
    return synthetic('InvalidField', `The verdict ${action} cannot be carried out. ${plan}`);
  return { action: action as Action, reasoning: clip(reasoning, REASONING_CHARS), source: 'model', ...plan };
}
