import type { Duration } from '../../api/fields.ts';
import type { Draft, Finding, Path } from '../../api/problem.ts';
import type { Step } from '../../api/step.ts';
import type { WorkflowSpec } from '../../api/workflow.ts';
import type { Decision } from '../../protocol/events.ts';
import type { AgentInputs, Inputs } from '../../protocol/inputs.ts';
import type { Result } from '../../protocol/result.ts';

/** A field that may hold a template. Its path starts at the step. */
export interface TemplateField {
  source: unknown;
  path: Path;
  /** With `value`, every string within the field is a template that keeps its type. */
  mode?: 'script' | 'value';
  isDuration?: boolean;
}

/** Renders one visit's templates. Each method is told the field, so that a fault can name it. */
export interface Renderer {
  workflow: WorkflowSpec;
  /** The time that 0 stands for on the Run's clock. It is not 0 only in a simulation. */
  clockStart: number;
  text(field: string, source: string): Promise<string>;
  seconds(field: string, duration?: Duration): Promise<number | undefined>;
  value(field: string, value: unknown): Promise<unknown>;
  /** What every step with a Pod has: its script, variables, checkout, check and timeout. */
  command(agent?: AgentInputs): Promise<Inputs>;
  /** Fails the step as a `TemplateError`. */
  fail(field: string, message: string): never;
}

/** A visit that has its inputs and its leases, and no attempt. */
export interface ReadyVisit {
  step: string;
  visit: number;
  inputs: Inputs;
  /** When it became ready, or when its gate opened. */
  since: number;
  /** Whether its gate is open. */
  isAsking: boolean;
}

/** Queues the first attempt, records an event, or ends the visit. */
export type Next = 'attempt' | { event: Decision } | { result: Result };

/** All that differs from one kind of step to another. Nothing is optional, so that a new kind cannot forget a part. */
export interface StepKind {
  /** Where its work happens. Nothing starts early behind a step without a Pod, which may take any time. */
  runsIn: 'pod' | 'child' | 'operator';

  validation: {
    /** The fields of a step that it has no use for, each with what to tell the user. */
    refuses: Partial<Record<keyof Step, string>>;
    /** The variables of a condition that it always leaves empty, each with the end of a sentence that says why. */
    leavesEmpty: Partial<Record<'output' | 'stdout' | 'stderr', string>>;
    templates(step: Draft<Step>): Iterable<TemplateField>;
    check(step: Draft<Step>): Iterable<Finding>;
  };

  inputs(step: Step, render: Renderer): Promise<Inputs>;

  decisions: {
    /** Undefined means that it goes on waiting. */
    next(visit: ReadyVisit, now: number): Next | undefined;
    /** When `next` has to be asked again, although nothing else has happened. */
    deadline(visit: ReadyVisit): number | undefined;
  };

  summary: {
    /** How graphs draw it. */
    shape: 'box' | 'rounded' | 'hexagon' | 'double';
    /** What it runs, for a line below its name. */
    subtitle(step: Step): string | undefined;
    /** The gist of its inputs, for lists of events. Undefined for inputs of another kind. */
    describe(inputs: Inputs): string | undefined;
    /** Its reason and message in the status while the operator holds it. Undefined if it never waits there. */
    waiting: { reason: string; message(visit: ReadyVisit): string } | undefined;
  };
}
