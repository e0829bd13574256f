import { MongoError, MongoServerError } from 'mongodb';
import { ApiError, messageOf, Unreachable } from '../../../controller/errors.ts';
import { clip } from '../../../engine/clip.ts';
import { TooLarge } from '../../../record/batches.ts';
import { Conflict, Gap } from '../../../record/events.ts';

/** An error that nothing explains may still pass, as when the sandbox is short of memory. */
const PATIENCE = { ms: 30_000, passes: 3 };
export const MESSAGE_CHARS = 600;

/** The API server and MongoDB refuse these requests for what they are, and would do so again. */
const BAD_REQUESTS = [400, 413, 422];
const BAD_OPERATIONS = ['BadValue', 'BSONObjectTooLarge', 'FailedToParse', 'InvalidBSON', 'Overflow', 'TypeMismatch'];

/** Why a Run cannot go on. */
export class Fatal extends Error {
  override name = 'Fatal';
  readonly reason: 'RecordLost' | 'RecordTooLarge' | 'LeaseLost' | 'InternalError';

  constructor(reason: Fatal['reason'], message: string) {
    super(message);
    this.reason = reason;
  }
}

export const recordLost = (what: string): Fatal =>
  new Fatal('RecordLost', `${what} Going on could run a step twice. See what it did, and submit it anew if need be.`);

/** Whether the cause lies with MongoDB, the API server or another replica, and so the Run only has to wait. */
export function isOutage(error: unknown): boolean {
  if (error instanceof ApiError) return !BAD_REQUESTS.includes(error.code);
  if (error instanceof MongoServerError) return !BAD_OPERATIONS.includes(error.codeName ?? '');
  return error instanceof MongoError || error instanceof Unreachable || error instanceof Conflict;
}

/** Tells the errors that end a Run from those after which its pass is repeated. */
export class Faults {
  readonly #streaks = new Map<string, { isOutage: boolean; since: number; passes: number }>();

  /** `pause` is an outage that has lasted long enough to be shown. A Run that `isEnding` anyway gets no time. */
  judge(key: string, error: unknown, now: number, isEnding: boolean): Fatal | 'repeat' | 'pause' {
    if (error instanceof Fatal) return error;
    if (error instanceof TooLarge) return new Fatal('RecordTooLarge', `${error.message} Pass less data between steps.`);
    // The next pass reads the record, and judges by that.
    if (error instanceof Gap) return 'repeat';
    const earlier = this.#streaks.get(key);
    const streak =
      earlier?.isOutage === isOutage(error) ? earlier : { isOutage: isOutage(error), since: now, passes: 0 };
    this.#streaks.set(key, streak);
    streak.passes += 1;
    const hasLasted = now >= streak.since + PATIENCE.ms;
    if (streak.passes < PATIENCE.passes) return 'repeat';
    if (streak.isOutage) return hasLasted ? 'pause' : 'repeat';
    if (!hasLasted && !isEnding) return 'repeat';
    return new Fatal(
      'InternalError',
      `The operator cannot go on with this Run: ${clip(messageOf(error), MESSAGE_CHARS)}`,
    );
  }

  forget(key: string): void {
    this.#streaks.delete(key);
  }
}
