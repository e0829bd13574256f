import { error, type Path, placed, quote } from '../../api/problem.ts';
import { didYouMean } from '../../api/suggest.ts';
import { type Graph, type Node, reach, successors } from '../../workflow/graph.ts';
import { originOf } from '../../workflow/step-templates.ts';
import type { Subject } from '../subject.ts';

const FORMS = 'Give it one of "text", "diff: STEP", or "step" with "artifact".';

function* entriesOf({ steps }: Subject) {
  for (const { value: gate, path } of steps) {
    for (const { value: entry, path: at } of placed(gate.gate?.show, [...path, 'gate', 'show']))
      yield { gate, entry, at };
  }
}

export function* evidenceHasOneForm(subject: Subject) {
  for (const { entry, at } of entriesOf(subject)) {
    const forms = ['text' in entry, 'diff' in entry, 'step' in entry || 'artifact' in entry].filter(Boolean).length;
    if (forms !== 1) yield error(at, `It has ${forms === 0 ? 'nothing' : 'several things'} to show. ${FORMS}`);
    else if ('step' in entry !== 'artifact' in entry) yield error(at, `"step" and "artifact" go together. ${FORMS}`);
  }
}

/** A step template that is not at hand may bring a checkout or an artifact. */
const mayHaveMore = ({ step }: Node) => 'uses' in step && !originOf(step);

function diffFault(graph: Graph, source: Node): string | undefined {
  const { subgraph, gate, wait, checkout, alwaysRun } = source.step;
  const name = quote(source.name);
  if (subgraph) return `${name} is a subgraph, whose diffs stay with its child Run. Put the gate there.`;
  if (gate || wait) return `${name} runs no command, and so changes nothing. Name a step with a "checkout".`;
  const cloning = graph.nodes.filter((it) => (it.step.checkout && !it.step.forEach) || mayHaveMore(it));
  if (checkout || (alwaysRun && cloning.length > 0) || reach(cloning, successors).has(source)) return undefined;
  return `${name} has no "checkout", and follows no step with one. Name a step that has one.`;
}

function artifactFault(source: Node, artifact: string): string | undefined {
  const [name, names] = [quote(source.name), (source.step.artifacts ?? []).map((it) => it?.name)];
  if (source.step.subgraph)
    return `${name} is a subgraph, whose artifacts stay with its child Run. Put the gate there.`;
  if (names.includes(artifact) || !names.every(Boolean) || mayHaveMore(source)) return undefined;
  const mend = didYouMean(artifact, names) || ` Give it "artifacts: [{ name: ${artifact}, path: PATH }]".`;
  return `${name} has no artifact ${quote(artifact)}.${mend}`;
}

function orderFault(source: Node, gate: Node): string | undefined {
  if (gate.step.alwaysRun || reach(source.successors, successors).has(gate)) return undefined;
  const [one, other] = [quote(gate.name), quote(source.name)];
  if (reach([gate], successors).has(source)) return `${other} never ends before ${one} opens. Name an earlier step.`;
  return `No edge leads from ${other} to ${one}, which so does not wait for it. Add "next: [${gate.name}]" to ${other}.`;
}

export function* evidenceComesFromEarlierSteps(subject: Subject) {
  const { graph, stepNames } = subject;
  for (const { gate, entry, at } of entriesOf(subject)) {
    const name = entry.diff ?? entry.step;
    if (!stepNames || name === undefined) continue;
    const place: Path = [...at, entry.diff === undefined ? 'step' : 'diff'];
    if (!stepNames.includes(name)) {
      yield error(place, `There is no step ${quote(name)}.${didYouMean(name, stepNames)}`);
    } else if (graph && gate.name !== undefined) {
      const source = graph.node(name);
      const lack = entry.diff ? diffFault(graph, source) : entry.artifact && artifactFault(source, entry.artifact);
      const fault = lack || orderFault(source, graph.node(gate.name));
      if (fault) yield error(place, fault);
    }
  }
}
