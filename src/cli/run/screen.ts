import { clearLine, createInterface, cursorTo, type Interface } from 'node:readline';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { type Line, neutral } from '../../views/line.ts';
import { print } from '../terminal.ts';

const DRAIN_MS = 50;

/** What was typed before a question appeared is no answer to it. Node has no tcflush, so it is read and dropped. */
async function dropTypeAhead(): Promise<void> {
  process.stdin.setRawMode(true).resume();
  await setTimeout(DRAIN_MS);
  // On a busy machine the timer may fire before the event loop has looked at the terminal.
  await setImmediate();
  process.stdin.setRawMode(false).pause();
}

/** Where `run` shows progress. Lines that arrive while a person types go above the prompt. */
export class Screen {
  readonly #stream: NodeJS.WriteStream;
  #prompt?: Interface;
  #inputEnded = false;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
  }

  get canAsk(): boolean {
    return Boolean(process.stdin.isTTY && this.#stream.isTTY) && !this.#inputEnded;
  }

  print(lines: Line[]): void {
    if (lines.length === 0) return;
    if (this.#prompt) this.#erasePrompt();
    print(lines, this.#stream);
    this.#prompt?.prompt(true);
  }

  /** One line of input; undefined if the question is withdrawn or the person presses Ctrl-D. */
  async ask(question: string, withdrawn: AbortSignal): Promise<string | undefined> {
    await dropTypeAhead();
    if (withdrawn.aborted) return undefined;
    const { promise, resolve } = Promise.withResolvers<string | undefined>();
    const prompt = createInterface({
      input: process.stdin,
      output: this.#stream,
      prompt: neutral(question),
      signal: withdrawn,
    });
    let answer: string | undefined;
    prompt.once('line', (line) => {
      answer = line;
      prompt.close();
    });
    prompt.once('close', () => {
      this.#prompt = undefined;
      if (answer === undefined) this.#erasePrompt();
      if (answer === undefined && !withdrawn.aborted) this.#inputEnded = true;
      resolve(answer);
    });
    // While it reads keys, the terminal raises no signal for Ctrl-C.
    prompt.once('SIGINT', () => {
      prompt.close();
      process.kill(process.pid, 'SIGINT');
    });
    this.#prompt = prompt;
    prompt.prompt();
    return promise;
  }

  #erasePrompt(): void {
    cursorTo(this.#stream, 0);
    clearLine(this.#stream, 0);
  }
}
