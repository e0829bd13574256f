import { setMaxListeners } from 'node:events';
import { constants } from 'node:os';
import { type Command, InvalidArgumentError } from 'commander';
import type { Finding } from '../doctor/finding.ts';
import { globalsOf, positiveInteger, wantsJson } from '../options.ts';
import { print, printJson } from '../terminal.ts';

const LONGEST_SECS = 3600;

interface Options {
  model?: string[];
  models: boolean;
  timeout: number;
}

/** The first signal leaves time to delete the probes. A second one ends the process. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  // Every probe listens.
  setMaxListeners(0, controller.signal);
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      process.exitCode = 128 + constants.signals[name];
      if (controller.signal.aborted) process.exit();
      controller.abort();
    });
  }
  return controller.signal;
}

async function doctor({ model, models, timeout }: Options, command: Command): Promise<void> {
  if (model && !models) throw new Error('Pass either --model or --no-models.');
  const { connect } = await import('../cluster/index.ts');
  const { examine } = await import('../doctor/examine.ts');
  const { Prober } = await import('../doctor/prober.ts');
  const { countsOf, findingLines, summaryLine } = await import('../doctor/report.ts');
  const access = connect(globalsOf(command));
  const signal = interruption();
  const prober = new Prober(access, timeout, signal);
  const checks: Finding[] = [];
  async function examineAll(): Promise<void> {
    for await (const findings of examine(access, prober, models ? model : [])) {
      if (signal.aborted) return;
      checks.push(...findings);
      if (!wantsJson(command)) print(findings.flatMap(findingLines));
    }
  }
  try {
    await Promise.race([examineAll(), new Promise((resolve) => signal.addEventListener('abort', resolve))]);
  } finally {
    await prober.cleanedUp();
  }
  if (signal.aborted) process.exit();
  const counts = countsOf(checks);
  if (counts.faults > 0) process.exitCode = 1;
  if (wantsJson(command)) printJson({ namespace: access.cluster.namespace, ...counts, checks });
  else print(['', summaryLine(checks)]);
}

function seconds(value: string): number {
  const secs = positiveInteger(value);
  if (secs > LONGEST_SECS) throw new InvalidArgumentError(`Give at most ${LONGEST_SECS}.`);
  return secs;
}

export function registerDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check an installation with a few small Runs, and say how to mend each fault')
    .option(
      '--model <name>',
      'call only this model or HARNESS#MODEL; repeat it for several',
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option('--no-models', 'call no model')
    .option('--timeout <secs>', 'how long each Run may take', seconds, 180)
    .action(doctor);
}
