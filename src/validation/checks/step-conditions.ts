import { error, type Path, placed, quote } from '../../api/problem.ts';
import { didYouMean } from '../../api/suggest.ts';
import { analyse } from '../../conditions/analyse.ts';
import { checkCondition, type Place } from '../../conditions/index.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { isFromTemplate, originOf, seesWorkflowArgument } from '../../workflow/step-templates.ts';
import { comparisonsIn } from '../comparisons.ts';
import type { Subject } from '../subject.ts';
import { orderIn } from './reads.ts';

function* conditionsOf({
  steps,
  declared,
}: Subject): Generator<{ script: string; place: Place; path: Path; declared: Subject['declared'] }> {
  for (const { value, path } of steps) {
    if (value.if !== undefined) yield { script: value.if, place: 'if', path: [...path, 'if'], declared };
    const script = value.retry?.when;
    if (script === undefined) continue;
    const ofTemplate = isFromTemplate(value, 'retry') && [
      ...placed(originOf(value)?.arguments, path),
      ...declared.filter((it) => seesWorkflowArgument(value, it.value.name)),
    ];
    yield { script, place: 'retry.when', path: [...path, 'retry', 'when'], declared: ofTemplate || declared };
  }
}

export function* stepConditionsAreSound(subject: Subject) {
  const { argumentNames, stepNames: steps } = subject;
  for (const { script, place, path, declared } of conditionsOf(subject)) {
    const args = argumentNames && declared.flatMap(({ value }) => value.name ?? []);
    const { problems } = checkCondition(script, { args, steps, place });
    if (problems.length > 0 && isTemplate(script)) {
      yield error(path, 'It is a condition, not a template. Drop the braces, as in args.env == "prod".');
    } else yield* problems.map((problem) => error(path, problem));
  }
}

export function* ifsReadEarlierSteps(subject: Subject) {
  const { graph } = subject;
  if (!graph || graph.nodes.every(({ step }) => step.if === undefined)) return;
  const whyNotBefore = orderIn(graph, subject, 'guard it with "?."');
  for (const { script, path } of conditionsOf(subject).filter(({ place }) => place === 'if')) {
    const reader = graph.nodes[Number(path[1])];
    const reads = checkCondition(script, { place: 'if' }).stepReads.filter(({ isGuarded }) => !isGuarded);
    for (const read of graph.nodes.filter(({ name }) => reads.some(({ step }) => step === name))) {
      const message = reader && whyNotBefore(read, reader);
      if (message) yield error(path, message);
    }
  }
}

const PHASES = ['Succeeded', 'Failed', 'Cancelled'];

/** A comparison that never holds would pass its step over, in a Run that succeeds. */
export function* stepConditionsCompareWhatCanBeEqual(subject: Subject) {
  for (const { script, place, path, declared } of conditionsOf(subject)) {
    const { sound } = analyse(script, undefined, { place });
    for (const { subject: side, value } of sound ? comparisonsIn(sound.root) : []) {
      const name = sound?.source.slice(side.start, side.end) ?? '';
      const argument = declared.find((it) => name === `args.${it.value.name}`)?.value;
      const choices = name === 'run.phase' ? PHASES : argument?.type === 'enum' ? argument.values : undefined;
      if (typeof value !== 'string') continue;
      if (argument?.type === 'bool' || argument?.type === 'int' || /(^|\.)exit_code$|^attempt$/.test(name)) {
        yield error(path, `${name} is no string, so it never equals ${quote(value)}. Drop the quotes.`);
      } else if (choices?.every((it) => it !== undefined) && !choices.includes(value)) {
        const mend = didYouMean(value, choices) || ` It is one of ${choices.slice(0, 12).join(', ')}.`;
        yield error(path, `${name} is never ${quote(value)}.${mend}`);
      }
    }
  }
}

export function* backoffHasAStart({ steps }: Subject) {
  for (const { value, path } of steps) {
    const { retry = {} } = value;
    for (const field of ['factor', 'maxBackoffSecs'].filter((it) => it in retry && !('backoffSecs' in retry))) {
      yield error([...path, 'retry', field], 'It has no effect without a first pause. Add "backoffSecs".');
    }
  }
}
