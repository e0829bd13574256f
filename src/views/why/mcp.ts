import { taskKey } from '../../engine/tasks.ts';
import type { Node } from '../../workflow/graph.ts';
import { failure } from '../text/format.ts';
import { listingText } from '../text/mcp.ts';
import { subjectOf } from './attempts.ts';
import type { Cause } from './causes.ts';
import type { History, Numbered } from './history.ts';

export function serverCauses(history: History, node: Node, due: Numbered<'McpServerDue'>): Cause[] {
  const isOwn = (event: Numbered<'McpServerReady' | 'CallEnded'>) =>
    event.visit === due.visit && taskKey(event) === taskKey(due);
  const ready = history.all(node, 'McpServerReady').find(isOwn);
  const result = history.all(node, 'CallEnded').find(isOwn)?.result;
  const causes = [
    ...(ready ? [{ text: `It offered ${listingText(ready)}.` }] : []),
    ...(result?.reason ? [{ text: `It ${failure(result)}.` }] : []),
    ...(ready || result ? [] : [{ text: 'It has not listed its tools yet.' }]),
  ];
  return [{ text: `${subjectOf(due)} started the MCP server ${due.tool} (call ${due.call}):`, causes }];
}
