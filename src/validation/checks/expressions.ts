import { LIMITS } from '../../api/limits.ts';
import { error, placed, quote, warning } from '../../api/problem.ts';
import { secondsOf } from '../../api/seconds.ts';
import { checkCondition } from '../../conditions/index.ts';
import { checkTemplate } from '../../templates/index.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { placesOf } from '../places.ts';
import type { Subject } from '../subject.ts';

const ITEM_ADVICE = 'Only a step with "forEach" has it, and not in its "items".';

export function* templatesAreSound(subject: Subject) {
  const { argumentNames, stepNames: steps } = subject;
  for (const { source, path, variables, ownArgs = [], mode = 'text' } of placesOf(subject)) {
    if (mode === 'value' && typeof source === 'object') {
      yield error(path, `It is nested more than ${LIMITS.expressionDepth} levels deep. Flatten it.`);
    }
    if (typeof source !== 'string') continue;
    const args = ownArgs.every((name) => name !== undefined) ? argumentNames?.concat(ownArgs) : undefined;
    for (const problem of checkTemplate(source, { mode, variables, args, steps }).problems) {
      yield error(path, problem.replace(/(there is no variable "item"\.).*/, `$1 ${ITEM_ADVICE}`));
    }
  }
}

/** In these a "$" before a value is more likely a price. */
const PROSE = ['question', 'prompt', 'instructions', 'description'];

/** In a script it is an error. Elsewhere it gives a "$" and then the value, which may be meant. */
export function* valuesFollowNoDollar(subject: Subject) {
  for (const { source, path, mode } of placesOf(subject)) {
    if (typeof source !== 'string' || mode === 'script' || PROSE.includes(String(path.at(-1)))) continue;
    if (!/^\$\{\{\s*(args|steps|run|item)\b/.test(source)) continue;
    yield warning(
      path,
      `The value would begin with "$". A value is written {{ }}, so drop the "$", or write {{ '$' }} to keep it.`,
    );
  }
}

export function* durationsAreSeconds(subject: Subject) {
  for (const { source, path } of placesOf(subject).filter(({ isDuration }) => isDuration)) {
    if (typeof source !== 'number' && (typeof source !== 'string' || isTemplate(source))) continue;
    const seconds = secondsOf(source);
    if (seconds === undefined) {
      const range = `a whole number of seconds up to ${LIMITS.durationSecs}`;
      yield error(path, `${quote(String(source))} is not ${range}. Write 300 for five minutes, or a template.`);
    } else if (seconds === 0 && path.at(-1) === 'timeoutSecs') {
      yield error(path, 'A timeout of 0 would strike at once. Give the seconds to allow, or remove it.');
    }
  }
}

export function* conditionsAreSound({ spec, argumentNames: args }: Subject) {
  for (const { value: edge, path } of placed(spec.edges, ['edges'])) {
    const script = edge.condition?.script;
    if (script === undefined) continue;
    const { problems } = checkCondition(script, args && { args });
    for (const problem of problems) yield error([...path, 'condition', 'script'], problem);
  }
}
