import { CHECKOUT_FIELDS } from '../api/checkout.ts';
import type { LeaseClaims } from '../api/lease.ts';
import type { Draft, Path } from '../api/problem.ts';
import { type Placed, placed } from '../api/problem.ts';
import type { Step } from '../api/step.ts';
import type { Tool } from '../api/tool.ts';
import type { StepSettings } from '../api/workflow.ts';
import type { TemplateMode } from '../templates/index.ts';
import { KINDS, kindsIn } from '../workflow/kinds/index.ts';
import { podTemplatesOf } from '../workflow/pod-templates.ts';
import { leavesOf } from './forms.ts';
import { isFaulty, type Subject } from './subject.ts';

/** What templates see, by when they are rendered. */
const AT_START = ['args', 'run'];
const IN_STEP = ['args', 'run', 'from', 'steps', 'experiences'];
const IN_ITEM = [...IN_STEP, 'item'];
const AT_END = ['args', 'run', 'steps', 'experiences'];

/** A field that may hold a template. */
export interface Place {
  source: unknown;
  path: Path;
  variables: string[];
  /** The arguments of the tool that it belongs to, which it sees beside the Workflow's. A faulty name is undefined. */
  ownArgs?: Array<string | undefined>;
  mode?: TemplateMode;
  isDuration?: boolean;
}

type Spot = Omit<Place, 'variables'>;

const duration = (source: unknown, path: Path): Spot => ({ source, path, isDuration: true });

function* inValue(value: unknown, root: Path): Generator<Spot> {
  for (const { value: source, path } of leavesOf(value, root)) yield { source, path, mode: 'value' };
}

function* inLeases(leases: Draft<LeaseClaims> | undefined, owner: Path): Generator<Spot> {
  for (const { value, path } of placed(leases, [...owner, 'leases'])) {
    yield { source: value.resource, path: [...path, 'resource'] };
    yield duration(value.acquireTimeoutSecs, [...path, 'acquireTimeoutSecs']);
  }
}

function* inSettings(settings: Draft<StepSettings>, path: Path): Generator<Spot> {
  const { env = {}, timeoutSecs } = settings;
  for (const field of podTemplatesOf(settings)) yield { source: field.value, path: [...path, ...field.path] };
  for (const [name, source] of Object.entries(env)) yield { source, path: [...path, 'env', name] };
  yield { source: settings.workingDir, path: [...path, 'workingDir'] };
  yield duration(timeoutSecs, [...path, 'timeoutSecs']);
}

function* inTool({ value: tool, path }: Placed<Draft<Tool>>): Generator<Spot> {
  const ownArgs = isFaulty(tool, 'arguments') ? [undefined] : tool.arguments?.map((argument) => argument?.name);
  yield { source: tool.script, path: [...path, 'script'], mode: 'script', ownArgs };
  for (const { value: source, path: own } of leavesOf(tool.mcp, [...path, 'mcp'])) {
    // What is below a header names a Secret, and is no template.
    if (own.length <= path.length + 3) yield { source, path: own };
  }
  for (const spot of inSettings(tool, path)) yield { ...spot, ownArgs };
}

function* inStep({ value: step, path }: Placed<Draft<Step>>): Generator<Spot> {
  for (const field of kindsIn(step).flatMap((name) => [...KINDS[name].validation.templates(step)])) {
    const own = [...path, ...field.path];
    yield* field.mode === 'value' ? inValue(field.source, own) : [{ ...field, path: own }];
  }
  yield* inValue(step.with, [...path, 'with']);
  yield { source: step.check, path: [...path, 'check'], mode: 'script' };
  for (const field of CHECKOUT_FIELDS) yield { source: step.checkout?.[field], path: [...path, 'checkout', field] };
  for (const field of ['expectedSecs', 'stuckSecs'] as const) {
    yield duration(step.timeBudget?.[field], [...path, 'timeBudget', field]);
  }
  for (const field of ['artifacts', 'inputs'] as const) {
    for (const entry of placed<{ path?: string }>(step[field], [...path, field]))
      yield { source: entry.value.path, path: [...entry.path, 'path'] };
  }
  for (const entry of placed(step.cachedPaths, [...path, 'cachedPaths'])) {
    for (const { value: source, path: own } of leavesOf(entry.value, entry.path)) yield { source, path: own };
  }
  yield* inSettings(step, path);
  yield duration(step.retry?.backoffSecs, [...path, 'retry', 'backoffSecs']);
  yield duration(step.retry?.maxBackoffSecs, [...path, 'retry', 'maxBackoffSecs']);
  yield* inLeases(step.leases, path);
  yield { source: step.cache?.key, path: [...path, 'cache', 'key'] };
  yield duration(step.cache?.ttlSecs, [...path, 'cache', 'ttlSecs']);
}

function* inWorkflow({ spec, declared }: Subject): Generator<Spot> {
  yield { source: spec.description, path: ['description'] };
  for (const { value, path } of declared) {
    yield { source: value.defaultTemplate, path: [...path, 'defaultTemplate'], mode: 'value' };
  }
  yield duration(spec.timeoutSecs, ['timeoutSecs']);
  yield* inLeases(spec.leases, []);
  yield { source: spec.concurrency?.group, path: ['concurrency', 'group'] };
  yield { source: spec.recovery?.harness, path: ['recovery', 'harness'] };
  yield duration(spec.recovery?.timeoutSecs, ['recovery', 'timeoutSecs']);
}

function* seeing(variables: string[], spots: Iterable<Spot>): Generator<Place> {
  for (const spot of spots) yield { ...spot, variables };
}

export function* placesOf(subject: Subject): Generator<Place> {
  const { spec, steps, tools } = subject;
  yield* seeing(AT_START, inWorkflow(subject));
  yield* seeing(IN_STEP, inSettings(spec.defaults ?? {}, ['defaults']));
  yield { source: spec.instructions, path: ['instructions'], variables: IN_STEP };
  for (const tool of tools) yield* seeing(IN_STEP, inTool(tool));
  for (const step of steps) {
    for (const field of ['items', 'matrix', 'exclude'] as const) {
      yield* seeing(IN_STEP, inValue(step.value.forEach?.[field], [...step.path, 'forEach', field]));
    }
    yield* seeing('forEach' in step.value ? IN_ITEM : IN_STEP, inStep(step));
  }
  for (const [name, source] of Object.entries(spec.outputs ?? {})) {
    yield { source, path: ['outputs', name], variables: AT_END };
  }
}
