import { join } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { complete, registerCompletion } from '../../../src/cli/commands/completion.ts';
import { registerDev } from '../../../src/cli/commands/dev.ts';
import { registerLogs } from '../../../src/cli/commands/logs.ts';
import { addGlobalOptions } from '../../../src/cli/options.ts';
import { projectRoot } from '../../../src/dev/places.ts';

const program = new Command('sluice');
for (const register of [registerLogs, registerDev, registerCompletion]) register(program);
addGlobalOptions(program);

async function lookup(argument, operands, { namespace = 'default' }) {
  if (namespace === 'away') throw new Error('No cluster');
  return [[namespace, ...operands, argument].join('.'), '$(not a name)'];
}

test.each([
  ['', ['logs', 'dev', 'completion', 'help']],
  ['-n dev d', ['dev']],
  ['dev d', ['down']],
  ['dev up --ba', ['--bare']],
  ['completion ', ['bash', 'zsh', 'fish']],
  ['logs -o j', ['json']],
  ['logs --kubeconfig ', []],
  ['logs ', ['default.run']],
  ['--namespace=team logs -f land ', ['team.land.step']],
  ['logs -n away ', []],
  ['logs land merge ', []],
])('"sluice %s" completes to %j', async (line, expected) => {
  expect(await complete(program, line.split(' '), lookup)).toEqual(expected);
});

test('bash completes with the script', async () => {
  const script = `eval "$(sluice completion bash)"
    COMP_LINE='sluice --namespace=a dev  --bare'; COMP_POINT=25; _sluice; echo "\${COMPREPLY[@]}"`;
  const env = { PATH: `${join(projectRoot, 'bin')}:${process.env.PATH}` };
  expect((await execa('bash', ['-c', script], { env })).stdout).toBe('up env load down help');
});
