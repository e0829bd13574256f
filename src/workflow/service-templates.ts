import { type Draft, type Placed, placed } from '../api/problem.ts';
import type { StepSettings } from '../api/workflow.ts';

/** The fields of a step's services that may be templates. Their paths start at the step. */
export function* serviceFieldsOf({ services }: Draft<StepSettings>): Generator<Placed<unknown>> {
  for (const { value: service, path } of placed(services, ['services'])) {
    yield { value: service.image, path: [...path, 'image'] };
    for (const field of ['command', 'args'] as const) yield* placed(service[field], [...path, field]);
    yield* placed(service.ready?.command, [...path, 'ready', 'command']);
    for (const [name, value] of Object.entries(service.env ?? {})) yield { value, path: [...path, 'env', name] };
    for (const side of ['requests', 'limits'] as const) {
      for (const [name, value] of Object.entries(service.resources?.[side] ?? {}))
        yield { value, path: [...path, 'resources', side, name] };
    }
  }
}
