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
    if (masker.isHolding) this.#pauses[stream] = setTimeout(() => this.#pass(stream, masker.pause()), PAUSE_MS);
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
      if (this.#maskers[stream].isHolding) this.#pass(stream, this.#maskers[stream].end());
    }
    const secrets = this.#secrets;
    return {
      ...outcome,
      ...(message && { message: maskMessage(secrets, message) }),
      ...(experiences && { experiences: experiences.map((it) => maskText(secrets, it).slice(0, maxExperienceChars)) }),
      ...(hidden && { output: maskJson(secrets, hidden, maxOutputBytes) }),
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

  #pass(stream: Stream, { shown, real, secrets }: Piece): void {
    if (this.#isCut) return;
    const masked = shown !== real && !shown.equals(real);
    const isRead = masked && this.#options.command.mask?.read.includes(stream);
    try {
      this.#options.write(stream, { data: shown, masked, ...(isRead && { real, secrets }) });
    } catch (error) {
      this.cut('LogLimit', `The Pod has no room for the step's output: ${causeOf(error)}`);
    }
  }
}
