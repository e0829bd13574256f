import type { Node } from '../../workflow/graph.ts';
import { label } from '../text/format.ts';
import { subjectOf } from './attempts.ts';
import type { Cause } from './causes.ts';
import type { Numbered } from './history.ts';

/** Which conversation a task was given, or why none. */
export function continuationCauses(node: Node, rendered: Numbered<'InputsRendered'>): Cause[] {
  const { continues } = rendered.inputs;
  if (!continues) return [];
  const [{ step, visit, kept }, subject, named] = [continues, subjectOf(rendered), node.step.agent?.continue];
  const anew = `${subject} started a new conversation, because`;
  if (visit === undefined) return [{ text: `${anew} ${step} had not run before.` }];
  const forItem = rendered.item === undefined ? '' : ' for this item';
  if (!kept) return [{ text: `${anew} visit ${visit} of ${step} left none${forItem}.` }];
  const whose = `the conversation of visit ${visit} of ${label({ step, item: kept.item })}`;
  const origin = step === named ? '' : `, which had continued that of ${named}`;
  const isReadable = 'digest' in kept && rendered.inputs.agent?.pair.startsWith(`${kept.harness}#`);
  return [{ text: `${subject} ${isReadable ? 'continued' : 'could not continue'} ${whose}${origin}.` }];
}
