import { type ChildProcess, spawn } from 'node:child_process';
import { accessSync, constants, statSync, writeFileSync } from 'node:fs';
import { exportLines, quote } from '../protocol/shell.ts';
import { INHERITED } from './environment.ts';
import { type Fifos, fifosOf, openPipes, type Pipes } from './pipes.ts';
import { cannotHavePipefail, defaultShell, HAS_PIPEFAIL, type Interpreter, strictly } from './shell.ts';

/** Says that it is ready with 0 if it has pipefail, which spares the runner a process to find that out. */
const WAIT = `mkfifo "$1" "$2" && { ${HAS_PIPEFAIL}; echo $?; } && exec >/dev/null && read -r _ && . "$3"`;
/** No `&&` before the script, where `-e` would not hold. */
const WAIT_IN_PLACE = 'mkfifo "$1" "$2"; echo 1; exec >/dev/null; read -r _; . "$3"; set --; ';

/** Names that some shell drops, resets or keeps for itself. */
const NOT_CARRIED =
  /\W|^\d|^(|_|BASH.*|DIRSTACK|EPOCH.*|E?UID|FUNCNAME|GROUPS|HISTCMD|IFS|LINENO|OLDPWD|OPT(ARG|ERR|IND)|PPID|PS\d|S?RANDOM|SECONDS|SHELLOPTS|SHLVL)$/;
/** Far below the system's limits, which only a direct start can name. */
const MOST_CHARS = 32 * 1024;

export interface Start extends Interpreter {
  env: NodeJS.ProcessEnv;
  cwd?: string;
}

/**
 * The commands that turn a shell with the variables `inherited` into the program, unless it would notice the detour.
 * Only variables that differ are named, so no Secret is. `inPlace` says that the shell is the program already.
 */
export function handOver(
  { argv, setup, env, cwd }: Start,
  inherited: NodeJS.ProcessEnv,
  [out, err]: Fifos,
  inPlace = false,
): string | undefined {
  const names = Object.keys({ ...inherited, ...env });
  if (names.some((name) => NOT_CARRIED.test(name) || env[name] === undefined)) return undefined;
  if (JSON.stringify([argv, env]).length > MOST_CHARS) return undefined;
  const changed = names.filter((name) => env[name] !== inherited[name]).map((name) => [name, env[name]]);
  return [
    cwd ? `cd -P ${quote(cwd)} || exit\nunset OLDPWD\n` : '',
    exportLines({ ...Object.fromEntries(changed), ...(!inPlace && setup) }),
    `exec ${inPlace ? '' : argv.map(quote).join(' ')} </dev/null >${quote(out)} 2>${quote(err)}\n`,
  ].join('');
}

/** A shell's failure to enter or run something would pass for the script's own exit code. */
function isSure(path: string, kind: 'isFile' | 'isDirectory'): boolean {
  try {
    accessSync(path, constants.X_OK);
    return path.startsWith('/') && statSync(path)[kind]();
  } catch {
    return false;
  }
}

interface Waiting extends Interpreter {
  /** The command line that it can carry out by itself. */
  standsFor?: string[];
}

/** Bash is slow to start, so where it runs the scripts it is also the one to wait, and needs no second start. */
function waitingShell(folder: string): Waiting {
  const files = [...fifosOf(folder), `${folder}/start`];
  const shell = cannotHavePipefail('/bin/sh') ? defaultShell(false) : undefined;
  if (shell?.kind !== 'bash') return { argv: ['/bin/sh', '-c', WAIT, 'sh', ...files] };
  const script = `${folder}/script`;
  const { argv, setup } = strictly(shell, INHERITED, WAIT_IN_PLACE);
  return { argv: [...argv, script, ...files], setup, standsFor: [...strictly(shell, INHERITED).argv, script] };
}

/** A shell that makes the pipes and then waits to become the first script: under gVisor, Node takes 30 ms to fork. */
export class Standby {
  readonly pipes: Pipes;
  readonly #shell: ChildProcess;
  readonly #folder: string;
  readonly #standsFor: string[] | undefined;

  private constructor(shell: ChildProcess, folder: string, standsFor?: string[]) {
    this.#standsFor = standsFor;
    this.pipes = openPipes(fifosOf(folder));
    this.#shell = shell;
    this.#folder = folder;
  }

  /** Undefined in an image without a shell or mkfifo. */
  static start(folder: string): Promise<Standby | undefined> {
    const { argv, setup, standsFor } = waitingShell(folder);
    const shell = spawn(argv[0], argv.slice(1), {
      env: { ...INHERITED, ...setup },
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    return new Promise((resolve) => {
      for (const event of ['error', 'exit']) shell.once(event, () => resolve(undefined));
      shell.stdin.on('error', () => {});
      shell.stdout.once('data', (status: Buffer) => {
        defaultShell(status.toString().startsWith('0'));
        resolve(new Standby(shell, folder, standsFor));
      });
    });
  }

  /** Writes what the shell is to do, if it can be trusted with that start. Nothing runs yet. */
  brief(start: Start): boolean {
    const isAlive = this.#shell.exitCode === null && this.#shell.signalCode === null;
    const isFit = isAlive && isSure(start.argv[0], 'isFile') && isSure(start.cwd ?? '/', 'isDirectory');
    const inPlace = start.argv.join('\0') === this.#standsFor?.join('\0');
    const commands = isFit && handOver(start, INHERITED, fifosOf(this.#folder), inPlace);
    if (commands) writeFileSync(`${this.#folder}/start`, commands);
    return Boolean(commands);
  }

  /** Gives the process that now is the program, if the shell can do that. It is of no more use either way. */
  become(start: Start | undefined): ChildProcess | undefined {
    if (!start || !this.brief(start)) return void this.#shell.stdin?.end();
    this.#shell.stdin?.write('\n');
    return this.#shell;
  }
}
