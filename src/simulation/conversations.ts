import type { Task } from '../engine/state.ts';
import { harnessOf } from '../protocol/conversations.ts';
import type { Result } from '../protocol/result.ts';

const WITHOUT_REPORT = ['PodLost', 'OOMKilled', 'StartFailed'];

/** Gives a result the conversation that its agent would have kept. One that the record shows as lost stays lost. */
export function assumingConversation({ stage, pair, inputs }: Task, result: Result): Result {
  if (stage || !pair || !inputs.keepsConversation || WITHOUT_REPORT.includes(result.reason)) return result;
  const [stored = { digest: '', bytes: 0 }] = result.conversations ?? [];
  return { ...result, conversations: [{ ...stored, harness: harnessOf(pair) }] };
}
