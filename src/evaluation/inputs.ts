import { LIMITS } from '../api/limits.ts';
import type { Pinned } from '../api/pinned.ts';
import { describe, formatProblem } from '../api/problem.ts';
import { DEFAULT_CACHE_TTL_SECS, DEFAULT_TIMEOUT_SECS, type Step } from '../api/step.ts';
import { settingsOf, type WorkflowSpec } from '../api/workflow.ts';
import { fingerprint, readByTools } from '../engine/fingerprint.ts';
import { absolutePath } from '../pods/files.ts';
import type { Inputs } from '../protocol/inputs.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import { kindOf } from '../workflow/kinds/index.ts';
import type { Renderer } from '../workflow/kinds/kind.ts';
import { type Exclusion, expand, type Matrix, matrixFaults } from '../workflow/matrix.ts';
import { renderCheckout, renderTimeBudget } from './command.ts';
import { parseExactly } from './json.ts';
import { renderLeases } from './leases.ts';
import { renderPod } from './pod.ts';
import { EvaluationError, type Ports } from './ports.ts';
import { type Render, renderSeconds } from './renderer.ts';

async function renderVariable(render: Render, name: string, source: string): Promise<string> {
  const field = `env.${name}`;
  const value = await render(field, source);
  if (value.includes('\0')) throw new EvaluationError(`${field}: an environment variable cannot hold a NUL character.`);
  if (Buffer.byteLength(value) <= LIMITS.envValueBytes) return value;
  const limit = `${LIMITS.envValueBytes / 1024} KiB`;
  throw new EvaluationError(`${field}: the value is longer than ${limit}. Put the template in the script instead.`);
}

export async function scriptInputs(workflow: WorkflowSpec, step: Step, render: Render): Promise<Inputs> {
  const settings = settingsOf(workflow, step);
  const env: Array<[string, string]> = [];
  for (const [name, value] of Object.entries(settings.env ?? {})) {
    if (typeof value === 'string') env.push([name, await renderVariable(render, name, value)]);
  }
  return {
    script: await render('script', step.script ?? '', 'script'),
    env: Object.fromEntries(env),
    timeoutSecs: await renderSeconds(render, 'timeoutSecs', settings.timeoutSecs ?? DEFAULT_TIMEOUT_SECS),
    backoffSecs: await renderSeconds(render, 'retry.backoffSecs', step.retry?.backoffSecs),
    maxBackoffSecs: await renderSeconds(render, 'retry.maxBackoffSecs', step.retry?.maxBackoffSecs),
    pod: await renderPod(settings, render),
    workingDir: settings.workingDir && absolutePath((await render('workingDir', settings.workingDir)).trim()),
  };
}

/** Renders every string in a list or map, each to a value of its own type. */
async function renderValue(
  render: Render,
  field: string,
  value: unknown,
  parse: (json: string) => unknown = JSON.parse,
): Promise<unknown> {
  if (typeof value === 'string') return isTemplate(value) ? parse(await render(field, value, 'value')) : value;
  if (typeof value !== 'object' || value === null) return value;
  const entries: Array<[string, unknown]> = [];
  for (const [key, it] of Object.entries(value))
    entries.push([key, await renderValue(render, `${field}.${key}`, it, parse)]);
  return Array.isArray(value) ? entries.map(([, it]) => it) : Object.fromEntries(entries);
}

function rendererFor(workflow: WorkflowSpec, step: Step, render: Render, ports: Ports): Renderer {
  return {
    workflow,
    clockStart: ports.clockStart ?? 0,
    text: render,
    seconds: (field, duration) => renderSeconds(render, field, duration),
    value: (field, value) => renderValue(render, field, value),
    async command(agent) {
      const inputs = await scriptInputs(workflow, step, render);
      // Cached results are keyed by these in this order.
      return {
        ...inputs,
        agent,
        check: step.check && (await render('check', step.check, 'script')),
        checkout: await renderCheckout(step, render),
        timeoutSecs: (await renderTimeBudget(step, render, ports.timeBudgetFloor)) ?? inputs.timeoutSecs,
      };
    },
    fail(field, message) {
      throw new EvaluationError(`${field}: ${message}`);
    },
  };
}

export function bounded(inputs: Inputs): Inputs {
  if (Buffer.byteLength(JSON.stringify(inputs)) <= LIMITS.renderedBytes) return inputs;
  throw new EvaluationError(`The step's templates give more than ${LIMITS.renderedBytes / 2 ** 20} MiB in all.`);
}

/** Renders all of a step's templates for one visit, or for one item. */
export async function renderInputs(
  pinned: Pinned,
  step: Step,
  render: Render,
  ports: Ports,
  carried: Inputs = {},
): Promise<Inputs> {
  const work = { ...(await kindOf(step).inputs(step, rendererFor(pinned.workflow, step, render, ports))), ...carried };
  const leases = await renderLeases(render, step.leases);
  if (!step.cache) return bounded({ ...work, leases });
  const key = await render('cache.key', step.cache.key);
  const others = pinned.workflow.steps.map(({ name }) => name);
  const results: string[] = [];
  for (const name of readByTools(pinned.workflow, step, 'steps', others))
    results.push(await render('cache', `{{ steps[${JSON.stringify(name)}] | default('') | tojson }}`));
  const hash = fingerprint(pinned, step, work, [
    key,
    settingsOf(pinned.workflow, step).image ?? ports.defaultImage ?? '',
    ...results,
  ]);
  const ttlSecs = (await renderSeconds(render, 'cache.ttlSecs', step.cache.ttlSecs)) ?? DEFAULT_CACHE_TTL_SECS;
  return bounded({ ...work, leases, cache: { hash, ttlSecs } });
}

type ForEach = NonNullable<Step['forEach']>;

async function renderMatrix(forEach: ForEach, render: Render): Promise<object[]> {
  const matrix = await renderValue(render, 'forEach.matrix', forEach.matrix, parseExactly);
  const exclude = (await renderValue(render, 'forEach.exclude', forEach.exclude ?? [])) as Exclusion[];
  const [fault] = matrixFaults(matrix, exclude);
  if (fault) throw new EvaluationError(formatProblem({ ...fault, path: ['forEach', ...fault.path] }));
  return expand(matrix as Matrix, exclude);
}

export async function renderItems(forEach: ForEach, render: Render): Promise<Inputs> {
  const items =
    forEach.matrix === undefined
      ? await renderValue(render, 'forEach.items', forEach.items, parseExactly)
      : await renderMatrix(forEach, render);
  if (!Array.isArray(items)) {
    throw new EvaluationError(
      `forEach.items: ${describe(items)} is not a list. For lines of text, use the split filter.`,
    );
  }
  if (items.length > LIMITS.items) {
    throw new EvaluationError(`forEach.items: there are ${items.length} items, but the limit is ${LIMITS.items}.`);
  }
  return bounded({ items: items.map((item) => JSON.stringify(item)) });
}
