import { hash } from 'node:crypto';
import { LIMITS } from '../../api/limits.ts';
import type { Message } from '../../protocol/messages.ts';
import { parseObject } from '../gateway/json.ts';
import { withoutNoise } from './noise.ts';
import { type ToolUse, type Turn, turnsOf } from './turns.ts';
import { SESSION, withoutWaits } from './waits.ts';

export interface Cycle {
  /** The calls of its latest round, unmasked. */
  uses: ToolUse[];
  /** The same for as long as the agent keeps to it, at whichever of its calls the history ends. */
  signature: string;
  /** How many of the model's answers, back from the latest, its rounds take up. */
  answers: number;
}

/** The model labels each shell command, and words that anew every time. */
const LABELS = ['description', 'justification'];
/** How long Codex waits before it answers that a command still runs. */
const PATIENCE = 'yield_time_ms';

/** Parsing would round such a number, and make two ids one. */
const LONG_NUMBER = /\d{16}/;

const digest = (value: unknown): string => hash('sha256', JSON.stringify(value), 'base64url');

/** A time or an id in a call is no noise: the model chose it, as when it edits a timeout or works through a list. */
function comparable(input: string): string {
  const given = LONG_NUMBER.test(input) ? {} : parseObject(input);
  const isShell = 'command' in given || 'cmd' in given;
  const names = Object.keys(given).filter((name) => name !== PATIENCE && !(isShell && LABELS.includes(name)));
  try {
    return names.length > 0 ? JSON.stringify(names.sort().map((name) => ({ [name]: given[name] }))) : input.trim();
  } catch {
    // It is nested too deeply.
    return input;
  }
}

function callKey({ tool, input, origin }: ToolUse): string {
  const text = comparable(input);
  return digest([tool, origin ? text.replace(SESSION, '') : text, origin]);
}

/** Reads a turn when it is first compared, and only once. The order of its calls does not matter. */
function keyOfTurns(keyOf: (use: ToolUse) => string): (turn: Turn) => string {
  const keys = new Map<Turn, string>();
  return (turn) => {
    const key = keys.get(turn) ?? digest(turn.map(keyOf).sort());
    keys.set(turn, key);
    return key;
  };
}

/**
 * The shortest cycle of tool calls with which a conversation ends `repeats` times over, each time with the same
 * results. What is said between the calls plays no part. It takes time in proportion to the conversation's length.
 */
export function findCycle(messages: readonly Message[], repeats: number, now: number): Cycle | undefined {
  const latestFirst = withoutWaits(turnsOf(messages), callKey)
    .reverse()
    .map((turn, age) => ({ turn, age }))
    .filter(({ turn }) => turn.length > 0);
  const calls = keyOfTurns(callKey);
  const outcomesBy = (textOf: (use: ToolUse) => string) =>
    keyOfTurns((use) => digest([callKey(use), Boolean(use.isError), textOf(use)]));
  const exact = outcomesBy(({ result = '' }) => result);
  const noiseless = outcomesBy(({ result = '', id }) => withoutNoise(result, id, now));

  for (let length = 1; length <= LIMITS.spiralCycle; length++) {
    const rounds = latestFirst.slice(0, length * repeats);
    if (rounds.length < length * repeats) return undefined;
    const turns = rounds.map(({ turn }) => turn);
    const repeatsIn = (keyOf: (turn: Turn) => string) =>
      turns.slice(length).every((turn, at) => keyOf(turn) === keyOf(turns[at] ?? []));
    // Most conversations differ in their calls, which are much shorter than their results.
    if (!repeatsIn(calls)) continue;
    // Removing the noise from the largest request would hold up the operator for seconds.
    const chars = turns.flat().reduce((sum, { result = '' }) => sum + result.length, 0);
    const outcomes = chars > LIMITS.spiralNoiseChars ? exact : noiseless;
    if (!repeatsIn(outcomes)) continue;
    const latest = turns.slice(0, length).reverse();
    return {
      uses: latest.flat(),
      signature: digest(latest.map(outcomes).sort()),
      answers: (rounds.at(-1)?.age ?? 0) + 1,
    };
  }
  return undefined;
}
