import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { planOf } from '../../../src/cli/watch/plan.ts';
import { tracksOf } from '../../../src/views/graph/channel.ts';
import { workflowPicture } from '../../../src/views/graph/picture.ts';
import { anyWorkflow, landing } from './support.ts';

const covers = (box, { x, y }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

function cellsOf([first, ...rest]) {
  const cells = [first];
  for (const end of rest) {
    expect(end.x === cells.at(-1).x || end.y === cells.at(-1).y).toBe(true);
    for (let { x, y } = cells.at(-1); x !== end.x || y !== end.y; cells.push({ x, y })) {
      x += Math.sign(end.x - x);
      y += Math.sign(end.y - y);
    }
  }
  return cells;
}

test('every edge joins its own two steps, inside the drawing, and passes through no box', async () => {
  const holds = (workflow) => {
    const picture = workflowPicture('', workflow);
    const plan = planOf(picture);
    for (const box of plan.boxes) expect(plan.boxes.filter((other) => covers(other, box))).toEqual([box]);
    for (const [at, { from, to, condition }] of picture.edges.entries()) {
      const route = plan.routes[at];
      expect(route === undefined).toBe(from === to);
      if (!route) continue;
      const cells = cellsOf(route.pointsUp ? route.corners.toReversed() : route.corners);
      expect([covers(plan.boxes[from], cells[0]), covers(plan.boxes[to], cells.at(-1))]).toEqual([true, true]);
      expect(cells.slice(1, -1).filter((cell) => plan.boxes.some((box) => covers(box, cell)))).toEqual([]);
      expect(cells.filter((cell) => !covers({ ...plan, x: 0, y: 0 }, cell))).toEqual([]);
      if (condition) expect(cells).toContainEqual({ x: route.label.x, y: route.label.y });
    }
  };
  await fc.assert(fc.property(anyWorkflow, holds), { numRuns: 25 });
});

test('the entry is on top, only the way back points up, and a finalizer comes last', () => {
  const picture = workflowPicture('', landing);
  const { boxes, routes } = planOf(picture);
  const names = picture.steps.map(({ name }, at) => [boxes[at].y, name]).sort(([a], [b]) => a - b);
  expect([names[0][1], names.at(-1)[1]]).toEqual(['build', 'report']);
  expect(picture.edges.filter((_, at) => routes[at].pointsUp)).toMatchObject([{ from: 2, to: 1 }]);
});

test.each([
  ['a fork shares a row', '5>0 5>9', [0, 0]],
  ['a merge shares a row', '0>5 9>5', [0, 0]],
  ['strangers that overlap do not', '0>6 3>9', [1, 0]],
  ['a column is left before it is entered', '9>5 5>0', [1, 0]],
  ['a straight stretch needs none', '3>3', [undefined]],
])('%s', (_, written, expected) => {
  const stretches = written.split(' ').map((it) => ({ top: Number(it[0]), bottom: Number(it[2]) }));
  const tracks = tracksOf(stretches);
  expect(stretches.map((it) => tracks.get(it))).toEqual(expected);
});
