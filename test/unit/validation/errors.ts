import { checkRunSpec, checkWorkflow, resolveArguments } from '../../../src/validation/index.ts';

export const policy = { runtimeClasses: ['gvisor'], pairs: new Map() };

export function errorsOf(kind, spec) {
  if (kind === 'Workflow') return checkWorkflow(spec, policy).errors;
  const { errors } = checkRunSpec(spec, policy);
  return errors.length > 0 || !spec.workflow ? errors : resolveArguments(spec.workflow, spec.arguments).errors;
}
