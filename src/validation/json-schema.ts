import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { LIMITS } from '../api/limits.ts';
import { leavesOf } from './forms.ts';

const LENIENT = { strict: false, validateFormats: false, logger: false, inlineRefs: false } as const;

/** Compiling a dialect's own schema is slow, so each is done once. */
const inspectors = new Map<unknown, Ajv>();

function faultOfForm(Dialect: typeof Ajv, schema: object): string | undefined {
  const inspector = inspectors.get(Dialect) ?? new Dialect(LENIENT);
  inspectors.set(Dialect, inspector);
  if (inspector.validateSchema(schema)) return undefined;
  const [{ instancePath = '', message = '', params = {} } = {}] = inspector.errors ?? [];
  const allowed = 'allowedValues' in params ? `: ${[params.allowedValues].flat().join(', ')}` : '';
  return `${instancePath || 'it'} ${message}${allowed}`;
}

/** Compiling finds dead references and bad patterns. What it gives is never called here. */
function faultOfMeaning(Dialect: typeof Ajv, schema: object): string | undefined {
  try {
    new Dialect({ ...LENIENT, validateSchema: false, code: { optimize: false } }).compile(schema);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Why the runner could not hold a verdict against this schema. */
export function schemaFault(given: Record<string, unknown>): string | undefined {
  if (leavesOf(given, []).some(({ value }) => typeof value === 'object')) {
    return `It is nested more than ${LIMITS.expressionDepth} levels deep. Flatten it.`;
  }
  const bytes = Buffer.byteLength(JSON.stringify(given));
  if (bytes > LIMITS.schemaBytes) return `It has ${bytes} bytes, but the limit is ${LIMITS.schemaBytes}.`;
  const Dialect = String(given.$schema).includes('draft-07') ? Ajv : Ajv2020;
  const schema = { ...given, $schema: undefined, $async: undefined };
  const fault = faultOfForm(Dialect, schema) ?? faultOfMeaning(Dialect, schema);
  if (fault) return `It is not a valid JSON Schema: ${fault}.`;
  return [given.type ?? 'object'].flat().includes('object')
    ? undefined
    : 'A verdict is a JSON object. Write "type: object", and put the value in one of its "properties".';
}
