import { z } from 'zod';
import { triggerSpec } from '../api/trigger.ts';
import { workflowSpec } from '../api/workflow.ts';

type Schema = z.core.JSONSchema.JSONSchema;

/** What nix/ needs to know of a value. One with none of these is passed on as it is. */
interface Shape {
  /** Sluice's own keys. */
  fields?: Record<string, Shape>;
  required?: string[];
  /** Of a list. */
  items?: Shape;
  /** Of a map with the user's keys. */
  values?: Shape;
}

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && value !== null;

function shapeOf(schema: Schema): Shape {
  const { anyOf, oneOf, properties, required, items, additionalProperties } = schema;
  const choices = anyOf ?? oneOf;
  if (choices) return Object.assign({}, ...choices.map(shapeOf));
  if (properties) {
    const fields = Object.entries(properties).map(([key, field]) => [key, isSchema(field) ? shapeOf(field) : {}]);
    return { fields: Object.fromEntries(fields), required };
  }
  if (isSchema(items)) return { items: shapeOf(items) };
  return isSchema(additionalProperties) ? { values: shapeOf(additionalProperties) } : {};
}

/** A Trigger's inline Workflow comes from mkWorkflowFixture, which has spelt it already. */
const trigger = triggerSpec.extend({ run: triggerSpec.shape.run.extend({ workflow: z.unknown().optional() }) });

/** The table from which the Nix library knows every field of a Workflow, and under `trigger` those of a Trigger. */
export function nixFields(): string {
  const table = { ...shapeOf(z.toJSONSchema(workflowSpec)), trigger: shapeOf(z.toJSONSchema(trigger)) };
  return `${JSON.stringify(table, null, 2)}\n`;
}
