import { formatProblems } from '../api/problem.ts';
import type { Step } from '../api/step.ts';
import type { RunState } from '../engine/state.ts';
import type { TemplateScope } from '../templates/index.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import { resolveWith } from '../validation/step-templates.ts';
import { isFromTemplate, originOf, seesWorkflowArgument } from '../workflow/step-templates.ts';
import { EvaluationError, type Ports } from './ports.ts';
import { type Render, runRenderer } from './renderer.ts';

/** No YAML has garbled a number that a template gives, so where text is wanted it becomes that, with all its digits. */
async function renderArgument(render: Render, field: string, value: unknown, isText: boolean): Promise<unknown> {
  if (Array.isArray(value)) {
    const items = [];
    for (const [at, item] of value.entries()) items.push(await renderArgument(render, `${field}[${at}]`, item, isText));
    return items;
  }
  if (typeof value !== 'string' || !isTemplate(value)) return value;
  return JSON.parse(await render(field, value, 'value'), (_key, parsed, context?: { source?: string }) =>
    isText && (typeof parsed === 'number' || typeof parsed === 'boolean') ? context?.source : parsed,
  );
}

/** `args`, as the fields from a step's template see it. */
export async function argumentsOf(state: RunState, step: Step, render: Render): Promise<Record<string, unknown>> {
  const declared = originOf(step)?.arguments ?? [];
  const given: Array<[string, unknown]> = [];
  for (const [name, value] of Object.entries(step.with ?? {})) {
    const type = declared.find((it) => it.name === name)?.type;
    given.push([name, await renderArgument(render, `with.${name}`, value, type !== 'int' && type !== 'bool')]);
  }
  const { errors, args } = resolveWith(declared, Object.fromEntries(given));
  if (errors.length > 0) throw new EvaluationError(formatProblems(errors));
  const shared = Object.entries(state.start.pinned.args).filter(([name]) => seesWorkflowArgument(step, name));
  return { ...Object.fromEntries(shared), ...args };
}

/** A renderer for a step's fields. Those from its step template see that template's arguments, as data in `args`. */
export function stepRenderer(state: RunState, step: Step, ports: Ports, variables: Partial<TemplateScope>): Render {
  const own = runRenderer(state, ports, variables);
  if (!originOf(step)) return own;
  let args: Promise<Record<string, unknown>> | undefined;
  return async (field, source, mode) => {
    const [, root, key] = /^(\w*)\.?(.*)$/s.exec(field) ?? [];
    if (!isFromTemplate(step, root, key)) return own(field, source, mode);
    args ??= argumentsOf(state, step, own);
    const render = runRenderer(state, ports, { ...variables, args: await args });
    return render(`In the step template ${step.uses}, ${field}`, source, mode);
  };
}
