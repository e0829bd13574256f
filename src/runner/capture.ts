import { cutAnswer } from '../protocol/agent.ts';
import { attemptLimitMessage, type Command, type Interruption, type Stream } from '../protocol/runner.ts';
import { Masker, type Piece } from './mask/masker.ts';
import { Secrets } from './mask/secrets.ts';
import { followMaskFile } from './mask/sources.ts';
import { maskJson, maskMessage, maskText } from './mask/texts.ts';
import type { Outcome } from './program.ts';
import type { Printed } from './spool.ts';
import { causeOf } from './util.ts';

/** How long a stream is silent before the end of its last line is no longer held back. */
const PAUSE_MS = 100;
const STREAMS = ['stdout', 'stderr'] as const;

export interface CaptureOptions {
  command: Command;
  folder: string;
  secrets: Secrets;
  write(stream: Stream, printed: Printed): void;
  /** Called once, when no more output can be kept. */
  onCut(interruption: Interruption, message: string): void;
}

/** All that a command says on its way out of the Pod: it is masked, and kept within the limit. */
export class Capture {
  /** A tool: what its agent has given it. They are masked second, so that the agent's text has them and no others. */
  readonly agentSecrets = new Secrets();
  readonly #agentMaskers = { stdout: new Masker(this.agentSecrets), stderr: new Masker(this.agentSecrets) };
  readonly #options: CaptureOptions;
  readonly #secrets: Secrets;
  readonly #readMaskFile: () => void;
  readonly #maskers: Record<Stream, Masker>;
  readonly #pauses: Partial<Record<Stream, NodeJS.Timeout>> = {};
  #bytes = 0;
  #isCut = false;
  /** $SLUICE_MASK could not be read, so nothing that the command says is known to be safe. */
  #isBlind = false;

  constructor(options: CaptureOptions) {
    const { command, folder, secrets } = options;
    this.#options = options;
    for (const value of command.mask?.secrets ?? []) secrets.add(value);
    for (const value of command.agentSecrets ?? []) this.agentSecrets.add(value);
    this.#secrets = command.mask ? secrets : new Secrets();
    this.#readMaskFile = command.mask ? followMaskFile(folder, secrets) : () => {};
    this.#maskers = { stdout: new Masker(this.#secrets), stderr: new Masker(this.#secrets) };
  }

  take(stream: Stream, data: Buffer): void {
    if (this.#isCut || !this.#learn()) return;
    const { maxLogBytes } = this.#options.command;
    const masker = this.#maskers[stream];
    this.#pass(stream, masker.write(data.subarray(0, maxLogBytes - this.#bytes)));
    this.#bytes += data.length;
    if (this.#bytes > maxLogBytes) this.cut('LogLimit', attemptLimitMessage(maxLogBytes));
    clearTimeout(this.#pauses[stream]);
    if (masker.isHolding || this.#agentMaskers[stream].isHolding)
      this.#pauses[stream] = setTimeout(() => this.#release(stream, 'pause'), PAUSE_MS);
  }

  /** For text that is about to be shortened, after which a secret in it would not be found. */
  mask(text: string): string {
    return this.#learn() ? maskText(this.#secrets, text) : '';
  }

  /** What is added to these is masked from then on, even for a step with `mask: false`. */
  secrets(): Secrets {
    if (!this.#learn()) throw new Error('$SLUICE_MASK cannot be read, so what to mask is not known.');
    return this.#secrets;
  }

  /** What is held back is lost too, since it may be the beginning of a secret. */
  cut(interruption: Interruption, message: string): void {
    if (this.#isCut) return;
    this.#isCut = true;
    this.#options.onCut(interruption, message);
  }

  /** Ends the streams, and masks what the outcome quotes of the command. */
  close(outcome: Outcome): Outcome {
    const { message, experiences, output } = outcome;
    const { mask, maxOutputBytes, maxExperienceChars } = this.#options.command;
    const hidden = mask?.output && output;
    if ((message || experiences || hidden) && !this.#learn()) return { exitCode: outcome.exitCode };
    for (const stream of STREAMS) {
      clearTimeout(this.#pauses[stream]);
      this.#release(stream, 'end');
    }
    const [secrets, { agentSecrets }] = [this.#secrets, this];
    const real = hidden ? maskJson(secrets, hidden, maxOutputBytes) : output;
    const shown = real && maskJson(agentSecrets, real, maxOutputBytes);
    return {
      ...outcome,
      ...(message && { message: maskMessage(agentSecrets, maskMessage(secrets, message)) }),
      ...(experiences && {
        experiences: experiences.map((it) =>
          maskText(agentSecrets, maskText(secrets, it)).slice(0, maxExperienceChars),
        ),
      }),
      ...(shown && { output: shown }),
      ...(real && shown !== real && { realOutput: cutAnswer(real) }),
    };
  }

  #learn(): boolean {
    try {
      this.#readMaskFile();
    } catch (error) {
      this.#isBlind = true;
      this.cut('InvalidOutput', `$SLUICE_MASK cannot be used: ${causeOf(error)}`);
    }
    return !this.#isBlind;
  }

  #release(stream: Stream, how: 'pause' | 'end'): void {
    const [own, agent] = [this.#maskers[stream], this.#agentMaskers[stream]];
    if (own.isHolding) this.#pass(stream, own[how]());
    if (agent.isHolding) this.#write(stream, agent[how](), true);
  }

  #pass(stream: Stream, piece: Piece): void {
    if (this.agentSecrets.isEmpty) this.#write(stream, piece, this.#options.command.mask?.read.includes(stream));
    else this.#write(stream, this.#agentMaskers[stream].write(piece.shown), true);
  }

  #write(stream: Stream, { shown, real, secrets }: Piece, isRead = false): void {
    if (this.#isCut) return;
    const masked = shown !== real && !shown.equals(real);
    try {
      this.#options.write(stream, { data: shown, masked, ...(masked && isRead && { real, secrets }) });
    } catch (error) {
      this.cut('LogLimit', `The Pod has no room for the step's output: ${causeOf(error)}`);
    }
  }
}
