import { z } from 'zod';
import { API_VERSION, GROUP } from '../../api/names.ts';
import type { Argument } from '../../api/workflow.ts';
import type { RunStarted } from '../../protocol/events.ts';
import type { TaskId } from '../../protocol/ids.ts';
import { formatProblems, resolveArguments } from '../../validation/index.ts';
import { asWritten } from '../../workflow/step-templates.ts';

/** They are stored in one event. */
const MANIFEST_CHARS = 2 * 1024 * 1024;

const title = z.string().min(1).max(2000);

export const subTasks = z
  .array(
    z.union([
      title.transform((text) => ({ title: text, arguments: {} })),
      z.object({ title, arguments: z.record(z.string(), z.unknown()).default({}) }),
    ]),
  )
  .min(1)
  .max(10);

const without = (left: Argument[], values: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(values).filter(([key]) => !left.some(({ name }) => name === key)));

/** Several steps, items and visits of one Run may be split. */
function stemOf(run: string, { step, item, visit }: TaskId): string {
  const parts = [step.toLowerCase().replaceAll('_', '-'), item, visit > 1 ? `visit-${visit}` : undefined];
  return [run.slice(0, 150).replace(/[.-]+$/, ''), ...parts.filter((part) => part !== undefined)].join('-');
}

/** A Run for each sub-task, or why they are no good. The model cannot choose what is mounted. */
export function proposals(
  { run, pinned, workflowName, budget }: RunStarted,
  task: TaskId,
  parts: z.infer<typeof subTasks>,
): { manifests: object[] } | string {
  const declared = pinned.workflow.arguments ?? [];
  // What a template derives, such as a branch's name, has to follow each sub-task's own arguments.
  const inherited = without(
    declared.filter((it) => it.defaultTemplate),
    pinned.args,
  );
  const directories = declared.filter((it) => it.type === 'directory');
  const manifests = parts.map((part, at) => ({
    apiVersion: API_VERSION,
    kind: 'Run',
    metadata: {
      name: `${stemOf(run.name, task)}-part-${at + 1}`,
      namespace: run.namespace,
      annotations: { [`${GROUP}/sub-task`]: part.title, [`${GROUP}/split-from`]: run.name },
    },
    spec: {
      ...(workflowName ? { workflowRef: { name: workflowName } } : { workflow: asWritten(pinned.workflow) }),
      arguments: { ...inherited, ...without(directories, part.arguments), ...pinned.directories },
      ...(budget && { budget }),
    },
  }));
  const faults = manifests.flatMap(({ spec }) => resolveArguments(pinned.workflow, spec.arguments).errors);
  if (faults.length > 0)
    return `The sub-tasks' arguments do not fit the Workflow: ${formatProblems(faults.slice(0, 3))}`;
  return JSON.stringify(manifests).length > MANIFEST_CHARS ? 'The sub-tasks are too large to record.' : { manifests };
}
