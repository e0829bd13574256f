import { existsSync } from 'node:fs';
import { defaultShell, type Interpreter, strictly } from './shell.ts';

/**
 * The program and arguments that run a script's file. The `#!` line is read here and not by the kernel,
 * because the file may lie on a volume that is mounted noexec.
 */
export function interpreterOf(script: string, env: NodeJS.ProcessEnv = {}): Interpreter {
  const [, program, rest = ''] = /^#![ \t]*(\S+)(.*)/.exec(script) ?? [];
  if (!program) return strictly(defaultShell(), env);
  const options = rest.trim();
  // `env -S` does its own splitting, with quotes.
  return { argv: [program, ...(options.startsWith('-S') ? [options] : (options.match(/\S+/g) ?? []))] };
}

/** Also looks behind `env`, whose exit code 127 would pass for the script's own. */
export function missingInterpreter([program, first]: [string, ...string[]], path?: string): string | undefined {
  const exists = (name: string) =>
    name.includes('/')
      ? existsSync(name)
      : (path?.split(':').some((folder) => existsSync(`${folder || '.'}/${name}`)) ?? true);
  const behindEnv = program.endsWith('/env') && first && /^\w[^=]*$/.test(first) ? [first] : [];
  return [program, ...behindEnv].find((name) => !exists(name));
}
