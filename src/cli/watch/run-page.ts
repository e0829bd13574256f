import type { User } from '../../engine/answers.ts';
import type { Size } from '../../views/graph/layout.ts';
import { bold, linesOf } from '../../views/text/format.ts';
import type { Feed } from './feed.ts';
import { gatesFor } from './list.ts';
import type { Page, Request } from './page.ts';
import { runFrame } from './run-frame.ts';
import { gatesOf, type Snapshot, snapshotOf } from './snapshot.ts';
import { STEP_TEXTS } from './step-texts.ts';
import { wrap } from './text.ts';
import { TextPage } from './text-page.ts';
import { FIRST_VIEW, press, type View } from './view.ts';

export class RunPage implements Page {
  readonly pauseMs = 500;
  /** The names of the Runs that were opened on the way here, and its own. */
  readonly path: string[];
  readonly #feed: Feed;
  #view: View = FIRST_VIEW;
  #page = 1;

  constructor(feed: Feed, above: string[]) {
    this.#feed = feed;
    this.path = [...above, feed.run.name];
  }

  async refresh(): Promise<boolean> {
    await this.#feed.readEvents();
    const snapshot = this.#snapshot();
    // A log that is scrolled back holds still.
    if (!snapshot?.attempt || snapshot.tab === 'Step' || this.#view.scroll > 0) return false;
    return this.#feed.readOutput(snapshot.attempt);
  }

  draw(size: Size) {
    const snapshot = this.#snapshot();
    if (!snapshot) {
      const excuse = linesOf(this.#feed.excuse).flatMap((line) => wrap(line, size.width));
      return { lines: [bold(this.#feed.run.name), '', ...excuse], keys: 'Esc back  q quit' };
    }
    const { lines, view, page, beyond } = runFrame(snapshot, this.#view, size, this.path.slice(0, -1));
    [this.#view, this.#page] = [view, page];
    const keys = [
      snapshot.status.gates && 'a answer',
      view.zoom === 'detail' ? '↑↓ scroll' : '↑↓ step',
      snapshot.attempt?.child ? 'Enter open' : 'z zoom',
      ...STEP_TEXTS.filter(({ of }) => of(this.#selection(snapshot))).map(({ key, name }) => `${key} ${name}`),
      'Tab pane',
      snapshot.attempts.length > 1 && '[] attempt',
      view.selected !== undefined && !snapshot.story.state.ending && 'f follow',
      '? help',
      'q quit',
    ];
    return { lines, keys: keys.filter(Boolean).join('  '), note: beyond && `more ${beyond}` };
  }

  press(key: string, user: User | undefined): Request | undefined {
    const snapshot = this.#snapshot();
    if (key === 'escape' && this.#view.zoom === 'both') return 'back';
    if (!snapshot) return undefined;
    if (key === 'return' && snapshot.attempt?.child) return { open: snapshot.attempt.child };
    if (key === 'a') {
      const { gates = [] } = snapshot.status;
      const candidates = [...gatesOf(snapshot.status, snapshot.node.name), ...gates];
      const gate = gatesFor(candidates, user)[0] ?? candidates[0];
      return gate ? { ask: { run: this.#feed.run, gate } } : { say: 'No gate is open.' };
    }
    const offer = STEP_TEXTS.find((it) => it.key === key);
    if (offer) {
      const text = offer.of(this.#selection(snapshot));
      return text ? { show: new TextPage(text) } : { say: `The step ${snapshot.node.name} has no ${offer.name}.` };
    }
    this.#view = press(this.#view, key, snapshot, this.#page);
    return undefined;
  }

  #selection(snapshot: Snapshot) {
    return { access: this.#feed.access, run: this.#feed.run, snapshot };
  }

  #snapshot(): Snapshot | undefined {
    const { knowledge } = this.#feed;
    return knowledge && snapshotOf(knowledge, this.#view, Date.now());
  }
}
