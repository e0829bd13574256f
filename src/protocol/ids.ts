/** One pass through a step. */
export interface VisitId {
  step: string;
  visit: number;
}

/** The work of a visit, or with `item` that of one `forEach` item, counted from 0. */
export interface TaskId extends VisitId {
  item?: number;
  /** One of the calls that this work's agent made, or one of its MCP servers, counted from 1. */
  call?: number;
}

/** What an attempt runs besides the step's own work, each in a Pod of its own. */
export type Stage = 'checkout' | 'inspect' | 'diagnose' | 'fix';

export interface AttemptId extends TaskId {
  attempt: number;
  /** Absent for the step's own work. */
  stage?: Stage;
}
