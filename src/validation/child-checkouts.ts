import { checkoutPath } from '../api/checkout.ts';
import { type Problem, quote } from '../api/problem.ts';
import type { Step } from '../api/step.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import { buildGraph } from '../workflow/graph.ts';
import { overlapsOf } from './folders.ts';
import { type ChildOf, stepsBelow } from './tree.ts';

const mend = (workflow: string) => `In the Workflow ${quote(workflow)}, give the checkout "path: '{{ run.name }}'".`;

/** The folders that a step's child Runs clone into, as far as they are written out. The others are claimed when cloned. */
function foldersBelow(step: Step, childOf: ChildOf) {
  const written = stepsBelow(step, childOf).flatMap(({ step: { checkout }, name }) =>
    checkout && !isTemplate(checkout.path ?? '') ? [[checkoutPath(checkout.path), name] as const] : [],
  );
  return [...new Map(written)].map(([folder, below]) => ({ folder, below }));
}

/** For a Workflow whose children share its workspace: those that would clone over each other, or over its own steps. */
export function* checkChildCheckouts(workflow: WorkflowSpec, childOf: ChildOf): Generator<Problem> {
  if (!workflow.steps.some((step) => step.subgraph)) return;
  const graph = buildGraph(workflow);
  const own = graph.nodes.flatMap((node) => {
    const { checkout } = node.step;
    return checkout ? [{ node, folder: checkoutPath(checkout.path), below: '', index: 0 }] : [];
  });
  const ofChildren = graph.nodes.flatMap((node, index) =>
    foldersBelow(node.step, childOf).map((it) => ({ ...it, node, index })),
  );
  for (const { folder, below, index } of ofChildren.filter((it) => it.node.step.forEach)) {
    const message = `The child Runs of all items share the workspace and clone into ${quote(folder)}, each over the others' work.`;
    yield { path: ['steps', index, 'subgraph'], message: `${message} ${mend(below)}` };
  }
  for (const [{ folder, below, index }, other] of overlapsOf(graph, [...own, ...ofChildren])) {
    if (!below) continue;
    const message = `Its child Run shares the workspace and clones into ${quote(folder)}, where ${quote(other.node.name)} has its checkout.`;
    yield { path: ['steps', index, 'subgraph'], message: `${message} ${mend(below)}` };
  }
}
