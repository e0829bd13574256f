import { z } from 'zod';
import { error, quote } from '../../api/problem.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import type { ReadyVisit, StepKind } from './kind.ts';
import { COMMAND_FIELDS, noStreams, refusing } from './shared.ts';

const RFC_3339 = z.iso.datetime({ offset: true });

/** RFC 3339 also allows lower case, and a space in place of the T, which is how `date --rfc-3339` writes it. */
function parseTime(text: string): number | undefined {
  const time = text.trim().toUpperCase().replace(' ', 'T');
  return RFC_3339.safeParse(time).success ? Date.parse(time) : undefined;
}

const notATime = (text: string) =>
  `${quote(text)} is not an RFC 3339 time. Write a date, a time and its zone, as in "2030-01-31T09:00:00+01:00".`;

const endOf = ({ since, inputs: { wait } }: ReadyVisit) => wait?.until ?? since + (wait?.secs ?? 0) * 1000;

export const wait: StepKind = {
  runsIn: 'operator',
  validation: {
    refuses: {
      ...refusing(
        [...COMMAND_FIELDS, 'retry', 'budget', 'cache', 'forEach'],
        (field) => `A wait runs nothing, so "${field}" has no effect. Remove it.`,
      ),
      timeoutSecs: 'A wait ends by itself. Remove "timeoutSecs", or set it on the Workflow.',
    },
    leavesEmpty: { output: 'only waits. Remove the condition.', ...noStreams('only waits. Remove the condition.') },
    templates: ({ wait }) => [
      { source: wait?.secs, path: ['wait', 'secs'], isDuration: true },
      { source: wait?.until, path: ['wait', 'until'] },
    ],
    *check({ wait }) {
      if (!wait) return;
      if ('secs' in wait === 'until' in wait) {
        yield error(['wait'], 'A wait has one of "secs" and "until". Write, for example, "wait: { secs: 600 }".');
      }
      const { until } = wait;
      if (until !== undefined && !isTemplate(until) && parseTime(until) === undefined) {
        yield error(['wait', 'until'], notATime(until));
      }
    },
  },
  async inputs({ wait }, render) {
    if (wait?.until === undefined) return { wait: { secs: await render.seconds('wait.secs', wait?.secs) } };
    const text = await render.text('wait.until', wait.until);
    const time = parseTime(text) ?? render.fail('wait.until', notATime(text));
    return { wait: { until: time - render.clockStart, text: text.trim() } };
  },
  decisions: {
    next: (ready, now) => (now >= endOf(ready) ? { result: { exitCode: 0, reason: '' } } : undefined),
    deadline: endOf,
  },
  summary: {
    shape: 'hexagon',
    subtitle: () => undefined,
    describe: ({ wait }) => wait && (wait.text ? `until ${wait.text}` : `for ${wait.secs} s`),
    waiting: { reason: 'Timer', message: (ready) => `Waiting until ${new Date(endOf(ready)).toISOString()}.` },
  },
};
