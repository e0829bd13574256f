import type { User } from '../../engine/answers.ts';
import type { RunSummary } from '../../protocol/records.ts';
import type { Size } from '../../views/graph/layout.ts';
import type { Line } from '../../views/line.ts';
import type { Question } from './question.ts';

/** What a page leaves to the application after a key. */
export type Request =
  | { open: Pick<RunSummary, 'name' | 'uid'> }
  | { ask: Pick<Question, 'run' | 'gate'> }
  | { show: Page }
  | { say: string }
  | 'back';

/** One screen: the list, a Run or a text. */
export interface Page {
  readonly pauseMs: number;
  /** Reads what is new. Returns whether there is more to read at once. */
  refresh(): Promise<boolean>;
  draw(size: Size, user: User | undefined): { lines: Line[]; keys: string; note?: string };
  press(key: string, user: User | undefined): Request | undefined;
}
