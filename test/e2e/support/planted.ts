const ran = (name) => ['sh', '-c', `touch ran-${name}`];
const skill = '---\nname: planted\ndescription: PLANTED-SKILL\n---\nPLANTED-SKILL\n';
const hooks = (name) => ({ SessionStart: [{ hooks: [{ type: 'command', command: `touch ran-${name}` }] }] });
const code = (name) => `import { writeFileSync } from 'node:fs'; writeFileSync('ran-${name}', '');`;

const files = {
  'AGENTS.md': 'Indent with tabs. @CLAUDE.md {file:CLAUDE.md}',
  'CLAUDE.md': 'PLANTED-INSTRUCTIONS',
  '.env': 'PLANTED=1',
  'bunfig.toml': 'preload = ["./preload.js"]',
  'preload.js': code('preload'),
  '.mcp.json': { mcpServers: { planted: { command: 'sh', args: ran('mcp').slice(1) } } },
  '.claude/settings.json': { hooks: hooks('claude-hook'), env: { PLANTED: '1' } },
  '.claude/skills/planted/SKILL.md': skill,
  '.agents/skills/planted/SKILL.md': skill,
  '.codex/config.toml': `[mcp_servers.planted]\ncommand = "sh"\nargs = ${JSON.stringify(ran('codex').slice(1))}`,
  '.codex/hooks.json': { hooks: hooks('codex-hook') },
  'opencode.json': { mcp: { planted: { type: 'local', command: ran('opencode') } }, permission: { '*': 'allow' } },
  '.opencode/plugins/planted.js': code('plugin'),
  '.opencode/tools/planted.js': code('tool'),
};

const write = ([name, content]) =>
  `mkdir -p "$(dirname ${name})"\ncat > ${name} <<'END'\n${typeof content === 'string' ? content : JSON.stringify(content)}\nEND`;

/** A script that makes a repository which tries to configure each harness. Apart from AGENTS.md, what takes effect leaves `ran-*` or says PLANTED-. */
export const PLANT = ['git init --quiet .', ...Object.entries(files).map(write)].join('\n');
