import type { TemplateMode, TemplateScope } from '../types.ts';
import { type Context, capture, evaluate, execute } from './evaluate.ts';
import { filterTable, testTable } from './filters.ts';
import type { Nunjucks } from './nunjucks.ts';
import { cleanSource, parse } from './parse.ts';
import { assembleScript, type Hole } from './script.ts';
import type { Limits, Statement } from './tree.ts';
import { byteLength, checkSize, fromJson, toJson, toText } from './values.ts';

export type Render = (source: string, mode: TemplateMode, scope: TemplateScope) => string;

/** The tree is interpreted, never compiled: no part of a template becomes JavaScript, and none can change a global. */
export function createRender(nunjucks: Nunjucks, limits: Limits): Render {
  const environment = new nunjucks.Environment([]);
  const builtin = (name: string, ...values: unknown[]) => environment.getFilter(name)(...values);
  const tools = { builtin, limit: limits.renderedBytes };
  const callables = { filter: filterTable(), test: testTable() };
  return (source, mode, scope) => {
    const body = parse(nunjucks, cleanSource(source, mode), limits.expressionDepth);
    const context = { scopes: [variablesOf(scope)], callables, tools, position: { line: 1 } };
    try {
      const result = renderBody(body, mode, context);
      checkSize(byteLength(result), tools.limit);
      return result;
    } catch (error) {
      throw new Error(`Line ${context.position.line}: ${error instanceof Error ? error.message : error}`);
    }
  };
}

export function variablesOf({ itemJson, eventJson, ...scope }: TemplateScope): Map<string, unknown> {
  const steps = Object.entries(scope.steps).map(([name, { outputJson, ...rest }]) => {
    let output: unknown;
    const step = {
      ...rest,
      get output() {
        output ??= fromJson(outputJson || '{}');
        return output;
      },
    };
    return [name, step];
  });
  const item = itemJson === undefined ? {} : { item: fromJson(itemJson) };
  const event = eventJson === undefined ? {} : { event: fromJson(eventJson) };
  return new Map(Object.entries({ ...scope, ...item, ...event, steps: Object.fromEntries(steps) }));
}

export function renderBody(body: Statement[], mode: TemplateMode, context: Context): string {
  if (mode === 'script') return renderScript(body, context);
  if (mode === 'text') return capture(body, context);
  const [first, second, ...rest] = body;
  // A YAML block ends in a newline that its author does not think of as text.
  const alone = !second || (second.kind === 'text' && second.text === '\n' && rest.length === 0);
  return toJson(first?.kind === 'print' && alone ? evaluate(first.value, context) : capture(body, context));
}

export function renderScript(body: Statement[], context: Context): string {
  const holes: Hole[] = [];
  let script = '';
  let size = 0;
  const admit = (part: string) => {
    if (part.includes('\0')) throw new Error('a script cannot hold a NUL character. Encode the value with "| tojson".');
    size += part.length + 1;
    checkSize(size, context.tools.limit);
  };
  const text = (part: string) => {
    admit(part);
    script += part;
  };
  execute(body, context, {
    text,
    value(value, { raw, line }) {
      if (raw) return text(toText(value, ' '));
      const words = (Array.isArray(value) ? value : [value]).map((item) => toText(item, ' '));
      words.forEach(admit);
      holes.push({ at: script.length, line, words, whole: toText(value, ' ') });
      script += '\0';
    },
  });
  return assembleScript(script, holes, context.position);
}
