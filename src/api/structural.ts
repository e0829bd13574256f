import { z } from 'zod';

/** The part of OpenAPI that Kubernetes calls a structural schema. */
export interface Structural {
  type?: string;
  description?: string;
  properties?: Record<string, Structural>;
  additionalProperties?: Structural;
  items?: Structural;
  required?: string[];
  enum?: unknown[];
  [keyword: string]: unknown;
}

type JsonSchema = z.core.JSONSchema.JSONSchema;

export const ANY_VALUE = 'x-kubernetes-preserve-unknown-fields';
export const INT_OR_STRING = 'x-kubernetes-int-or-string';

/**
 * The webhook sees an object before the schema does, so its fuller messages win. Patterns are left to it alone,
 * because Go reads regular expressions differently.
 */
const KEPT = ['description', 'default', 'format', 'enum', 'required', 'minimum', 'maximum', 'minItems', 'maxItems'];

const isSchema = (node: unknown): node is JsonSchema => typeof node === 'object' && node !== null;

function keywordsOf(node: JsonSchema): Structural {
  // Zod bounds every integer by what JavaScript can hold, which says nothing to users.
  const says = (value: unknown) => typeof value !== 'number' || Math.abs(value) < Number.MAX_SAFE_INTEGER;
  return Object.fromEntries(Object.entries(node).filter(([key, value]) => KEPT.includes(key) && says(value)));
}

const typesOf = (node: JsonSchema): string[] =>
  (node.anyOf ?? node.oneOf)?.flatMap(typesOf) ?? [node.type ?? []].flat();

function shapeOf(node: JsonSchema): Structural {
  const { type, properties, items, additionalProperties } = node;
  if (typeof type !== 'string') {
    return { [typesOf(node).sort().join() === 'integer,string' ? INT_OR_STRING : ANY_VALUE]: true };
  }
  if (isSchema(items)) return { type, items: convert(items) };
  if (properties) {
    const fields = Object.entries(properties).map(([name, field]) => [name, convert(isSchema(field) ? field : {})]);
    return { type, properties: Object.fromEntries(fields) };
  }
  if (!isSchema(additionalProperties)) return { type };
  // CEL cannot name a map of untyped values, but it can compare an open object.
  if (typesOf(additionalProperties).length === 0) return { type, [ANY_VALUE]: true };
  return { type, additionalProperties: convert(additionalProperties) };
}

const convert = (node: JsonSchema): Structural => ({ ...keywordsOf(node), ...shapeOf(node) });

/** The same schema, but nothing in it is unknown to the API server, which would refuse or drop that unexplained. */
export function keepingUnknown(node: Structural): Structural {
  const { properties, items, additionalProperties } = node;
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, keepingUnknown(field)]);
  return {
    ...node,
    ...(properties && { properties: Object.fromEntries(fields) }),
    ...(items && { items: keepingUnknown(items) }),
    ...(additionalProperties && { additionalProperties: keepingUnknown(additionalProperties) }),
    ...(!node[INT_OR_STRING] && { [ANY_VALUE]: true }),
  };
}

export const jsonSchemaOf = (schema: z.ZodType): JsonSchema => z.toJSONSchema(schema, { cycles: 'throw' });

export const structuralOf = (schema: z.ZodType): Structural => convert(jsonSchemaOf(schema));
