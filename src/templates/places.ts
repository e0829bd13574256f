import { MAX_PROBLEMS } from './names.ts';
import { refusalSentence } from './portable/script.ts';
import { scanScript } from './portable/shell-grammar.ts';
import { placeAt } from './portable/shell-scan.ts';
import type { Expression, For, If, Print, Statement } from './portable/tree.ts';

/** Which of its `bodies` each block takes; the first, if it is not listed. */
type Route = ReadonlyMap<If | For, number>;
type Sample = { script: string; holes: Map<number, Print> };

/** Characters to scan in all. Rendering scans the real script again, so what is missed here fails there. */
const BUDGET = 1_000_000;

/** Checks where a script's values stand, on sample scripts that between them take each branch. */
export function checkPlaces(body: Statement[], sourceLength: number): string[] {
  const problems = new Map<Print, string>();
  const quoting = new Map<Print, string>();
  let budget = BUDGET;
  for (const route of routes(body, new Map())) {
    const sample: Sample = { script: '', holes: new Map() };
    write(body, route, sample);
    const scan = scanScript(sample.script);
    for (const [at, print] of sample.holes) {
      const place = placeAt(scan, at);
      if (problems.has(print) || place === 'comment') continue;
      const now = place === 'words' ? 'word' : place;
      if (typeof now === 'object') problems.set(print, sentenceFor(now.refused));
      else if ((quoting.get(print) ?? now) === now) quoting.set(print, now);
      else problems.set(print, refusalSentence('whose quoting depends on an {% if %} or a {% for %}'));
    }
    budget -= sourceLength;
    if (budget < 0) break;
  }
  for (const print of quoting.keys()) {
    if (isFilterBlock(print.value))
      problems.set(print, '{% filter %} would turn commands into one value. Use {% set %}.');
  }
  return [...new Set([...problems].map(([{ line }, sentence]) => `Line ${line}: ${sentence}`))].slice(0, MAX_PROBLEMS);
}

const AFTER_DOLLAR =
  'a value is written {{ }}, so drop the "$" before it. Braces that are meant for another program go in {% raw %}.';

const sentenceFor = (where: string) => (where.startsWith('right after "$"') ? AFTER_DOLLAR : refusalSentence(where));

function isFilterBlock(value: Expression): boolean {
  return value.kind === 'filter' && value.input.kind === 'capture';
}

function bodies(block: If | For): Statement[][] {
  if (block.kind === 'if') return [...block.branches.map(({ body }) => body), block.otherwise];
  return [block.body, block.otherwise, [...block.body, ...block.body]];
}

function* routes(body: Statement[], base: Route): Generator<Route> {
  yield base;
  yield* detours(body, base);
}

function* detours(body: Statement[], base: Route): Generator<Route> {
  for (const block of body) {
    if (block.kind !== 'if' && block.kind !== 'for') continue;
    for (const [choice, inner] of bodies(block).entries()) {
      const route = new Map([...base, [block, choice]]);
      if (choice > 0) yield route;
      if (block.kind === 'if' || choice < 2) yield* detours(inner, route);
    }
  }
}

function write(body: Statement[], route: Route, sample: Sample): void {
  for (const statement of body) {
    if (statement.kind === 'text') sample.script += statement.text;
    else if (statement.kind === 'print') {
      if (!statement.raw) sample.holes.set(sample.script.length, statement);
      sample.script += statement.raw ? 'raw' : '\0';
    } else if (statement.kind !== 'set') write(bodies(statement)[route.get(statement) ?? 0] ?? [], route, sample);
  }
}
