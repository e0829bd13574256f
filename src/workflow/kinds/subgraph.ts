import type { Inputs } from '../../protocol/inputs.ts';
import type { StepKind } from './kind.ts';
import { COMMAND_FIELDS, IN_ATTEMPTS, noStreams, refusing } from './shared.ts';

export const subgraph: StepKind = {
  runsIn: 'child',
  validation: {
    refuses: refusing(
      COMMAND_FIELDS,
      (field) => `A subgraph has no Pod of its own, so "${field}" has no effect. Set it in the Workflow that it runs.`,
    ),
    leavesEmpty: noStreams('prints nothing. Read a subgraph\'s "output".'),
    templates: ({ subgraph }) => [{ source: subgraph?.arguments, path: ['subgraph', 'arguments'], mode: 'value' }],
    // Whether the call fits the other Workflow can be told only once that is looked up.
    check: () => [],
  },
  inputs: async ({ subgraph, timeoutSecs, retry }, render) => ({
    arguments: (await render.value('subgraph.arguments', subgraph?.arguments ?? {})) as Inputs['arguments'],
    timeoutSecs: await render.seconds('timeoutSecs', timeoutSecs),
    backoffSecs: await render.seconds('retry.backoffSecs', retry?.backoffSecs),
    maxBackoffSecs: await render.seconds('retry.maxBackoffSecs', retry?.maxBackoffSecs),
  }),
  decisions: IN_ATTEMPTS,
  summary: {
    shape: 'double',
    subtitle: ({ subgraph }) => `→ ${subgraph?.workflow}`,
    describe: (inputs) => inputs.arguments && JSON.stringify(inputs.arguments),
    waiting: undefined,
  },
};
