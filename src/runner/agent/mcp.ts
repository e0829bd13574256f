import { type NodeMcpRequestHandler, toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import type { Answer } from '../../protocol/agent.ts';
import { causeOf } from '../util.ts';
import { MCP_SERVER } from './adapter.ts';
import type { Tool } from './tools.ts';
import type { Transcript } from './transcript.ts';

/** Serves exactly these tools over MCP's HTTP transport. The operator checks a capsule's arguments. */
export class ToolServer {
  readonly #tools: Tool[];
  readonly #transcript: Transcript;
  readonly handle: NodeMcpRequestHandler;
  /** There are tools, and the harness has not asked for any. */
  unseen: boolean;

  constructor(tools: Tool[], transcript: Transcript) {
    this.#tools = tools;
    this.#transcript = transcript;
    this.unseen = tools.length > 0;
    // As a stream, the answer to a long call starts at once and is kept alive.
    this.handle = toNodeHandler(createMcpHandler(() => this.#server(), { responseMode: 'sse' }));
  }

  #server(): Server {
    const server = new Server({ name: MCP_SERVER, version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', () => {
      this.unseen = false;
      const tools = this.#tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        inputSchema: { ...inputSchema, type: 'object' as const },
      }));
      return { tools };
    });
    server.setRequestHandler('tools/call', async ({ params }) => {
      this.unseen = false;
      const { isError, text } = await this.#call(params.name, params.arguments ?? {});
      this.#transcript.add({ kind: 'notice', text: `[${params.name} ${isError ? 'failed' : 'answered'}] ${text}` });
      return { isError, content: [{ type: 'text' as const, text }] };
    });
    return server;
  }

  async #call(name: string, input: Record<string, unknown>): Promise<Answer> {
    const tool = this.#tools.find((tool) => tool.name === name);
    if (!tool) return { isError: true, text: `This step has no tool ${JSON.stringify(name)}.` };
    this.#transcript.add({ kind: 'tool', tool: name, detail: input });
    return tool.call(input).catch((error) => ({ isError: true, text: causeOf(error) }));
  }
}
