// `sluice dev` by itself, for when the rest of the command line does not load.
import { Command } from 'commander';
import { registerDev } from './commands/dev.ts';

const program = new Command('sluice');
registerDev(program);
await program.parseAsync().catch((error: Error) => program.error(error.message));
