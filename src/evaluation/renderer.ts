import type { Duration } from '../api/fields.ts';
import { secondsOf } from '../api/seconds.ts';
import { progressOf } from '../engine/queries.ts';
import type { RunState } from '../engine/state.ts';
import type { Sandbox } from '../sandbox/index.ts';
import { checkTemplate, type TemplateMode, type TemplateScope } from '../templates/index.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import { EvaluationError, type Ports, streamOf } from './ports.ts';

/** Renders the template in `field`, or throws an EvaluationError that names the field. */
export type Render = (field: string, source: string, mode?: TemplateMode) => Promise<string>;

type ScopeFor = (source: string, mode: TemplateMode) => Promise<TemplateScope>;

export function renderer(sandbox: Sandbox, scopeFor: ScopeFor): Render {
  return async (field, source, mode = 'text') => {
    if (mode !== 'value' && !isTemplate(source)) return mode === 'script' ? source.replaceAll('\r\n', '\n') : source;
    const outcome = await sandbox.render(source, mode, await scopeFor(source, mode));
    if (!outcome.ok) throw new EvaluationError(`${field}: ${outcome.error}`);
    return outcome.value;
  };
}

/** The results that a template may read. Logs are loaded only where it asks for them. */
async function stepsFor(state: RunState, ports: Ports, source: string, mode: TemplateMode) {
  const { reads } = checkTemplate(source, { mode });
  const steps: TemplateScope['steps'] = {};
  for (const node of state.graph.nodes) {
    const result = progressOf(state, node).latest?.result;
    if (!result || (reads.steps !== 'all' && !reads.steps.has(node.name))) continue;
    const { exitCode, reason, output = '{}', input, diagnosis } = result;
    const own: TemplateScope['steps'][string] = {
      exit_code: exitCode,
      reason,
      outputJson: output,
      input: { ...input },
      diagnosis: { ...diagnosis },
    };
    for (const { step = node.name, stream } of reads.streams) {
      if (step === node.name) own[stream] ??= await streamOf(ports, step, result, stream);
    }
    steps[node.name] = own;
  }
  return steps;
}

/** A renderer over a started Run. `variables` are those that depend on the place, such as `from`. */
export function runRenderer(state: RunState, ports: Ports, variables: Partial<TemplateScope> = {}): Render {
  const { run, pinned } = state.start;
  const failures = [...new Set(state.failures.map((failure) => failure.node.name))];
  return renderer(ports.sandbox, async (source, mode) => ({
    args: pinned.args,
    run: { name: run.name, namespace: run.namespace, failures },
    from: [],
    steps: await stepsFor(state, ports, source, mode),
    // A mention that is no variable costs just one needless read.
    experiences: (source.includes('experiences') && (await ports.experiences?.())) || [],
    ...variables,
  }));
}

export async function renderSeconds(render: Render, field: string, duration?: Duration): Promise<number | undefined> {
  if (duration === undefined) return undefined;
  const value = typeof duration === 'number' ? duration : await render(field, duration);
  const seconds = secondsOf(value);
  if (seconds !== undefined) return seconds;
  const shown = JSON.stringify(String(value).slice(0, 80));
  throw new EvaluationError(`${field}: ${shown} is not a whole number of seconds, up to a year.`);
}
