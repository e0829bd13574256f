import type { Step } from '../api/step.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import { reach } from '../workflow/graph.ts';

export type ChildOf = (name: string) => WorkflowSpec | undefined;

const calledBy = (steps: Step[] = []): string[] => steps.flatMap(({ subgraph }) => subgraph?.workflow ?? []);

const namesBelow = (steps: Step[], childOf: ChildOf): Set<string> =>
  reach(calledBy(steps), (name) => calledBy(childOf(name)?.steps));

/** Every step at any depth below a subgraph step, with its Workflow and that Workflow's name. */
export const stepsBelow = (caller: Step, childOf: ChildOf) =>
  [...namesBelow([caller], childOf)].flatMap((name) => {
    const workflow = childOf(name);
    return workflow ? workflow.steps.map((step) => ({ step, name, workflow })) : [];
  });

/** Those of the Workflows that hand a workspace to their children: their own, or one that they were handed. */
export function sharingAWorkspace(workflows: WorkflowSpec[], childOf: ChildOf): Set<WorkflowSpec> {
  const owners = workflows.filter(({ workspace, steps }) => workspace ?? steps.some((step) => step.checkout));
  return reach(owners, ({ steps }) => calledBy(steps).flatMap((name) => childOf(name) ?? []));
}
