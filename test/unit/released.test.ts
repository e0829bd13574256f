import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { RESOURCES, schemaOf } from '../../src/api/crds.ts';
import { ANY_VALUE, INT_OR_STRING } from '../../src/api/structural.ts';
import { collections, manifestsOf } from '../support/released.ts';

/** The facts and decisions of commit 110ea7e. */
const EVENT_TYPES = `
  RunStarted RunRefused StopRequested InputsRendered RenderFailed ResultReused LeasesAwaited LeasesGranted
  LeasesDeadlocked ChildStarted WorkerStopped ConditionsEvaluated ToolCalled ModelCalled Briefed PodCreated PodDropped
  PodChanged PodRemoved AttemptWaiting AttemptStarted AttemptKilled AttemptEnded GateAnswered OutputsRendered
  StepDue VisitStarted AttemptQueued CallEnded DiagnosisRequested Diagnosed AttemptStopping GateOpened LeasesRequested
  ItemStarted ItemEnded VisitEnded EdgesRouted FailureOpened FailureRetired FailureFinal VisitSuperseded StepSkipped
  PreludeEnded RunStopping RunEnded`.match(/\w+/g);

test('the released records have every released type of event', () => {
  const types = collections().events.flatMap(({ events }) => events.map(({ type }) => type));
  expect(new Set(types)).toEqual(new Set(EVENT_TYPES));
});

/** A CRD's schema as JSON Schema, in which a field that the API server would drop is an error. */
function withoutPruning({ properties, items, additionalProperties, ...schema }) {
  const inner = Object.entries(properties ?? {}).map(([name, field]) => [name, withoutPruning(field)]);
  return {
    ...schema,
    ...(schema[INT_OR_STRING] && { type: ['integer', 'string'] }),
    ...(properties && { properties: Object.fromEntries(inner), additionalProperties: Boolean(schema[ANY_VALUE]) }),
    ...(items && { items: withoutPruning(items) }),
    ...(additionalProperties && { additionalProperties: withoutPruning(additionalProperties) }),
  };
}

const RELEASED = RESOURCES.filter(({ kind }) => ['Workflow', 'Run', 'Lease'].includes(kind));

test.each(RELEASED)("a released $kind fits today's CRD, and loses no field", (resource) => {
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const fits = ajv.compile(withoutPruning(schemaOf(resource)));
  const stored = manifestsOf(resource.kind);
  expect(stored).not.toEqual([]);
  for (const { metadata, spec, status } of stored) {
    // The webhook, and not the CRD, refuses a spec's unknown fields.
    expect(resource.spec.safeParse(spec).error, metadata.name).toBeUndefined();
    expect(fits({ spec, status }), `${metadata.name}: ${ajv.errorsText(fits.errors)}`).toBe(true);
  }
  expect(fits({ spec: stored[0].spec, status: { unknown: 1 } })).toBe(false);
});
