import { mkdirSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import type { Host } from '../program.ts';
import type { Adapter, Happening, Setting } from './adapter.ts';
import type { Ending } from './ending.ts';
import { brief, type Transcript } from './transcript.ts';

/** How long a harness may stay, idle, after its result. */
const LINGER_MS = 3000;
const POLL_MS = 250;
const COMPLAINT_CHARS = 500;

export interface Surroundings {
  host: Host;
  transcript: Transcript;
  stop: AbortController;
  isCallingModel(): boolean;
}

function happeningsIn(line: string, read: (event: unknown) => Happening[]): Happening[] {
  try {
    return read(JSON.parse(line));
  } catch {
    return line.trim() ? [{ kind: 'notice', text: line }] : [];
  }
}

/** Takes a harness's stdout. `end` gives the final message, if there was one. */
function readerFor({ read }: Adapter, { host, transcript }: Surroundings) {
  if (!read) {
    const parts: Buffer[] = [];
    const write = (data: Buffer) => {
      parts.push(data);
      host.log('stdout', data);
    };
    return { write, end: async () => Buffer.concat(parts).toString() };
  }
  const input = new PassThrough();
  const lines = createInterface({ input }).on('line', (line) => {
    for (const happening of happeningsIn(line, read)) transcript.add(happening);
  });
  async function end() {
    await new Promise((resolve) => lines.once('close', resolve) && input.end());
    if (transcript.result !== undefined) host.log('stdout', transcript.result);
    return transcript.result;
  }
  return { write: (data: Buffer) => void input.write(data), end };
}

function watchForLingering({ transcript, stop, isCallingModel }: Surroundings): NodeJS.Timeout {
  let idleMs = 0;
  return setInterval(() => {
    const isOver = (transcript.result ?? transcript.failure) !== undefined && !isCallingModel();
    idleMs = isOver ? idleMs + POLL_MS : 0;
    if (idleMs >= LINGER_MS) stop.abort();
  }, POLL_MS);
}

function writeFiles(home: string, files: Record<string, string> = {}): void {
  for (const [name, text] of Object.entries(files)) writeFileSync(`${home}/${name}`, text);
}

/** Runs a harness until it has gone. Its final message is then in the step's stdout. */
export async function runHarness(adapter: Adapter, setting: Setting, around: Surroundings): Promise<Ending> {
  const { host, transcript, stop } = around;
  const { before, argv, env, startIn, files } = adapter.invoke(setting);
  mkdirSync(setting.home, { recursive: true });
  if (startIn) mkdirSync(startIn, { mode: 0o555 });

  let said = '';
  const complaint = () => brief(said, COMPLAINT_CHARS);
  const stderr = (data: Buffer) => {
    said = (said + data).slice(-COMPLAINT_CHARS);
    host.log('stderr', data);
  };
  const shared = { cwd: startIn ?? setting.cwd, env, stderr, signal: stop.signal };
  if (before) {
    const printed: Buffer[] = [];
    const { exitCode } = await host.run({
      ...shared,
      run: { argv: before.argv },
      stdout: (data) => printed.push(data),
    });
    if (exitCode !== 0) return { exitCode, failure: `It could not ${before.purpose}. ${complaint()}`.trim() };
    writeFiles(setting.home, before.files?.(Buffer.concat(printed).toString()));
  }
  writeFiles(setting.home, files);

  const reader = readerFor(adapter, around);
  const watch = watchForLingering(around);
  const program = { ...shared, run: { argv }, input: setting.spec.prompt, stdout: reader.write };
  const { exitCode } = await host.run(program).finally(() => clearInterval(watch));
  const result = await reader.end();
  const { failure, misfit } = transcript;
  return { exitCode, result, failure, misfit, lingered: stop.signal.aborted, complaint: complaint() };
}
