import { z } from 'zod';
import { name } from './fields.ts';

/** An argument of a tool or of a step template. */
export const ownArgument = z.strictObject({
  name: name.describe("The key in `args`, and in a tool's call or a step's `with`."),
  type: z.enum(['str', 'int', 'bool', 'list', 'enum']).optional().describe('The kind of value. Default: str.'),
  description: z.string().optional().describe("What the argument is for. A tool's model is told this."),
  required: z.boolean().optional().describe('Refuse a call or a step that gives no value.'),
  default: z.unknown().optional().describe('The value when none is given.'),
  values: z.array(z.string()).optional().describe('The values of an `enum`.'),
});
