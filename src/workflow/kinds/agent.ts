import { error, placed } from '../../api/problem.ts';
import type { Renderer, StepKind } from './kind.ts';
import { IN_ATTEMPTS } from './shared.ts';

async function renderPairs(render: Renderer, field: string, sources: string[] = []): Promise<string[]> {
  const pairs: string[] = [];
  for (const source of sources) pairs.push((await render.text(field, source)).trim());
  return pairs;
}

export const agent: StepKind = {
  runsIn: 'pod',
  validation: {
    refuses: {},
    leavesEmpty: {},
    *templates({ agent = {} }) {
      for (const field of ['harness', 'prompt', 'instructions'] as const) {
        yield { source: agent[field], path: ['agent', field] };
      }
      for (const field of ['escalate', 'alternates'] as const) {
        for (const { value, path } of placed(agent[field], ['agent', field])) yield { source: value, path };
      }
    },
    check: ({ agent }) =>
      agent?.prompt?.trim() === '' ? [error(['agent', 'prompt'], 'It is empty. Say what to do.')] : [],
  },
  async inputs({ agent }, render) {
    const shared = await render.text('instructions', render.workflow.instructions ?? '');
    const own = await render.text('agent.instructions', agent?.instructions ?? '');
    return render.command({
      pair: (await render.text('agent.harness', agent?.harness ?? '')).trim(),
      escalate: await renderPairs(render, 'agent.escalate', agent?.escalate),
      alternates: await renderPairs(render, 'agent.alternates', agent?.alternates),
      prompt: await render.text('agent.prompt', agent?.prompt ?? ''),
      instructions: [shared, own].filter(Boolean).join('\n\n'),
    });
  },
  decisions: IN_ATTEMPTS,
  summary: {
    shape: 'rounded',
    subtitle: ({ agent }) => agent?.harness,
    describe: ({ agent }) => agent?.prompt,
    waiting: undefined,
  },
};
