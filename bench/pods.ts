import type { WorkflowSpec } from '../src/api/workflow.ts';
import { median, percentile, type Row, range, secs, timed } from './figures.ts';
import type { Stage } from './stage.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

const chainOf = (length: number, script: string): WorkflowSpec => ({
  steps: range(length).map((at) => ({ name: `s${at}`, script, next: at + 1 < length ? [`s${at + 1}`] : [] })),
});

/** The two take turns, so that a drift in the machine's speed meets both. */
async function compare(
  stage: Stage,
  work: string,
  most: number,
  bare: () => Promise<unknown>,
  sluice: () => Promise<unknown>,
) {
  const times = { bare: [] as number[], sluice: [] as number[] };
  for (const _ of range(ROUNDS)) {
    await stage.quiet();
    times.bare.push(await timed(bare));
    await stage.quiet();
    times.sluice.push(await timed(sluice));
  }
  const ratio = median(times.sluice) / median(times.bare);
  const measured = `${ratio.toFixed(2)} × bare Pods (${secs(median(times.sluice))} against ${secs(median(times.bare))})`;
  return [{ work, measured, target: `at most ${most} ×`, isMet: ratio <= most }];
}

function inARow(stage: Stage, work: string, script: string, most: number): Promise<Row[]> {
  async function bare(): Promise<void> {
    for (const _ of range(10)) await stage.barePod(script);
  }
  return compare(stage, work, most, bare, () => stage.run({ workflow: chainOf(10, script) }));
}

export const seconds = (stage: Stage) => inARow(stage, 'Ten one-second steps in a row', 'sleep 1', 0.65);

export const empty = (stage: Stage) => inARow(stage, 'Ten empty steps in a row', 'true', 0.7);

export function burst(stage: Stage): Promise<Row[]> {
  const thirty = (one: () => Promise<unknown>) => () => Promise.all(range(30).map(one));
  const bare = thirty(() => stage.barePod('true'));
  return compare(
    stage,
    'Thirty one-step Runs at once',
    2,
    bare,
    thirty(() => stage.run({ workflow: chainOf(1, 'true') })),
  );
}

/** By the commands' own clocks. The sleep gives the next Pod the time to get ready. */
export async function handoff(stage: Stage): Promise<Row[]> {
  const script = '#!/bin/bash\nfirst=$EPOCHREALTIME; sleep 2; echo "[$first, $EPOCHREALTIME]" >"$SLUICE_OUTPUT"';
  const gapAt = (at: number) => `{{ steps.s${at + 1}.output[0] - steps.s${at}.output[1] }}`;
  await stage.quiet();
  const { outputs } = await stage.run({
    workflow: { ...chainOf(41, script), outputs: { gaps: range(40).map(gapAt).join(' ') } },
  });
  const gaps = (outputs?.gaps ?? '').split(' ').map((gap) => Number(gap) * 1000);
  const [middle, high] = [median(gaps), percentile(gaps, 95)];
  return [
    {
      work: "One command's exit to the next one's start",
      measured: `median ${middle.toFixed(0)} ms, 95th percentile ${high.toFixed(0)} ms`,
      target: '50 ms, 150 ms',
      isMet: middle <= 50 && high <= 150,
    },
  ];
}
