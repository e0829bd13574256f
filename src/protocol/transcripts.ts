import type { Message } from './messages.ts';
import type { ModelCall } from './usage.ts';

/** The field that the runner adds to each request for a model. The gateway does not pass it on. */
export const NOTE_FIELD = 'sluice';

/** What only the runner knows of a call. */
export interface Note {
  /** The values to mask. Without them, nothing of the call is stored. */
  mask?: string[];
  /** The attempt goes on with an earlier conversation. */
  continues?: boolean;
}

/** The most that the values to mask may take, as JSON. */
export const MASK_BYTES = 512 * 1024;

/** The most messages in one call. */
export const MOST_MESSAGES = 20_000;

/** One call to a model. `id` is that of its event `ModelCalled`. */
export interface Turn extends Pick<ModelCall, 'id' | 'pair' | 'tokens' | 'costUsd' | 'status' | 'startedAt' | 'ms'> {
  /** Counted from 1, in the order in which the attempt's calls ended. */
  number: number;
  /** The request's messages that no earlier turn has. */
  request: Message[];
  answer: Message[];
  /** The turn that has the last answer in this request. */
  follows?: number;
  /** The request had no answer in it: the first call, a side call, a sub-agent's first, or one after compaction. */
  opens?: boolean;
  /** How many messages came from the conversation that the attempt continues. They are in that one's transcript. */
  inherited?: number;
  /** The answer broke off, or reached the limit of its length. */
  isUnfinished?: boolean;
  /** Why the turn's messages are not here. */
  cut?: string;
}

/** From `GET RECORDS_PREFIX/NAMESPACE/runs/UID/transcripts/WORKER?from=NUMBER`. */
export interface TurnPage {
  turns: Turn[];
  more: boolean;
}
