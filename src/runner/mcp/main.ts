// The entry of mcp.cjs, which the runner loads in the Pod of an MCP server. Here it is that server's client.
import { once } from 'node:events';
import { cutAnswer } from '../../protocol/agent.ts';
import type { McpAnswer, McpCall, McpMessage, McpReply, McpSpec } from '../../protocol/mcp.ts';
import { openChannel } from '../channel.ts';
import { launchFailure } from '../launch.ts';
import { Secrets } from '../mask/secrets.ts';
import { maskText } from '../mask/texts.ts';
import type { Host, Outcome } from '../program.ts';
import { causeOf, sleep } from '../util.ts';
import { allowedTools } from './answers.ts';
import { Connection } from './connection.ts';
import { httpLink } from './http.ts';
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

/** Passes calls from the operator to a server, and its answers back, until the server or its agent ends. */
class Bridge {
  readonly #spec: McpSpec;
  readonly #surroundings: Surroundings;
  readonly #send = openChannel();
  readonly #server: Connection;
  /** The answers that are on their way to the operator. */
  readonly #deliveries = new Set<Promise<unknown>>();
  #isReady = false;
  #isOver = false;

  constructor(spec: McpSpec, surroundings: Surroundings) {
    const { host, env, cwd } = surroundings;
    this.#spec = spec;
    this.#surroundings = surroundings;
    this.#server = new Connection(
      (fail) => (spec.command ? stdioLink(spec.command, cwd, host, fail) : httpLink(spec, env, fail)),
      spec.timeoutSecs,
    );
  }

  async run(): Promise<Outcome> {
    const { stopped } = this.#surroundings;
    const outcome = await Promise.race([
      this.#serve(),
      this.#server.link.exited.then(
        ({ exitCode }) => (this.#isReady ? { exitCode } : this.#failure(`It exited with code ${exitCode}.`)),
        (error) => this.#failure(launchFailure('program', error)),
      ),
      once(stopped, 'abort').then((): Outcome => stopped.reason),
    ]);
    this.#isOver = true;
    await Promise.all([...this.#deliveries, this.#server.link.close()]);
    return outcome;
  }

  #failure(cause: string): Outcome {
    return { exitCode: 125, interruption: 'StartFailed', message: cause + this.#server.link.complaint() };
  }

  #mask = (text: string): string => this.#surroundings.host.mask?.(text) ?? text;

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
      const tools = allowedTools(await this.#server.list(), this.#spec.allow, this.#mask);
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

  async #answer({ call, tool: name, arguments: given, secrets = [] }: McpCall): Promise<void> {
    const { agentSecrets = new Secrets() } = this.#surroundings.host;
    // They stay, since a server may repeat in a later answer what it was given now.
    for (const value of secrets) agentSecrets.add(value);
    const { isError, text } = await this.#server
      .call(name, given)
      .catch((error) => ({ isError: true, text: causeOf(error) }));
    // The operator ends the calls that a server leaves open, and says how the server ended.
    if (this.#isOver) return;
    const real = this.#mask(text);
    const shown = maskText(agentSecrets, real);
    const answer: McpAnswer = {
      call,
      isError,
      text: cutAnswer(shown),
      ...(shown !== real && { real: cutAnswer(real) }),
    };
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
    return stopped.aborted ? stopped.reason : await new Bridge(spec, surroundings).run();
  } catch (error) {
    return { exitCode: 125, interruption: 'StartFailed', message: causeOf(error) };
  }
}
