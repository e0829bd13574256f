import type { Happening } from './adapter.ts';

const textOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

export function brief(value: unknown, max = 300): string {
  const text = textOf(value).replace(/\s+/g, ' ').trim();
  return text.length > max ? `${text.slice(0, max)}…` : text;
}

/** What an agent has done so far. It prints each thing as it happens. */
export class Transcript {
  readonly #print: (line: string) => void;
  readonly #mask: (text: string) => string;
  readonly toolCalls = new Map<string, number>();
  #lastText = '';
  result: string | undefined;
  failure: string | undefined;
  misfit = false;

  constructor(print: (line: string) => void, mask = (text: string) => text) {
    this.#print = print;
    this.#mask = mask;
  }

  /** Masks first, since a secret that is cut short would not be found. */
  #brief(value: unknown, max?: number): string {
    return brief(this.#mask(textOf(value)), max);
  }

  add(happening: Happening): void {
    switch (happening.kind) {
      case 'turn':
        [this.#lastText, this.result, this.failure] = ['', undefined, undefined];
        break;
      case 'text':
        this.#lastText = happening.text;
        this.#print(`[agent] ${this.#brief(happening.text, 2000)}`);
        break;
      case 'tool':
        this.toolCalls.set(happening.tool, (this.toolCalls.get(happening.tool) ?? 0) + 1);
        this.#print(`[${happening.tool}] ${this.#brief(happening.detail)}`);
        break;
      case 'notice':
        this.#print(this.#brief(happening.text));
        break;
      case 'result':
        this.result = happening.text ?? this.#lastText;
        break;
      case 'misfit':
        [this.result, this.misfit] = [this.#lastText, true];
        break;
      case 'failure':
        this.failure = this.#brief(happening.text, 1000);
        this.#print(`[error] ${this.failure}`);
    }
  }
}
