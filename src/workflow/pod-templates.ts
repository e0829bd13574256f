import type { Draft, Placed } from '../api/problem.ts';
import type { StepSettings } from '../api/workflow.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import { serviceFieldsOf } from './service-templates.ts';

function* fieldsOf({ image, resources, files = [] }: Draft<StepSettings>): Generator<Placed<unknown>> {
  yield { value: image, path: ['image'] };
  for (const [at, file] of files.entries()) yield { value: file?.text, path: ['files', at, 'text'] };
  for (const side of ['requests', 'limits'] as const) {
    for (const [name, value] of Object.entries(resources?.[side] ?? {}))
      yield { value, path: ['resources', side, name] };
  }
}

/** The templates that end up in a Pod's spec, and not in its command. Their paths start at the step. */
export const podTemplatesOf = (settings: Draft<StepSettings>): Array<Placed<string>> =>
  [...fieldsOf(settings), ...serviceFieldsOf(settings)].filter(
    (field): field is Placed<string> => typeof field.value === 'string' && isTemplate(field.value),
  );
