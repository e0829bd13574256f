// Harnesses and providers can hold a model to a schema, but refuse all that is outside the part of JSON Schema they know.
import { isMap } from '../../api/problem.ts';

type Schema = Record<string, unknown>;

const KEYWORDS = new Set([
  ...['type', 'title', 'description', 'enum', 'anyOf'],
  ...['properties', 'required', 'additionalProperties'],
  ...['items', 'minItems', 'maxItems', 'minimum', 'maximum'],
]);
const PROPERTY_NAME = /^[\w.-]{1,64}$/;
const DEPTH = 5;

const propertiesOf = ({ properties }: Schema): Schema => (isMap(properties) ? properties : {});

function partsOf(schema: Schema): unknown[] {
  const { items, anyOf = [], additionalProperties: others } = schema;
  return [...Object.values(propertiesOf(schema)), items ?? [], anyOf, isMap(others) ? others : []].flat();
}

function holdsThroughout(schema: unknown, holds: (part: Schema) => boolean, depth = DEPTH): boolean {
  if (!isMap(schema) || depth < 0) return false;
  return holds(schema) && partsOf(schema).every((part) => holdsThroughout(part, holds, depth - 1));
}

const isPlain = (schema: Schema): boolean =>
  Object.keys(schema).every((keyword) => KEYWORDS.has(keyword)) &&
  Object.keys(propertiesOf(schema)).every((name) => PROPERTY_NAME.test(name));

function isClosed(schema: Schema): boolean {
  const types = [schema.type ?? []].flat();
  if (types.length === 0) return 'anyOf' in schema;
  if (types.includes('array') && !isMap(schema.items)) return false;
  if (!types.includes('object')) return true;
  const [names, required] = [Object.keys(propertiesOf(schema)), [schema.required ?? []].flat()];
  const requiresAll = names.length === required.length && names.every((name) => required.includes(name));
  return schema.additionalProperties === false && names.length > 0 && requiresAll;
}

/** Whether the schema can describe the input of a tool. */
export const suitsTool = (schema: unknown): boolean =>
  isMap(schema) &&
  schema.type === 'object' &&
  !('anyOf' in schema || 'enum' in schema) &&
  holdsThroughout(schema, isPlain);

/** Whether OpenAI takes it as a strict format, in which no object is open and no property is optional. */
export const suitsStrictFormat = (schema: unknown): boolean => suitsTool(schema) && holdsThroughout(schema, isClosed);
