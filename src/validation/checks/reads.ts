import { error, type Path, quote } from '../../api/problem.ts';
import type { Step } from '../../api/step.ts';
import { didYouMean } from '../../api/suggest.ts';
import { type Graph, type Node, reach, successors } from '../../workflow/graph.ts';
import { INPUT_TYPES } from '../comparisons.ts';
import { stepsAlwaysReadBy } from '../forms.ts';
import { placesOf } from '../places.ts';
import type { Subject } from '../subject.ts';

const GUARD = 'guard it with "| default(...)"';

/** A template that reads a step which has not run fails the Run, after all the work before it. */
export function* templatesReadEarlierSteps(subject: Subject) {
  const { graph } = subject;
  if (!graph) return;
  const byName = new Map(graph.nodes.map((node) => [node.name, node]));
  const whyNotBefore = orderIn(graph, subject);
  for (const { source, path, variables } of placesOf(subject)) {
    if (typeof source !== 'string' || !variables.includes('steps')) continue;
    const messages = new Set<string>();
    for (const [name = '', field, key] of stepsAlwaysReadBy(source)) {
      const read = byName.get(name);
      if (!read) continue;
      const reader = readersOf(path, graph).find((it) => whyNotBefore(read, it));
      const message = reader ? whyNotBefore(read, reader) : field === 'input' && keyFault(read, key);
      if (message) messages.add(message);
    }
    for (const message of messages) yield error(path, message);
  }
}

function keyFault({ name, step }: Node, key: string | undefined): string | undefined {
  if (key === undefined || (step.gate && INPUT_TYPES.has(`input.${key}`))) return undefined;
  if (!('gate' in step)) return `${quote(name)} is no gate, so its "input" is empty. Read the gate's step instead.`;
  const keys = ['acknowledged', 'option', 'comment', 'by'];
  if (keys.includes(key)) return undefined;
  return `A gate's answer has no key ${quote(key)}. Its keys are ${keys.join(', ')}.${didYouMean(key, keys)}`;
}

/** The steps that are sure to render the template at a path. */
function readersOf([field, key, name]: Path, { nodes }: Graph): Node[] {
  if (field === 'steps') return nodes.slice(Number(key), Number(key) + 1);
  if (field === 'instructions') return nodes.filter(({ step }) => step.agent);
  const inherits = (step: Step) => (key === 'env' ? step.env?.[name ?? ''] : step[key as keyof Step]) === undefined;
  return field === 'defaults' ? nodes.filter(({ step }) => step.script !== undefined && inherits(step)) : [];
}

/** Tells why one step cannot be counted on to have ended when another first starts. */
export function orderIn(
  graph: Graph,
  { steps }: Subject,
  guard = GUARD,
): (read: Node, reader: Node) => string | undefined {
  const superseding = new Map(graph.nodes.map((node) => [node.name, [] as Node[]]));
  for (const [index, node] of graph.nodes.entries()) {
    for (const name of steps[index]?.value.supersedes ?? []) superseding.get(name ?? '')?.push(node);
  }
  // A step that supersedes another has that one's edges read again.
  const waits = new Map(
    graph.nodes.map((node) => [node, node.predecessors.flatMap((it) => [it, ...(superseding.get(it.name) ?? [])])]),
  );
  const awaited = (node: Node) => waits.get(node) ?? [];
  const reachable = reach([...graph.entries, ...graph.finalizers], successors);
  const main = reach(graph.entries, successors);
  const known = new Map<Node, { ancestors: Set<Node>; earlier: Set<Node>; ended: Set<Node> }>();

  function survey(reader: Node) {
    const ancestors = reach(awaited(reader), awaited);
    const earlier = reach([...graph.entries, ...graph.finalizers], successors, (node) => node === reader);
    const lineage = [reader, ...ancestors];
    const isLast = lineage.some((node) => graph.finalizers.includes(node));
    // An `alwaysRun` step that follows a failure starts only once that failure's handlers have had their turn.
    const handlers = lineage.some(({ step }) => step.alwaysRun)
      ? [...ancestors].flatMap(({ outgoing }) => outgoing.filter((edge) => edge.condition).map((edge) => edge.to))
      : [];
    return { ancestors, earlier, ended: isLast ? main : reach(handlers, successors) };
  }

  return (read, reader) => {
    if (!reachable.has(reader) || !reachable.has(read)) return undefined;
    const { ancestors, earlier, ended } = known.get(reader) ?? survey(reader);
    known.set(reader, { ancestors, earlier, ended });
    if (earlier.has(read) && (ancestors.has(read) || ended.has(read))) return undefined;
    const [one, other] = [quote(reader.name), quote(read.name)];
    if (read === reader)
      return `${one} reads its own result, which its first visit lacks. Read another step, or ${guard}.`;
    if (!earlier.has(read))
      return `${one} reads ${other}, which runs only after it. Read an earlier step, or ${guard}.`;
    return `${one} reads ${other}, but no edge leads from there to it, so it does not wait for it. Add "next: [${reader.name}]" to ${other}, or ${guard}.`;
  };
}
