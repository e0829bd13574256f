import { error, listOf, quote } from '../../api/problem.ts';
import { namesOf, predecessors, reach, successors, targetsOf } from '../../workflow/graph.ts';
import type { Subject } from '../subject.ts';

export function* stepsAreReachable({ graph, spec }: Subject) {
  if (!graph) return;
  const { nodes, entries, finalizers } = graph;
  const reached = reach([...entries, ...finalizers], successors);
  if (entries.length === 0 && reached.size < nodes.length) {
    const [first = ''] = namesOf(nodes.filter((node) => !reached.has(node)));
    yield error(['entry'], `No step can start, as each waits for another. Name the first, as in "entry: [${first}]".`);
    return;
  }
  for (const [index, node] of nodes.entries()) {
    if (reached.has(node)) continue;
    const sources = namesOf(new Set(predecessors(node)));
    const why = sources.length > 0 ? `it follows only ${listOf(sources)}` : 'no edge leads to it';
    const mend = spec.entry ? 'add it to "entry"' : 'list the first steps under "entry"';
    const message = `The step ${quote(node.name)} is unreachable: ${why}. Add an edge from a step that runs, or ${mend}.`;
    yield error(['steps', index], message);
  }
}

export function* toleratedCodesGoOneWay({ graph }: Subject) {
  for (const [index, { name, step, outgoing }] of graph?.nodes.entries() ?? []) {
    const code = step.successExitCodes?.find((it) => it !== 0);
    const [always] = namesOf(targetsOf(outgoing.filter((edge) => !edge.condition)));
    const [sometimes] = namesOf(targetsOf(outgoing.filter((edge) => edge.condition)));
    if (code === undefined || always === undefined || sometimes === undefined) continue;
    const message =
      `With "successExitCodes", ${quote(name)} also goes on to ${quote(always)} after exit code ${code}, beside ` +
      `its conditional edge to ${quote(sometimes)}: both ways would run. Replace "next", or the edge without a ` +
      'condition, by an edge with the condition "exit_code == 0".';
    yield error(['steps', index, step.next?.length ? 'next' : 'successExitCodes'], message);
  }
}
