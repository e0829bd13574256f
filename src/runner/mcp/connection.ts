import { Client, type RequestOptions, SdkErrorCode, SdkHttpError, type Tool } from '@modelcontextprotocol/client';
import type { Answer } from '../../protocol/agent.ts';
import { causeOf, codeOf, LONGEST_TIMER_MS } from '../util.ts';
import { textOfResult } from './answers.ts';
import type { Fail, Link } from './link.ts';

const RENEWED = '[The server had ended its session, so this call began a new one. What the old one held is gone.]\n';

/** A failed fetch names its cause only further down. */
function causesOf(error: unknown): string {
  let text = error instanceof SdkHttpError ? `HTTP ${error.status}: ${error.message}` : causeOf(error);
  for (let it = error; it instanceof Error && it.cause; it = it.cause) {
    if (!text.includes(causeOf(it.cause))) text += `: ${causeOf(it.cause)}`;
  }
  return text;
}

/** The protocol's word for a session that the server no longer knows. The request was not carried out. */
const hasExpired = (client: Client, error: unknown): boolean =>
  error instanceof SdkHttpError && error.status === 404 && client.transport?.sessionId !== undefined;

/** The client of one server. What its methods throw has a message that can be shown. */
export class Connection {
  readonly link: Link;
  readonly #timeoutSecs: number;
  #client: Promise<Client> | undefined;
  /** Ends the requests that are open. */
  #open = new AbortController();

  constructor(linkFor: (fail: Fail) => Link, timeoutSecs: number) {
    this.#timeoutSecs = timeoutSecs;
    this.link = linkFor((cause) => {
      this.#open.abort(cause);
      this.#open = new AbortController();
    });
  }

  list(): Promise<Tool[]> {
    return this.#request(async (options) => {
      const client = await this.#session(options);
      return (await client.listTools(undefined, options)).tools;
    });
  }

  call(name: string, given: Record<string, unknown>): Promise<Answer> {
    return this.#request(async (options) => {
      async function ask(client: Client, note = ''): Promise<Answer> {
        const result = await client.callTool({ name, arguments: given }, options);
        return { isError: result.isError === true, text: note + textOfResult(result) };
      }
      const session = this.#session(options);
      const client = await session;
      return ask(client).catch(async (error) => {
        if (!hasExpired(client, error)) throw error;
        // Another call may have begun the new session already.
        if (this.#client === session) this.#client = undefined;
        return ask(await this.#session(options), RENEWED);
      });
    });
  }

  #session(options: RequestOptions): Promise<Client> {
    this.#client ??= this.#connect(options).catch((error) => {
      this.#client = undefined;
      throw error;
    });
    return this.#client;
  }

  async #connect(options: RequestOptions): Promise<Client> {
    const client = new Client({ name: 'sluice', version: '1' }, this.link.options);
    await client.connect(this.link.open(), options);
    return client;
  }

  async #request<T>(make: (options: RequestOptions) => Promise<T>): Promise<T> {
    const { signal } = this.#open;
    try {
      return await make({ timeout: Math.min(this.#timeoutSecs * 1000, LONGEST_TIMER_MS), signal });
    } catch (error) {
      if (signal.aborted) throw new Error(signal.reason);
      if (codeOf(error) !== SdkErrorCode.RequestTimeout) throw new Error(causesOf(error));
      throw new Error(`The server did not answer within the tool's timeoutSecs, ${this.#timeoutSecs} s.`);
    }
  }
}
