import { test } from 'vitest';
import { expectServersToServe } from './support/mcp.ts';

test('Claude Code uses real MCP servers over stdio and HTTP', () =>
  expectServersToServe('claude-code#claude-opus-5-6'));
