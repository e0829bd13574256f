import { MOUNT_CHECK } from '../../api/names.ts';
import type { Run } from '../../api/run.ts';
import type { Ending, RunEvent } from '../../protocol/events.ts';
import type { Line } from '../../views/line.ts';
import { dim, indent, withMessage } from '../../views/text/format.ts';
import { isDiagnosing, MARGIN, Progress } from '../../views/text/progress.ts';
import { outlasting } from '../cluster/errors.ts';
import { type Access, followRun } from '../cluster/index.ts';
import { LineSplitter } from '../logs/lines.ts';
import { prefixed } from '../logs/write.ts';
import { suggestion } from '../options.ts';
import { Gates } from './gates.ts';
import type { Screen } from './screen.ts';

const TAIL_LINES = 8;
const TAIL_WIDTH = 300;

const cut = (text: string) => (text.length > TAIL_WIDTH ? `${text.slice(0, TAIL_WIDTH)}…` : text);

/** The end of what an attempt wrote. Logs are read from their start, so long ones are only pointed to. */
async function tail({ cluster, records }: Access, { metadata }: Run, event: RunEvent): Promise<Line[]> {
  if (event.type !== 'AttemptEnded' || event.step === MOUNT_CHECK) return [];
  const { worker, exitCode } = event.result;
  if (!worker || isDiagnosing(event) || (event.stage === 'checkout' && exitCode === 0)) return [];
  const page = await outlasting(() => records.logPage(metadata.uid, worker, 0));
  const splitter = new LineSplitter();
  const lines = page.more ? [] : [...page.chunks.flatMap((chunk) => splitter.push(chunk)), ...splitter.end(event.at)];
  const shown = lines.slice(-TAIL_LINES).map((line) => prefixed(event, { ...line, text: cut(line.text) }, false));
  const flags = (['item', 'call', 'stage'] as const).flatMap((name) =>
    event[name] === undefined ? [] : [`--${name}`, String(event[name])],
  );
  const whole = dim(`… for all of it: ${suggestion(cluster.options, 'logs', metadata.name, event.step, ...flags)}`);
  return indent([...shown, ...(page.more || lines.length > TAIL_LINES ? [whole] : [])], MARGIN);
}

/** Shows a Run's progress and attends to its gates, until it ends. */
export async function watchRun(access: Access, run: Run, screen: Screen): Promise<Ending['phase'] | undefined> {
  const progress = new Progress();
  const gates = new Gates(access, run, screen);
  let excuse: string | undefined;
  try {
    for await (const { events, unstarted } of followRun(access, run.metadata)) {
      const message = unstarted?.status?.message;
      if (message && message !== excuse) screen.print([withMessage('Not started yet', message)]);
      excuse = message;
      for (const event of events) {
        const output = await tail(access, run, event);
        gates.notice(event);
        screen.print([...progress.lines(event), ...output]);
        if (event.type === 'RunEnded' || event.type === 'RunRefused') return event.phase;
      }
      await gates.lookBelow();
    }
    return undefined;
  } finally {
    gates.close();
  }
}
