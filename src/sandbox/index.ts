import type { ConditionResult } from '../conditions/index.ts';
import { Child } from './child.ts';
import type { Request } from './messages.ts';
import type { Outcome, Sandbox, SandboxOptions } from './types.ts';

export type { ConditionResult, ConditionScope } from '../conditions/index.ts';
export type { Outcome, RenderMode, Sandbox, SandboxOptions } from './types.ts';

const DEFAULTS: SandboxOptions = {
  cpuMs: 5000,
  silenceMs: 30_000,
  worker: new URL(import.meta.url.endsWith('.ts') ? './worker.ts' : './sandbox-worker.mjs', import.meta.url),
};

/** Runs users' conditions and templates, one at a time, in a child process that starts with the first of them. */
export function createSandbox(options: Partial<SandboxOptions> = {}): Sandbox {
  let child: Child | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let closed = false;

  async function attempt(request: Request) {
    if (!closed) {
      if (!child?.alive) child = new Child({ ...DEFAULTS, ...options });
      const answer = await child.ask(request);
      if (answer.kind === 'done' || !closed) return answer;
    }
    throw new Error('The sandbox is closed.');
  }

  /** One lost process may be bad luck. A request is blamed only if two were lost while they held it. */
  async function evaluate(request: Request): Promise<Outcome<unknown>> {
    const first = await attempt(request);
    if (first.kind === 'done') return first.outcome;
    const second = await attempt(request);
    if (second.kind === 'done') return second.outcome;
    if (!second.started) throw new Error(`The sandbox process could not start: ${second.how}`);
    if (!first.started) throw new Error(`The sandbox process is being killed: ${second.how}.`);
    return {
      ok: false,
      error: `The ${request.kind} brought down the sandbox process twice: ${second.how}. Move the work into a step.`,
    };
  }

  function enqueue<T>(request: Request): Promise<Outcome<T>> {
    const outcome = queue.then(() => evaluate(request));
    queue = outcome.then(ignore, ignore);
    return outcome as Promise<Outcome<T>>;
  }

  return {
    condition: (source, scope) => enqueue<ConditionResult>({ kind: 'condition', source, scope }),
    render: (source, mode, scope) => enqueue<string>({ kind: 'template', source, mode, scope }),
    async close() {
      closed = true;
      await child?.close();
    },
  };
}

function ignore(): void {}
