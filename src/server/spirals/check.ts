import { randomUUID } from 'node:crypto';
import { LIMITS } from '../../api/limits.ts';
import { clip } from '../../engine/clip.ts';
import { attemptOf } from '../../engine/tasks.ts';
import type { Caller } from '../../protocol/runner-hub.ts';
import { type RepeatedCall, spiralText } from '../../protocol/spirals.ts';
import { MOST_MESSAGES } from '../../protocol/transcripts.ts';
import type { Grant } from '../../protocol/usage.ts';
import type { SpiralStore } from '../../record/spirals.ts';
import { HttpError } from '../errors.ts';
import type { Conversation } from '../transcripts/conversation.ts';
import { findCycle } from './detect.ts';
import { withoutReminders } from './noise.ts';
import type { ToolUse } from './turns.ts';

const TOOL_CHARS = 100;

type Readable = Pick<Conversation, 'messages' | 'mask'>;

/** A command says at its beginning what it does, and at its end what went wrong. */
function bothEnds(text: string): string {
  const half = LIMITS.spiralChars / 2;
  return text.length > 2 * half ? clip(text, half) + text.slice(-half).toWellFormed() : text.toWellFormed();
}

/** Masked first, since a cut could leave half of a Secret. What cannot be masked is not kept. */
async function repeatedCalls(uses: ToolUse[], { mask }: Readable): Promise<RepeatedCall[]> {
  const kept = uses.slice(0, LIMITS.spiralCalls);
  const texts = await mask(kept.flatMap(({ tool, input, result = '' }) => [tool, input, result])).catch(() => []);
  return Array.from({ length: texts.length / 3 }, (_, at) => {
    const [tool = '', input = '', result = ''] = texts.slice(3 * at, 3 * at + 3);
    return { tool: clip(tool, TOOL_CHARS), input: bothEnds(input), result: bothEnds(withoutReminders(result)) };
  });
}

/**
 * Stores the spiral that a request ends in, and refuses the request if the step says to stop. Nothing is remembered
 * between requests, so any replica judges alike, also after a restart. `notify` wakes the Run's reconciler.
 */
export async function checkSpiral(
  spirals: SpiralStore,
  { caller: { run, worker }, spent: notify }: { caller: Caller; spent(grant: Grant): void },
  grant: Grant,
  conversation: Readable,
): Promise<void> {
  const [policy, attempt] = [grant.spiral, grant.accounts.at(-1)];
  // A request has room for far more messages than a model, and reading them all would hold up the operator.
  const cycle = policy && findCycle(conversation.messages.slice(-MOST_MESSAGES), policy.repeats, Date.now());
  if (!cycle || !attempt) return;
  // A continued conversation begins with an earlier attempt's calls, which are not held against this one.
  if (cycle.answers > (await spirals.answers(run.uid, attempt))) return;

  const [watched, found] = [
    { uid: run.uid, worker },
    { ...policy, length: cycle.uses.length },
  ];
  if (!(await spirals.isKnown(watched, cycle.signature))) {
    const calls = await repeatedCalls(cycle.uses, conversation);
    await spirals.add(watched, cycle.signature, { id: randomUUID(), ...attemptOf(attempt), ...found, calls });
    notify(grant);
  }
  if (policy.action === 'stop') throw new HttpError(403, spiralText({ ...found, calls: [] }));
}
