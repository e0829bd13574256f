import type { Command } from 'commander';
import { Progress } from '../../views/text/progress.ts';
import { wantsJson } from '../options.ts';
import { print, printJson, warn } from '../terminal.ts';

interface Options {
  scenario?: string;
  workflow?: string;
  run?: string;
  library?: string[];
}

async function simulateFile(file: string, options: Options, command: Command): Promise<void> {
  const { chooseRun, loadWorkflow } = await import('../manifests/load.ts');
  const { loadScenario } = await import('../scenario.ts');
  const { createSandbox } = await import('../../sandbox/index.ts');
  const { simulate } = await import('../../simulation/simulate.ts');
  const workflow = await loadWorkflow(file, options.workflow, { library: options.library });
  const run = chooseRun(file, workflow, options.run);
  print(workflow.warnings, process.stderr);
  if (run?.spec.retryOf) warn('Without a cluster there is no earlier Run to reuse, so every step is simulated.');
  const scenario = await loadScenario(options.scenario);
  const sandbox = createSandbox();
  const given = { ...scenario, arguments: { ...run?.spec.arguments, ...scenario.arguments } };
  const cancelAtSecs = run?.spec.cancel ? 0 : undefined;
  const identity = { name: run?.name, namespace: run?.namespace ?? workflow.namespace };
  const result = await simulate(workflow.spec, given, sandbox, cancelAtSecs, identity).finally(() => sandbox.close());
  if (wantsJson(command)) return printJson(result);
  const progress = new Progress();
  print(result.events.flatMap((event) => progress.lines(event)));
}

export function registerSimulate(program: Command): void {
  program
    .command('simulate')
    .description('route a workflow through scripted results, without a cluster')
    .argument('<file>', 'a file with a Workflow or Run, or FLAKE#NAME; "-" is standard input')
    .option('--scenario <file>', 'the arguments and results (default: every step succeeds)')
    .option('--workflow <name>', 'which Workflow, if the file holds several')
    .option('--run <name>', 'which Run of it, if the file holds several')
    .option(
      '--library <file>',
      'a file with Workflows whose step templates it uses; repeat it for more',
      (file, earlier: string[] = []) => [...earlier, file],
    )
    .action(simulateFile);
}
