import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { workflowSpec } from '../../src/api/workflow.ts';
import { checkRunSpec } from '../../src/validation/index.ts';
import routing from '../cases/routing.json' with { type: 'json' };
import { errorsOf } from '../unit/validation/errors.ts';
import { REFUSALS } from '../unit/validation/refusals.ts';

describe('any JSON', () => {
  const placesIn = (value, path = []) => [
    path,
    ...(typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => placesIn(value[key], [...path, key]))
      : []),
  ];
  const replaced = (value, [key, ...rest], by) => {
    if (key === undefined) return by;
    return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: replaced(value[key], rest, by) });
  };
  const samples = [...REFUSALS, ...routing.map(({ spec }) => ({ kind: 'Workflow', spec }))];

  test('in any place is judged without a crash, and what is admitted fits the schema', async () => {
    const value = fc.oneof(fc.constantFrom(undefined, null, [], {}, [null], 'a', 0), fc.jsonValue({ maxDepth: 2 }));
    const property = fc.property(fc.constantFrom(...samples), fc.nat(), value, ({ kind, spec }, at, by) => {
      const places = placesIn(spec);
      const changed = JSON.parse(JSON.stringify(replaced(spec, places[at % places.length], by) ?? null));
      if (errorsOf(kind, changed).length > 0 || kind === 'Run') return;
      expect(workflowSpec.safeParse(changed).error).toBeUndefined();
    });
    await fc.assert(property, { numRuns: 2000 });
  });

  test('may be nested deeper than the stack', () => {
    const deep = JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`);
    const workflow = {
      arguments: [{ name: 'x', type: 'list', default: deep }],
      steps: [{ name: 'a', script: 'true', next: deep }],
    };
    expect(checkRunSpec({ workflow, arguments: { x: deep } }, {}).errors).toHaveLength(2);
  });
});
