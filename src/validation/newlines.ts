import type { Draft } from '../api/problem.ts';
import type { Step } from '../api/step.ts';
import { isShell } from '../templates/portable/shell-commands.ts';
import { interpreter, newScan, nextToken } from '../templates/portable/shell-grammar.ts';
import type { Token } from '../templates/portable/shell-scan.ts';

// Whether a step's stdout, unless it is empty, ends in a newline. Only plain scripts are told apart.

const LONGEST_SCRIPT = 8192;
const KEYWORD = /^(?:if|then|elif|else|fi|while|until|do|done|esac|[!{}]|\w+=.*)$/s;
const SILENT = /^(?:\[\[?|test|true|false|:|exit|sleep|cd|set|export|read|for|break|continue|mkdir|touch|rm)$/;
const WRITES_LINES = /^(?:date|seq|expr|basename|dirname|pwd|whoami|uname|hostname|wc|shuf|grep|sort|uniq|cut|jq)$/;
const OTHER_ENDINGS = /^-[a-zA-Z]*[zZ0j]|^--(?:zero|null|join|raw-output0)/;
const PYTHON_IMPORT = /^(?:random|json|math|time|datetime|re|secrets|uuid)$/;

/** `likely` is for a script that does nothing to leave the newline out, but runs programs that might. */
type Newline = 'certain' | 'likely' | 'unknown';

const known = new WeakMap<Draft<Step>, Newline>();

export function finalNewline(step: Draft<Step>): Newline {
  const newline = known.get(step) ?? judge(step);
  known.set(step, newline);
  return newline;
}

function judge(step: Draft<Step>): Newline {
  const scripts = [step.script, step.check].filter((script) => script !== undefined);
  const omitsIt = /printf|echo\s+-|\\c|\btr\b|head\s+-c|\bend\s*=|\.write\b/;
  if (step.script === undefined || scripts.some((script) => omitsIt.test(script))) return 'unknown';
  // A step that prints nothing at all is a stand-in, whose output a scenario gives.
  if (scripts.every(isSilent)) return 'unknown';
  // Recovery's fix may give the step's result.
  return !step.recover && scripts.every(writesWholeLines) ? 'certain' : 'likely';
}

const isSilent = (script: string): boolean =>
  script.length <= LONGEST_SCRIPT && commandsOf(script)?.every(([name]) => !name || SILENT.test(name.raw)) === true;

function writesWholeLines(source: string): boolean {
  if (source.length > LONGEST_SCRIPT || /\{%|\braw\b/.test(source)) return false;
  const script = source.replaceAll(/\{\{.*?\}\}/gs, '$$value');
  const program = script.startsWith('#!') ? interpreter(script.split('\n', 1)[0] ?? '') : 'sh';
  if (isShell(program)) return commandsOf(script)?.every(writesLines) ?? false;
  const imported = [...script.matchAll(/\bimport\s+([^\n;]+)/g)].flatMap(([, names = '']) => names.split(','));
  const isPlain = !/\bfrom\b|\bopen\b|\binput\b|\bexec\b|\beval\b|\*\*|__/.test(script);
  return program.startsWith('python') && isPlain && imported.every((name) => PYTHON_IMPORT.test(name.trim()));
}

function writesLines([name, ...operands]: Token[]): boolean {
  if (!name || SILENT.test(name.raw)) return true;
  // The first operand could expand to "-n".
  if (name.raw === 'echo') return !(operands.length > 1 && /^"?[$`]/.test(operands[0]?.raw ?? ''));
  return WRITES_LINES.test(name.raw) && !operands.some(({ text }) => OTHER_ENDINGS.test(text));
}

/** The words of each command that writes to the script's own stdout. Undefined for syntax beyond the plainest. */
function commandsOf(script: string): Token[][] | undefined {
  const scan = newScan(script, true);
  const commands: Token[][] = [];
  let words: Token[] = [];
  let inPattern = false;
  for (;;) {
    const token = nextToken(scan);
    const { kind, raw } = token;
    if (scan.lost || raw.startsWith('<<') || raw === '(') return undefined;
    if (kind === 'end') return [...commands, words];
    if (inPattern) inPattern = raw !== ')' && raw !== 'esac';
    else if (kind === 'word' && raw === 'in' && words[0]?.raw === 'case') [words, inPattern] = [[], true];
    else if (kind === 'word') words = words.length === 0 && KEYWORD.test(raw) ? [] : [...words, token];
    else if (/[<>]/.test(raw)) nextToken(scan);
    else {
      if (raw !== '|') commands.push(words);
      [words, inPattern] = [[], raw === ';;'];
    }
  }
}
