import { error, quote, warning } from '../../api/problem.ts';
import { didYouMean } from '../../api/suggest.ts';
import { harnessOf } from '../../protocol/conversations.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { reach, successors } from '../../workflow/graph.ts';
import { kindsIn } from '../../workflow/kinds/index.ts';
import type { Subject } from '../subject.ts';
import { orderIn } from './reads.ts';

type Written = Subject['steps'][number]['value'];

/** Each step with `continue`, and the step that it names. */
function* continuing({ steps, stepNames }: Subject) {
  for (const { value: step, path } of stepNames ? steps : []) {
    const named = step.agent?.continue;
    if (named === undefined) continue;
    const source = steps.find(({ value }) => value.name === named)?.value;
    yield { step, named, source, at: [...path, 'agent', 'continue'] };
  }
}

export function* continueNamesAnAgent(subject: Subject) {
  const agents = subject.steps.flatMap(({ value }) => (value.agent && value.name) ?? []);
  for (const { step, named, source, at } of continuing(subject)) {
    if (!source) {
      const mend = didYouMean(named, subject.stepNames ?? []) || ` Name one of its agents: ${agents.join(', ')}.`;
      yield error(at, `The Workflow has no step ${quote(named)}.${mend}`);
    } else if (!('agent' in source) && kindsIn(source).length > 0) {
      yield error(at, `${quote(named)} is no agent, so it has no conversation. Name one of ${agents.join(', ')}.`);
    } else if (source.forEach && !('forEach' in step)) {
      const mend = 'Give this step a "forEach" with the same items, or remove "continue".';
      yield error(at, `${quote(named)} has a conversation for each of its items. ${mend}`);
    }
  }
}

export function* continueNamesAnEarlierStep(subject: Subject) {
  const { graph } = subject;
  const all = [...continuing(subject)].filter(({ source }) => source?.agent);
  if (!graph || all.length === 0) return;
  const whyNotBefore = orderIn(graph, subject);
  for (const { step, named, at } of all) {
    const [own, source] = [graph.node(step.name ?? ''), graph.node(named)];
    if (!whyNotBefore(source, own) || reach(source.successors, successors).has(own)) continue;
    const [one, other] = [quote(own.name), quote(named)];
    if (source === own) {
      yield warning(at, `No loop leads back to ${one}, so it always starts a new conversation. Remove "continue".`);
    } else if (reach([own], successors).has(source)) {
      yield error(at, `${other} never ends before ${one} starts. Continue an earlier step.`);
    } else {
      const mend = `Add "next: [${own.name}]" to ${other}.`;
      yield error(at, `No edge leads from ${other} to ${one}, which so does not wait for it. ${mend}`);
    }
  }
}

/** Undefined where a template decides it. */
function harnessIn(pair: string | undefined): string | undefined {
  return pair?.includes('#') && !isTemplate(harnessOf(pair)) ? harnessOf(pair).trim() : undefined;
}

const harnessesOf = ({ agent }: Written) =>
  [agent?.harness, ...(agent?.escalate ?? []), ...(agent?.alternates ?? [])].map(harnessIn);

export function* continueKeepsToOneHarness(subject: Subject) {
  for (const { step, named, source, at } of continuing(subject)) {
    const own = harnessesOf(step);
    if (!source?.agent || own.includes(undefined)) continue;
    const [first, ...others] = harnessesOf(source);
    const moved = source.recover && others.find((it) => it !== undefined && !own.includes(it));
    if (first !== undefined && !own.includes(first)) {
      const mend = 'Give both steps the same harness. Their models may differ.';
      yield error(at, `The conversation of ${quote(named)} is ${first}'s, which ${own[0]} cannot read. ${mend}`);
    } else if (moved) {
      const mend = `Add a pair of ${moved} to this step's "alternates".`;
      yield warning(at, `Recovery may move ${quote(named)} to ${moved}, and this step then fails. ${mend}`);
    }
  }
}
