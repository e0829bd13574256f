import { z } from 'zod';

/** The fields by which a step takes a step template. */
export const useFields = {
  uses: z
    .string()
    .max(320)
    .regex(/^([a-z0-9][a-z0-9.-]*\/)?[A-Za-z0-9][\w-]*$/, 'must be NAME or WORKFLOW/NAME, and name a step template')
    .optional()
    .describe("A step template, as NAME or WORKFLOW/NAME. The step's own fields win over the template's."),
  with: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("The step template's arguments. Every string is a template; a lone `{{ }}` keeps its type."),
};

/** The other Workflow and the template that a `uses` names. */
export function partsOf(uses: string): { workflow?: string; template: string } {
  const [template = '', workflow] = uses.split('/').reverse();
  return { workflow, template };
}
