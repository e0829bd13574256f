import type { Point } from '../../views/graph/layout.ts';
import type { Snapshot } from './snapshot.ts';
import { clamp } from './text.ts';

export const TABS = ['Step', 'Logs', 'Usage'] as const;
export type Tab = (typeof TABS)[number];

const ZOOMS = ['both', 'graph', 'detail'] as const;

/** What the user has chosen. Whatever is left open follows the Run. */
export interface View {
  selected?: number;
  attempt?: number;
  tab?: Tab;
  /** Rows away from where the tab opens: the end of a log, and otherwise the top. */
  scroll: number;
  pan: Point;
  zoom: (typeof ZOOMS)[number];
  asTable: boolean;
}

const UNMOVED = { attempt: undefined, scroll: 0, pan: { x: 0, y: 0 } };
export const FIRST_VIEW: View = { ...UNMOVED, zoom: 'both', asTable: false };

const PANS: Record<string, Point> = {
  left: { x: -12, y: 0 },
  right: { x: 12, y: 0 },
  h: { x: -12, y: 0 },
  l: { x: 12, y: 0 },
  K: { x: 0, y: -4 },
  J: { x: 0, y: 4 },
};

const after = <T>(all: readonly T[], one: T, by = 1): T =>
  all[(all.indexOf(one) + by + all.length) % all.length] ?? one;

/** The view after a key. `page` is the detail pane's height. The frame then bounds `scroll` and `pan`. */
export function press(view: View, key: string, snapshot: Snapshot, page: number): View {
  const { order, selected, attempts, attempt, tab } = snapshot;
  const select = (place: number) => ({ ...view, ...UNMOVED, selected: order[clamp(place, 0, order.length - 1)] });
  const show = (next: Tab | undefined) =>
    ({ ...view, tab: next, scroll: 0, zoom: view.zoom === 'graph' ? 'both' : view.zoom }) as const;
  const current = attempt ? attempts.indexOf(attempt) : 0;
  const scroll = (down: number) => {
    const rows = Math.max(0, view.scroll + (tab === 'Logs' ? -down : down));
    return { ...view, selected, tab, scroll: rows, attempt: rows > 0 && attempt ? current : view.attempt };
  };
  const move = (by: number) => (view.zoom === 'detail' ? scroll(by) : select(order.indexOf(selected) + by));
  const choose = (by: number) => ({
    ...view,
    selected,
    scroll: 0,
    attempt: clamp(current + by, 0, attempts.length - 1),
  });
  const pan = PANS[key];
  if (pan) return { ...view, selected, pan: { x: view.pan.x + pan.x, y: view.pan.y + pan.y } };
  const actions: Record<string, () => View> = {
    up: () => move(-1),
    k: () => move(-1),
    down: () => move(1),
    j: () => move(1),
    home: () => (view.zoom === 'detail' ? scroll(-Infinity) : select(0)),
    end: () => (view.zoom === 'detail' ? scroll(Infinity) : select(order.length)),
    pageup: () => scroll(-page),
    pagedown: () => scroll(page),
    tab: () => show(after(TABS, tab)),
    backtab: () => show(after(TABS, tab, -1)),
    1: () => show('Step'),
    2: () => show('Logs'),
    3: () => show('Usage'),
    '[': () => choose(-1),
    ']': () => choose(1),
    escape: () => ({ ...view, zoom: 'both' }),
    f: () => ({ ...view, ...UNMOVED, selected: undefined, tab: undefined }),
    z: () => ({ ...view, zoom: after(ZOOMS, view.zoom) }),
    t: () => ({ ...view, asTable: !view.asTable }),
    return: () => ({ ...view, selected, zoom: view.zoom === 'detail' ? 'both' : 'detail' }),
  };
  return actions[key]?.() ?? view;
}
