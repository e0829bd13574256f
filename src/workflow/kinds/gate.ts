import { type Draft, error, placed, quote, repeats } from '../../api/problem.ts';
import type { Gate } from '../../api/step.ts';
import { imposed } from '../../protocol/result.ts';
import type { ReadyVisit, StepKind } from './kind.ts';
import { COMMAND_FIELDS, noStreams, refusing } from './shared.ts';

function* checkOptions(given: Draft<Gate>['options']) {
  const options = placed(given, ['gate', 'options']);
  for (const { key, path } of repeats(options, (option) => option.name?.toLowerCase())) {
    yield error([...path, 'name'], `The option ${quote(key)} is listed twice; letter case does not count. Remove one.`);
  }
  for (const { value: option, path } of options) {
    const name = option.name?.toLowerCase();
    if ((name === 'approve' && option.rejects) || (name === 'reject' && option.rejects === false)) {
      yield error([...path, 'rejects'], `The meaning of "${name}" is fixed. Give the option another name.`);
    }
    if (option.name === undefined || name === 'approve' || name === 'reject' || 'rejects' in option) continue;
    const message = `Say what ${quote(option.name)} means. Add "rejects: true" if it holds the work back, or "rejects: false" if it approves.`;
    yield error([...path, 'rejects'], message);
  }
}

const deadline = ({ isAsking, since, inputs: { timeoutSecs } }: ReadyVisit) =>
  isAsking && timeoutSecs ? since + timeoutSecs * 1000 : undefined;

export const gate: StepKind = {
  runsIn: 'operator',
  validation: {
    refuses: {
      ...refusing(
        [...COMMAND_FIELDS, 'retry'],
        (field) => `A gate runs no command, so "${field}" has no effect. Remove it.`,
      ),
      budget: 'A gate calls no model, so "budget" has no effect. Remove it.',
      forEach: 'A gate asks once a visit. To ask for each item, put the gate in a subgraph.',
      cache: 'An answer is never reused. Remove "cache".',
    },
    leavesEmpty: {
      output: 'is a gate. Read its answer from "input".',
      ...noStreams('prints nothing. Read a gate\'s "input".'),
    },
    *templates({ gate }) {
      yield { source: gate?.question, path: ['gate', 'question'] };
      for (const { value, path } of placed(gate?.show, ['gate', 'show'])) {
        for (const field of ['title', 'text'] as const) yield { source: value[field], path: [...path, field] };
      }
    },
    *check({ gate: { question, options, approvers } = {} }) {
      if (question?.trim() === '') yield error(['gate', 'question'], 'It is empty. Say what is being asked.');
      if (approvers && Object.values(approvers).every((names) => names?.length === 0)) {
        yield error(
          ['gate', 'approvers'],
          'It names nobody. Add "users" or "groups", or remove it to let anyone answer.',
        );
      }
      yield* checkOptions(options);
    },
  },
  inputs: async ({ gate, timeoutSecs }, render) => ({
    question: await render.text('gate.question', gate?.question ?? ''),
    timeoutSecs: await render.seconds('timeoutSecs', timeoutSecs),
  }),
  decisions: {
    next(ready, now) {
      const { step, visit, inputs } = ready;
      if (!ready.isAsking) return { event: { type: 'GateOpened', step, visit } };
      if (now < (deadline(ready) ?? Infinity)) return undefined;
      return { result: imposed('TimedOut', `Nobody answered within ${inputs.timeoutSecs} s.`) };
    },
    deadline,
  },
  summary: {
    shape: 'hexagon',
    subtitle: () => undefined,
    describe: ({ question }) => question,
    waiting: { reason: 'Gate', message: () => 'Waiting for an answer.' },
  },
};
