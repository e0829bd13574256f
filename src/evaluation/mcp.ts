import { LIMITS } from '../api/limits.ts';
import { DEFAULT_MCP_TIMEOUT_SECS } from '../api/mcp.ts';
import type { Tool } from '../api/tool.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import type { Inputs } from '../protocol/inputs.ts';
import { scriptInputs } from './inputs.ts';
import { type Render, renderSeconds } from './renderer.ts';

/** The inputs of an MCP server's task. It lasts as long as its agent, so `timeoutSecs` is not for its watchdog. */
export async function serverInputs(workflow: WorkflowSpec, entry: Tool, render: Render): Promise<Inputs> {
  const { command, url, headers = {} } = entry.mcp ?? {};
  const words: string[] = [];
  for (const [at, word] of command?.entries() ?? []) words.push(await render(`mcp.command[${at}]`, word));
  const given: Array<[string, string]> = [];
  for (const [name, value] of Object.entries(headers)) {
    if (typeof value === 'string') given.push([name, await render(`mcp.headers.${name}`, value)]);
  }
  const way =
    url === undefined
      ? { command: words }
      : { url: (await render('mcp.url', url)).trim(), headers: Object.fromEntries(given) };
  const timeoutSecs = (await renderSeconds(render, 'timeoutSecs', entry.timeoutSecs)) ?? DEFAULT_MCP_TIMEOUT_SECS;
  const inputs = await scriptInputs(workflow, entry, render);
  return { ...inputs, timeoutSecs: LIMITS.durationSecs, mcp: { ...way, timeoutSecs } };
}
