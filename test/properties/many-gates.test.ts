import { expect, test } from 'vitest';
import { fold } from '../../src/engine/state.ts';
import { projectStatus } from '../../src/engine/status.ts';
import { withAnsweredGates } from '../../src/server/admission/gates.ts';
import { asking, judge } from '../unit/engine/gates.ts';
import { play } from '../unit/engine/support.ts';

test('the last of 1,000 open gates can be answered, and a slip gets no guess', async () => {
  const events = await asking(...Array(1000).fill('Go?'));
  const status = projectStatus(fold(events));
  expect(status.message).toContain(`${1000 - status.gates.length} more gates are open`);
  const answer = async (step) => {
    const metadata = { annotations: { [`gate.sluice.dev/${step}`]: 'approve' } };
    const old = await withAnsweredGates(
      { metadata: { uid: 'u' }, spec: {}, status },
      { metadata },
      { read: () => events },
    );
    return judge(old, metadata.annotations);
  };
  expect((await answer('g999')).annotations['answer.sluice.dev/g999']).toMatch(/^approve@1 /);
  expect((await answer('g1000')).refusal).toMatch(/g19, and more that "sluice get" lists.$/);
});

test('1,000 open gates with long names and questions keep the status under 256 KiB', async () => {
  const steps = Array.from({ length: 1000 }, (_, at) => ({
    name: `${at}`.padEnd(63, 'x'),
    gate: { question: '𝄞'.repeat(3000) },
  }));
  const { events } = await play({ steps });
  const status = projectStatus(fold(events.slice(0, events.findLastIndex(({ type }) => type === 'GateOpened') + 1)));
  expect(status.gates.length).toBeGreaterThan(0);
  expect(Buffer.byteLength(JSON.stringify(status))).toBeLessThan(256 * 1024);
});
