import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';

/** What runs a script's file, which is one more argument. */
export interface Interpreter {
  argv: [string, ...string[]];
  /** Variables for the interpreter alone. It removes them before the script begins. */
  setup?: Record<string, string>;
}

/** A shell that has the option `pipefail`, if the image has any. */
export interface Shell {
  command: [string, ...string[]];
  kind: 'sh' | 'bash' | 'ash' | 'without pipefail';
}

/** Succeeds in a shell that has the option. `command` keeps one that lacks it from exiting. */
export const HAS_PIPEFAIL = 'command set -o pipefail 2>/dev/null';

/** Dash's `echo`: it reads backslashes, but fewer than `%b` does elsewhere, and knows no option but `-n`. */
const ECHO = `echo() {
  { local - && set +x || :; local IFS=' ' _end='\\n' _text _letter; } 2>/dev/null
  if [ "\${1-}" = -n ]; then _end=; shift; fi
  _text=$*
  case $_text in *\\\\[xuUE\\"\\'?]*)
    local LC_ALL=C _slash='\\' _octal='\\0134'
    _text=\${_text//"$_slash$_slash"/"$_octal"}
    for _letter in x u U E \\" \\' \\?; do _text=\${_text//"$_slash$_letter"/"$_octal$_letter"}; done
  esac
  command printf "%b$_end" "$_text"
}`;

/** Ordinary variables in dash. Bash changes them by itself, until they are unset. */
const SPECIAL = ['GROUPS', 'HISTCMD', 'RANDOM', 'SECONDS'];
/** Bash makes these read-only, unless it inherits them. */
const READ_ONLY = ['UID', 'EUID'];

const STRICT = ['-e', '-o', 'pipefail'];

/**
 * A shell that stands in for a `/bin/sh` without pipefail is made to act like dash, for which the script was written.
 * It runs the commands `first` just before the script.
 */
export function strictly({ command, kind }: Shell, env: NodeJS.ProcessEnv, first = ''): Interpreter {
  if (kind === 'without pipefail') return { argv: [...command, '-e'] };
  if (kind === 'sh') return { argv: [...command, ...STRICT] };
  const absent = (names: string[]) => names.filter((name) => env[name] === undefined);
  const prelude = `unset _SLUICE_PRELUDE ${absent([...SPECIAL, ...READ_ONLY]).join(' ')}\n${ECHO}`;
  // Without +B, bash would make two words of {"a":1,"b":2}.
  const options = kind === 'bash' ? ['--posix', '--norc', '+B', ...STRICT] : STRICT;
  return {
    argv: [...command, ...options, '-c', `eval "$_SLUICE_PRELUDE"; ${first}. "$0"`],
    setup: { ...Object.fromEntries(absent(READ_ONLY).map((name) => [name, '0'])), _SLUICE_PRELUDE: prelude },
  };
}

const hasPipefail = ([program, ...rest]: Shell['command']): boolean =>
  spawnSync(program, [...rest, '-c', HAS_PIPEFAIL], { stdio: 'ignore', env: {} }).status === 0;

/** The best shell among the image's `folders`. */
export function findShell(shHasPipefail: boolean, folders: string[]): Shell {
  if (shHasPipefail) return { command: ['/bin/sh'], kind: 'sh' };
  const find = (name: string) => folders.map((folder) => `${folder}/${name}`).find((path) => existsSync(path));
  const bash = find('bash');
  if (bash) return { command: [bash], kind: 'bash' };
  const busybox = find('busybox');
  if (busybox && hasPipefail([busybox, 'sh'])) return { command: [busybox, 'sh'], kind: 'ash' };
  return { command: ['/bin/sh'], kind: 'without pipefail' };
}

/** Spares dash its trial, which takes a process. Larger shells are not worth reading. */
export function cannotHavePipefail(program: string): boolean {
  try {
    return statSync(program).size < 512 * 1024 && !readFileSync(program).includes('pipefail');
  } catch {
    return true;
  }
}

let chosen: Shell | undefined;

/** The shell of scripts without a `#!` line. A caller that knows about `/bin/sh` spares it a trial. */
export function defaultShell(shHasPipefail?: boolean): Shell {
  if (chosen) return chosen;
  const path = (process.env.PATH ?? '').split(':').filter((folder) => folder.startsWith('/'));
  chosen = findShell(shHasPipefail ?? hasPipefail(['/bin/sh']), ['/bin', '/usr/bin', ...path]);
  return chosen;
}
