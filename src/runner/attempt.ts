import { type Command, type Interruption, REPORT_SECS, type Stream } from '../protocol/runner.ts';
import { environmentOf } from './environment.ts';
import { launch, launchFailure } from './launch.ts';
import { fifosOf, makePipes } from './pipes.ts';
import type { Exit, Host, Outcome, Program } from './program.ts';
import type { Standby } from './standby.ts';
import { Supervised } from './supervised.ts';
import { causeOf, sleep } from './util.ts';
import { perform, startFailed } from './work.ts';

const TERMINATED: Exit = { exitCode: 143, signalled: true };

type Write = (stream: Stream, data: Buffer) => void;
type Cause = { interruption: Interruption; message: string };

/** One command: all of its processes, under one watchdog and one limit on their output. */
export class Attempt {
  readonly #command: Command;
  readonly #write: Write;
  readonly #killAfterMs: number;
  #current: Supervised | undefined;
  /** The first interruption. It becomes the cause only if it stops a process or keeps one from starting. */
  #asked: Cause | undefined;
  #cause: Cause | undefined;
  #logBytes = 0;
  #logsCut = false;

  constructor(command: Command, write: Write) {
    this.#command = command;
    this.#write = write;
    this.#killAfterMs = command.graceSecs * 1000;
  }

  /** How long the runner may go on once its Pod is told to shut down: just within the Pod's grace period. */
  get lastWordMs(): number {
    return this.#killAfterMs + (REPORT_SECS - 1) * 1000;
  }

  /** `standby` is for the first process. `secret` is the runner's process secret, which an agent's calls need. */
  async run(folder: string, standby?: Standby, secret = ''): Promise<Outcome> {
    const { timeoutSecs } = this.#command;
    void sleep(timeoutSecs * 1000).then(() => this.interrupt('TimedOut', `Timed out after ${timeoutSecs} s.`));
    try {
      const outcome = await perform(this.#command, this.#host(folder, standby), secret);
      return { ...outcome, ...this.#cause };
    } catch (error) {
      return startFailed(launchFailure('script', error));
    }
  }

  interrupt(interruption: Interruption, message: string): void {
    if (this.#asked) return;
    this.#asked = { interruption, message };
    if (this.#current?.stop(this.#killAfterMs)) this.#cause = this.#asked;
  }

  kill(): void {
    this.#current?.kill();
  }

  #host(folder: string, standby: Standby | undefined): Host {
    const env = environmentOf(this.#command, folder);
    let count = 0;
    const run = async (program: Program): Promise<Exit> => {
      const suffix = count++ === 0 ? '' : `-${count}`;
      const way =
        standby && !suffix ? { pipes: standby.pipes, standby } : { pipes: await makePipes(fifosOf(folder, suffix)) };
      this.#cause ??= this.#asked;
      if (this.#cause) return TERMINATED;
      const launched = await launch(program, { ...env, ...program.env }, `${folder}/script${suffix}`, way);
      const current = new Supervised(launched);
      this.#current = current;
      program.signal?.addEventListener('abort', () => current.stop(this.#killAfterMs));
      return current.finish((stream, data) => (program[stream] ? program[stream](data) : this.#capture(stream, data)));
    };
    return { folder, run, log: (stream, data) => this.#capture(stream, Buffer.from(data)) };
  }

  #capture(stream: Stream, data: Buffer): void {
    if (this.#logsCut) return;
    const { maxLogBytes } = this.#command;
    try {
      this.#write(stream, data.subarray(0, maxLogBytes - this.#logBytes));
      this.#logBytes += data.length;
      if (this.#logBytes > maxLogBytes) this.#cutLogs(`The step printed more than the limit of ${maxLogBytes} bytes.`);
    } catch (error) {
      this.#cutLogs(`The Pod has no room for the step's output: ${causeOf(error)}`);
    }
  }

  /** This fails even a command that has ended well: conditions must not read part of a stream as the whole. */
  #cutLogs(message: string): void {
    this.#logsCut = true;
    this.interrupt('LogLimit', message);
    this.#cause ??= { interruption: 'LogLimit', message };
  }
}
