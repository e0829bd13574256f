import { z } from 'zod';
import type { Draft } from '../api/problem.ts';
import { describe, isMap, MOST_PROBLEMS, type Path, type Problem, printable, quote } from '../api/problem.ts';
import { closest } from '../api/suggest.ts';
import { equivalentOf } from './equivalents.ts';
import { expected, notOneOf, quotingAdvice } from './wording.ts';

type Schema = z.core.$ZodType;

/**
 * Checks a value against a schema. zod alone gives all of a value or none of it; walking the containers here
 * keeps the sound parts, so that their faults of meaning are reported in the same pass.
 */
export function checkShape<T>(schema: z.ZodType<T>, value: unknown, path: Path) {
  const errors: Problem[] = [];
  const draft = walk(schema, value, path, errors) as Draft<T> | undefined;
  return { draft: errors.length < MOST_PROBLEMS ? draft : undefined, errors };
}

/** Whether no fault of shape hides a part of a draft. */
export function isWhole(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.values(value).every(isWhole) : value !== undefined;
}

function walk(schema: Schema, value: unknown, path: Path, errors: Problem[]): unknown {
  if (errors.length >= MOST_PROBLEMS) return undefined;
  if (schema instanceof z.ZodOptional) return walk(schema.unwrap(), value, path, errors);
  if (schema instanceof z.ZodUnknown) return value;
  const forms: readonly Schema[] = schema instanceof z.ZodUnion ? schema.options : [schema];
  const form = forms.find((it) => kindOf(it).fits(value));
  const message = form ? ownFault(form, value) : wrongKind(forms, value, path.at(-1));
  if (message !== undefined) {
    errors.push({ path, message });
    return undefined;
  }
  if (form instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item, index) => walk(form.element, item, [...path, index], errors));
  }
  if (form instanceof z.ZodObject && isMap(value)) return walkObject(form, value, path, errors);
  if (form instanceof z.ZodRecord && isMap(value)) return walkRecord(form, value, path, errors);
  return value;
}

function walkObject({ shape }: z.ZodObject, value: Record<string, unknown>, path: Path, errors: Problem[]) {
  const fields = Object.keys(shape);
  const draft: Record<string, unknown> = {};
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined || errors.length >= MOST_PROBLEMS) continue;
    if (Object.hasOwn(shape, key)) {
      draft[key] = walk(shape[key], item, [...path, key], errors);
      continue;
    }
    const equivalent = equivalentOf(key, fields);
    const meant = equivalent ? equivalent.standsFor : closest(key, fields);
    const mend = equivalent?.mend ?? (meant ? `Did you mean "${meant}"?` : `The fields here are ${fields.join(', ')}.`);
    errors.push({ path: [...path, key], message: `Unknown field ${quote(key)}. ${mend}` });
    if (meant) draft[meant] ??= undefined;
  }
  for (const field of fields) {
    if (Object.hasOwn(draft, field) || shape[field] instanceof z.ZodOptional) continue;
    errors.push({ path: [...path, field], message: `The field "${field}" is required. Add it.` });
    draft[field] = undefined;
  }
  return draft;
}

function walkRecord(schema: z.ZodRecord, value: Record<string, unknown>, path: Path, errors: Problem[]) {
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      walk(schema.keyType, key, [...path, key], errors);
      return [key, walk(schema.valueType, item, [...path, key], errors)];
    }),
  );
}

const OUTLINED_FIELDS = 3;

const isString = (value: unknown) => typeof value === 'string';
const KINDS: Record<string, { name: string; fits: (value: unknown) => boolean }> = {
  string: { name: 'a string', fits: isString },
  enum: { name: 'a string', fits: isString },
  number: { name: 'a number', fits: (value) => typeof value === 'number' },
  boolean: { name: 'true or false', fits: (value) => typeof value === 'boolean' },
  array: { name: 'a list', fits: Array.isArray },
  object: { name: 'a map', fits: isMap },
  record: { name: 'a map', fits: isMap },
};
const kindOf = (schema: Schema) => KINDS[schema._zod.def.type] ?? { name: 'a value', fits: () => true };

function wrongKind(forms: readonly Schema[], value: unknown, field?: string | number): string {
  const names = forms.map((form) => kindOf(form).name);
  const fault = expected(names.join(' or '), value);
  if (names.includes('a string')) return fault + quotingAdvice(value);
  const [form] = forms;
  const holdsMaps = form instanceof z.ZodArray && form.element instanceof z.ZodObject;
  if (form && (holdsMaps || names.includes('a map'))) {
    return `${fault} Write ${typeof field === 'string' ? `${printable(field)}: ` : ''}${outlineOf(form, value)}.`;
  }
  if (typeof value !== 'string' && typeof value !== 'number') return fault;
  if (names.includes('a list')) return `${fault} Put it in brackets.`;
  const isQuoted = typeof value === 'string' && /^(true|false|-?\d+)$/.test(value);
  return isQuoted ? `${fault} Remove the quotes.` : fault;
}

/** How a value of the schema is written. `given` takes the place of the one field that it can have been meant for. */
function outlineOf(schema: Schema, given?: unknown): string {
  if (schema instanceof z.ZodOptional) return outlineOf(schema.unwrap(), given);
  if (schema instanceof z.ZodArray) return `[${outlineOf(schema.element, given)}]`;
  if (schema instanceof z.ZodRecord) return '{ NAME: VALUE, OTHER: VALUE }';
  if (schema instanceof z.ZodObject) {
    const all = Object.entries<Schema>(schema.shape);
    const required = all.filter(([, field]) => !(field instanceof z.ZodOptional));
    const shown = required.length > 0 ? required : all.slice(0, OUTLINED_FIELDS);
    const own = required.length === 1 ? given : undefined;
    return `{ ${shown.map(([name, field]) => `${name}: ${outlineOf(field, own)}`).join(', ')} }`;
  }
  if (given === undefined || typeof given === 'object' || !kindOf(schema).fits(given)) return '…';
  return typeof given === 'string' ? quote(given) : String(given);
}

/** The first fault of a value of the right kind, its contents aside. */
function ownFault(schema: Schema, value: unknown): string | undefined {
  if (schema instanceof z.ZodObject || schema instanceof z.ZodRecord) return undefined;
  const issue = z.safeParse(schema instanceof z.ZodArray ? lengthOnly(schema) : schema, value).error?.issues[0];
  return issue && sentenceFor(issue, value);
}

const lengthSchemas = new WeakMap<z.ZodArray, Schema>();

function lengthOnly(schema: z.ZodArray): Schema {
  const loose = lengthSchemas.get(schema) ?? schema.clone({ ...schema.def, element: z.unknown() });
  lengthSchemas.set(schema, loose);
  return loose;
}

function sentenceFor(issue: z.core.$ZodIssue, value: unknown): string {
  if (issue.code === 'invalid_value') return notOneOf(String(value), issue.values.map(String));
  if (issue.code === 'invalid_type') return expected('a whole number', value);
  if (issue.code === 'too_big') return `${sizeOf(value)}, but the limit is ${issue.maximum}.`;
  if (issue.code !== 'too_small') return `${describe(value)} ${issue.message}.`;
  if (typeof value !== 'number') return 'It must not be empty.';
  return `${sizeOf(value)}, but ${issue.inclusive ? 'the least is' : 'it must be above'} ${issue.minimum}.`;
}

function sizeOf(value: unknown): string {
  if (typeof value === 'string') return `${quote(value)} has ${value.length} characters`;
  return Array.isArray(value) ? `It has ${value.length} items` : `It is ${value}`;
}
