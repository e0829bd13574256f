// The entry of mcp.cjs, which the runner loads in the Pod of an MCP server. Here it is that server's client.
import { once } from 'node:events';
import { Client, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { cutAnswer } from '../../protocol/agent.ts';
import type { McpAnswer, McpCall, McpMessage, McpReply, McpSpec, McpTool } from '../../protocol/mcp.ts';
import { openChannel } from '../channel.ts';
import { launchFailure } from '../launch.ts';
import type { Host, Outcome } from '../program.ts';
import { causeOf, codeOf, LONGEST_TIMER_MS, sleep } from '../util.ts';
import { allowedTools, textOfResult } from './answers.ts';
import { httpLink } from './http.ts';
import type { Link } from './link.ts';
import { stdioLink } from './stdio.ts';

export interface Surroundings {
  host: Host;
  /** The variables that a program in this Pod gets. */
  env: NodeJS.ProcessEnv;
  cwd?: string;
  /** The runner's process secret. */
  secret: string;
  /** Aborts with the outcome to report. */
  stopped: AbortSignal;
}

const REPEAT_MS = 50;

/** A failed fetch names its cause only further down. */
function causesOf(error: unknown): string {
  let text = error instanceof SdkHttpError ? `HTTP ${error.status}: ${error.message}` : causeOf(error);
  for (let it = error; it instanceof Error && it.cause; it = it.cause) {
    if (!text.includes(causeOf(it.cause))) text += `: ${causeOf(it.cause)}`;
  }
  return text;
}

/** One session with a server, from its start until it or its agent ends. */
class Session {
  readonly #spec: McpSpec;
  readonly #surroundings: Surroundings;
  readonly #send = openChannel();
  readonly #link: Link;
  readonly #client: Client;
  /** The answers that are on their way to the operator. */
  readonly #deliveries = new Set<Promise<unknown>>();
  /** Ends the requests that are open. */
  #open = new AbortController();
  #isReady = false;
  #isOver = false;

  constructor(spec: McpSpec, surroundings: Surroundings) {
    const { host, env, cwd } = surroundings;
    const fail = (cause: string) => {
      this.#open.abort(cause);
      this.#open = new AbortController();
    };
    this.#spec = spec;
    this.#surroundings = surroundings;
    this.#link = spec.command ? stdioLink(spec.command, cwd, host, fail) : httpLink(spec, env, fail);
    this.#client = new Client({ name: 'sluice', version: '1' }, this.#link.options);
  }

  async run(): Promise<Outcome> {
    const { stopped } = this.#surroundings;
    const outcome = await Promise.race([
      this.#serve(),
      this.#link.exited.then(
        ({ exitCode }) => (this.#isReady ? { exitCode } : this.#failure(`It exited with code ${exitCode}.`)),
        (error) => this.#failure(launchFailure('program', error)),
      ),
      once(stopped, 'abort').then((): Outcome => stopped.reason),
    ]);
    this.#isOver = true;
    await Promise.all([...this.#deliveries, this.#link.close()]);
    return outcome;
  }

  #failure(cause: string): Outcome {
    return { exitCode: 125, interruption: 'StartFailed', message: cause + this.#link.complaint() };
  }

  #mask = (text: string): string => this.#surroundings.host.mask?.(text) ?? text;

  /** Throws an error whose message can be shown. */
  async #request<T>(make: (options: { timeout: number; signal: AbortSignal }) => Promise<T>): Promise<T> {
    const [{ timeoutSecs }, { signal }] = [this.#spec, this.#open];
    try {
      return await make({ timeout: Math.min(timeoutSecs * 1000, LONGEST_TIMER_MS), signal });
    } catch (error) {
      if (signal.aborted) throw new Error(signal.reason);
      if (codeOf(error) !== SdkErrorCode.RequestTimeout) throw new Error(causesOf(error));
      throw new Error(`The server did not answer within the tool's timeoutSecs, ${timeoutSecs} s.`);
    }
  }

  async #list(): Promise<McpTool[]> {
    await this.#request((options) => this.#client.connect(this.#link.transport, options));
    const { tools } = await this.#request((options) => this.#client.listTools(undefined, options));
    return allowedTools(tools, this.#spec.allow, this.#mask);
  }

  async #tell(message: Omit<McpMessage, 'process'>): Promise<McpCall[]> {
    for (;;) {
      const { calls } = (await this.#send('mcp', { ...message, process: this.#surroundings.secret })) as McpReply;
      if (calls) return calls;
      await sleep(REPEAT_MS);
    }
  }

  /** Returns only if the server cannot be used. */
  async #serve(): Promise<Outcome> {
    try {
      const tools = await this.#list();
      this.#isReady = true;
      await this.#tell({ tools });
    } catch (error) {
      return this.#failure(causeOf(error));
    }
    for (let after = 0; ; ) {
      for (const call of await this.#tell({ after })) {
        after = call.call;
        if (!this.#isOver) void this.#answer(call);
      }
    }
  }

  async #answer({ call, tool: name, arguments: given }: McpCall): Promise<void> {
    const { isError, text } = await this.#request((options) =>
      this.#client.callTool({ name, arguments: given }, options),
    ).then(
      (result) => ({ isError: result.isError === true, text: textOfResult(result) }),
      (error) => ({ isError: true, text: causeOf(error) }),
    );
    // The operator ends the calls that a server leaves open, and says how the server ended.
    if (this.#isOver) return;
    const answer: McpAnswer = { call, isError, text: cutAnswer(this.#mask(text)) };
    // If the Pod is dismissed, the request for calls learns of it too.
    const delivery = this.#tell({ answer }).catch(() => {});
    this.#deliveries.add(delivery);
    await delivery;
    this.#deliveries.delete(delivery);
  }
}

export async function serveMcp(spec: McpSpec, surroundings: Surroundings): Promise<Outcome> {
  const { stopped } = surroundings;
  try {
    return stopped.aborted ? stopped.reason : await new Session(spec, surroundings).run();
  } catch (error) {
    return { exitCode: 125, interruption: 'StartFailed', message: causeOf(error) };
  }
}
