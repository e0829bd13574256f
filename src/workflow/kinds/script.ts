import { warning } from '../../api/problem.ts';
import type { StepKind } from './kind.ts';
import { IN_ATTEMPTS } from './shared.ts';

export const script: StepKind = {
  runsIn: 'pod',
  validation: {
    refuses: {},
    leavesEmpty: {},
    templates: (step) => [{ source: step.script, path: ['script'], mode: 'script' }],
    check: (step) =>
      step.script?.trim() === '' ? [warning(['script'], 'It is empty. Write "true" if that is meant.')] : [],
  },
  inputs: (_step, render) => render.command(),
  decisions: IN_ATTEMPTS,
  summary: {
    shape: 'box',
    subtitle: () => undefined,
    describe: (inputs) => (inputs.agent ? undefined : inputs.script),
    waiting: undefined,
  },
};
