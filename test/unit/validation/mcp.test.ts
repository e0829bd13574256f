import { expect, test } from 'vitest';
import { formatProblem } from '../../../src/validation/index.ts';
import { errorsOf } from './errors.ts';

const faultsOf = (tool, rest = {}) =>
  errorsOf('Workflow', { tools: [{ name: 't', ...tool }], steps: [{ name: 'a', script: 'true' }], ...rest }).map(
    formatProblem,
  );

const command = ['serve'];
const url = 'https://mcp.example.com/mcp';
const secret = { prefix: '{{ as it is ', secretKeyRef: { name: 's', key: 'k' } };

test.each([
  [{ mcp: { command: ['serve', '--for={{ run.name }}'] }, allow: ['a.b'] }],
  [{ mcp: { url, headers: { Authorization: secret, 'X-Run': '{{ run.name }}' } }, network: 'open' }],
  [{ mcp: { url } }, { defaults: { network: { allow: ['mcp.example.com'] } } }],
  [{ mcp: { url: 'http://localhost:8080/mcp' } }],
])('admits %j', (...written) => expect(faultsOf(...written)).toEqual([]));

test.each([
  [{}, 'Give it "script" or "mcp"'],
  [{ script: 'true', mcp: { command } }, 'not both'],
  [{ script: 'true' }, 'description: A script needs one'],
  [{ script: 'true', description: 'Does.', allow: ['a'] }, 'allow: It lists the tools of an "mcp" server'],
  [{ mcp: { command }, arguments: [] }, "declares its tools' arguments itself"],
  [{ mcp: { command }, allow: ['a', 'a'] }, 'listed twice'],
  [{ mcp: { command }, allow: [] }, 'allow'],
  [{ mcp: {} }, 'either "command" or "url"'],
  [{ mcp: { command, url }, network: 'open' }, 'either "command" or "url"'],
  [{ mcp: { command, headers: {} } }, 'credentials in "env"'],
  [{ mcp: { command: ['npx -y server'] } }, 'Make each word an item'],
  [{ mcp: { command, args: ['a'] } }, 'its arguments under "command"'],
  [{ mcp: { command, env: {} } }, 'beside "mcp"'],
  [{ mcp: { command: ['serve', '{{ args.absent }}'] } }, 'mcp.command[1]'],
  [{ mcp: { url } }, 'network: { allow: [mcp.example.com] }'],
  [{ mcp: { url: 'mcp.example.com' } }, 'is no HTTP address'],
  [{ mcp: { url: 'https://a:b@mcp.example.com' }, network: 'open' }, 'from a Secret'],
  [{ mcp: { url, headers: { 'A B': '' } }, network: 'open' }, 'HTTP header'],
  [{ mcp: { url, headers: { A: '', a: '' } }, network: 'open' }, 'given twice'],
  [{ mcp: { url, headers: { A: '{{ nothing }}' } }, network: 'open' }, 'mcp.headers.A'],
])('refuses %j', (tool, fault) => expect(faultsOf(tool)).toEqual([expect.stringContaining(fault)]));
