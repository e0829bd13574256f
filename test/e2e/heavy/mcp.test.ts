import { test } from 'vitest';
import { expectServersToServe } from '../support/mcp.ts';

test.for(['codex#gpt-6.2-sol', 'opencode#qwen3-coder'])(
  '%s uses real MCP servers over stdio and HTTP',
  expectServersToServe,
);
