import type { StepStatus } from '../../api/run.ts';
import { fold, type RunState } from '../../engine/state.ts';
import { projectStatus } from '../../engine/status.ts';
import type { EdgeFate, RunEvent } from '../../protocol/events.ts';
import type { Edge, Node } from '../../workflow/graph.ts';

export type Numbered<Type = RunEvent['type']> = Extract<RunEvent, { type: Type }> & { seq: number };

/** One time that an edge was read. */
export type Reading = EdgeFate & Omit<Numbered<'EdgesRouted'>, 'edges'>;

/** A Run's events, indexed for asking why. */
export class History {
  readonly state: RunState;
  readonly events: Numbered[];
  readonly #byStep: Map<string, Numbered[]>;
  readonly #readings: Map<number, Reading[]>;
  readonly #statuses: Map<string, StepStatus>;

  constructor(events: RunEvent[]) {
    this.state = fold(events);
    this.events = events.map((event, seq) => ({ ...event, seq }));
    this.#byStep = Map.groupBy(this.events, (event) => ('step' in event ? event.step : ''));
    const readings = this.events
      .filter((event) => event.type === 'EdgesRouted')
      .flatMap(({ edges, ...routed }) => edges.map((fate) => ({ ...routed, ...fate })));
    this.#readings = Map.groupBy(readings, ({ edge }) => edge);
    this.#statuses = new Map(projectStatus(this.state).steps?.map((status) => [status.name, status]));
  }

  eventsOf(node: Node): Numbered[] {
    return this.#byStep.get(node.name) ?? [];
  }

  all<Type extends RunEvent['type']>(node: Node, type: Type): Numbered<Type>[] {
    return this.eventsOf(node).filter((event): event is Numbered<Type> => event.type === type);
  }

  readings(edge: Edge): Reading[] {
    return this.#readings.get(edge.id) ?? [];
  }

  status(node: Node): StepStatus {
    return this.#statuses.get(node.name) ?? { name: node.name, phase: 'Pending', visits: 0 };
  }
}
