import { readdirSync, readFileSync } from 'node:fs';
import { BATCH_SAMPLES, type Sample } from '../protocol/samples.ts';

const SAMPLE_MS = 2000;
/** After an hour the pause grows with the command's age, so that one that runs for days stays small in the record. */
const PAUSES_PER_AGE = 1800;
const MS_PER_TICK = 10;

export interface Process {
  pid: number;
  parent: number;
  ownTicks: number;
  /** Those of the children that it has waited for. */
  reapedTicks: number;
}

/** The program's name, in brackets, may itself hold spaces and brackets. */
export function parseStat(stat: string): Process {
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const field = (index: number) => Number(fields[index]) || 0;
  return {
    pid: Number.parseInt(stat, 10),
    parent: field(1),
    ownTicks: field(11) + field(12),
    reapedTicks: field(13) + field(14),
  };
}

export function descendantsOf(root: number, processes: Process[]): Process[] {
  const children = Map.groupBy(processes, ({ parent }) => parent);
  const found = new Set(children.get(root));
  for (const { pid } of found) for (const child of children.get(pid) ?? []) found.add(child);
  return [...found];
}

/** Empty for a process that has just ended. */
function readProc(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

const residentBytes = ({ pid }: Process) => Number(/^VmRSS:\s*(\d+)/m.exec(readProc(pid, 'status'))?.[1] ?? 0) * 1024;

/** Adds up the runner's descendants, since gVisor has no totals. As PID 1 it also inherits the orphans. */
function measure(): { cpuMs: number; memoryBytes: number } {
  const stats = readdirSync('/proc').flatMap((entry) => (/^\d+$/.test(entry) && readProc(entry, 'stat')) || []);
  const processes = descendantsOf(process.pid, stats.map(parseStat));
  const ended = parseStat(readProc(process.pid, 'stat')).reapedTicks;
  return {
    cpuMs: processes.reduce((sum, it) => sum + it.ownTicks + it.reapedTicks, ended) * MS_PER_TICK,
    memoryBytes: processes.reduce((sum, it) => sum + residentBytes(it), 0),
  };
}

/**
 * Samples until the returned function is called. Nothing is read or sent before the first pause is over.
 * Samples are a courtesy: no fault here reaches the step, and its report never waits for them.
 */
export function startSampling(deliver: (samples: Sample[]) => Promise<unknown>): () => void {
  const began = Date.now();
  let previous = { time: began, cpuMs: 0 };
  let waiting: Sample[] = [];
  let isSending = false;

  async function sample(): Promise<void> {
    const time = Date.now();
    timer = setTimeout(tick, Math.max(SAMPLE_MS, (time - began) / PAUSES_PER_AGE));
    const { cpuMs, memoryBytes } = measure();
    const cores = Math.max(0, cpuMs - previous.cpuMs) / Math.max(1, time - previous.time);
    previous = { time, cpuMs };
    waiting = [...waiting, { time, cores: Number(cores.toFixed(3)), memoryBytes }].slice(-BATCH_SAMPLES);
    if (isSending) return;
    isSending = true;
    await deliver(waiting.splice(0));
    isSending = false;
  }

  const tick = () => void sample().catch(() => clearTimeout(timer));
  // Off the beat, or a step of a round length would always end during a sample and have its report wait.
  let timer = setTimeout(tick, SAMPLE_MS * (0.5 + Math.random() / 2));
  return () => clearTimeout(timer);
}
