import type { Draft } from '../../api/problem.ts';
import { error, type Finding, quote, warning } from '../../api/problem.ts';
import type { Step } from '../../api/step.ts';
import { closest } from '../../api/suggest.ts';
import { excerpt } from '../../conditions/fault.ts';
import { equal, type Facts, foresee, nameOf, type Value } from '../../conditions/foresee.ts';
import { nodesOf } from '../../conditions/syntax.ts';
import { KINDS, kindsIn } from '../../workflow/kinds/index.ts';
import { outcomesOf } from '../../workflow/outcomes.ts';
import { argumentOf, type Comparison, comparisonsIn, INPUT_TYPES, misfitOf } from '../comparisons.ts';
import { type Exit, exitsOf, tellingCodes, textOf } from '../exits.ts';
import type { Subject } from '../subject.ts';

/** The most steps of one edge, and values of one variable, that are tried. Past it nothing is claimed. */
const MOST_CASES = 64;
const MOST_COMPARISONS = 200;

const namesIn = ({ root }: Exit) => [...new Set(nodesOf(root).flatMap((node) => nameOf(node) ?? []))];

/** A condition that is decided in advance would skip a step, or run it, in a Run that ends as Succeeded. */
export function* conditionsCanGoBothWays(subject: Subject) {
  for (const exit of exitsOf(subject).filter(({ steps }) => steps.length <= MOST_CASES)) {
    const found = [...unknownKeys(exit), ...emptyVariables(exit, subject), ...misfits(exit, subject)];
    yield* found;
    if (found.length > 0 || exit.reads.size === 0) continue;
    const why = whyNeverTrue(exit, subject);
    if (why)
      yield error(exit.path, `The condition is never true, so the edge to ${quote(exit.to)} is never followed: ${why}`);
  }
}

function* unknownKeys(exit: Exit): Generator<Finding> {
  if (!exit.steps.some((step) => step.gate)) return;
  for (const name of namesIn(exit).filter((it) => it.startsWith('input.') && !INPUT_TYPES.has(it))) {
    const key = name.slice('input.'.length);
    const meant = closest(key, ['acknowledged', 'option', 'comment', 'by']) ?? 'acknowledged';
    const keys = 'Its keys are acknowledged, option, comment and by.';
    yield error(exit.path, `A gate's answer has no key ${quote(key)}. ${keys} Did you mean input.${meant}?`);
  }
}

const EMPTY_VALUES: Array<[name: 'input' | 'output' | 'stdout' | 'stderr', value: Value]> = [
  ['input', new Map()],
  ['output', new Map()],
  ['stdout', ''],
  ['stderr', ''],
];

/** Why a step always leaves a variable empty, if it does. */
function whyEmpty(step: Draft<Step>, name: (typeof EMPTY_VALUES)[number][0]): string | undefined {
  if (name !== 'input') return kindsIn(step).map((kind) => KINDS[kind].validation.leavesEmpty[name])[0];
  return step.gate ? undefined : 'is no gate. Put the condition on an edge that leaves the gate.';
}

function* emptyVariables(exit: Exit, { steps }: Subject): Generator<Finding> {
  for (const [name, value] of EMPTY_VALUES) {
    if (!exit.reads.has(name) || !exit.steps.every((step) => whyEmpty(step, name))) continue;
    const why = whyEmpty(exit.steps[0] ?? {}, name);
    const isDecided = foresee(exit.root, new Map([[name, value]])) !== undefined;
    // Without any gate there is no answer that the edge could have been meant to wait for.
    const isMistaken = isDecided && (name !== 'input' || steps.some(({ value }) => 'gate' in value));
    const message = `"${name}" is always empty here, as ${quote(exit.from[0]?.name ?? '')} ${why}`;
    yield (isMistaken ? error : warning)(exit.path, message);
  }
}

function* misfits(exit: Exit, subject: Subject): Generator<Finding> {
  const judged = comparisonsIn(exit.root)
    .slice(0, MOST_COMPARISONS)
    .map((comparison) => {
      const [first, ...rest] = exit.steps;
      const misfit = first && misfitOf(comparison, exit, first, subject);
      const others = misfit ? rest.map((step) => misfitOf(comparison, exit, step, subject)) : [];
      const isCertain = [misfit, ...others].every((it) => it?.isCertain !== false);
      return { comparison, misfit: others.includes(undefined) ? undefined : misfit, isCertain };
    });
  const keyOf = ({ subject }: Comparison) => nameOf(subject) ?? textOf(exit, subject);
  const sound = judged.filter(({ misfit }) => !misfit).map(({ comparison }) => comparison);
  for (const { comparison, misfit, isCertain } of judged) {
    if (!misfit) continue;
    const { meant, why } = misfit;
    // In `args.env in ["prod", "production"]` the spare value does no harm.
    const isSpare = sound.some(
      (it) => keyOf(it) === keyOf(comparison) && (meant === undefined || equal(meant, it.value)),
    );
    const { whole, operator } = comparison;
    const how = operator.startsWith('!') ? 'always true' : 'never true';
    const finding = /in|contains/.test(operator)
      ? 'has an item that never matches'
      : `is ${isCertain ? '' : 'probably '}${how}`;
    yield (isCertain && !isSpare ? error : warning)(exit.path, `${excerpt(textOf(exit, whole))} ${finding}: ${why}`);
  }
}

function resultsOf(step: Draft<Step>, codes: bigint[]): Facts[] {
  const endings = codes.map((code) => new Map<string, Value>([['exit_code', code]]));
  if (!step.gate) return endings;
  const answers = outcomesOf(step as Step).map(({ facts }) => facts);
  const canFail = 'timeoutSecs' in step || 'leases' in step;
  const failures = endings.slice(1).map((facts) => facts.set('input', new Map()));
  return canFail ? [...answers, ...failures] : answers;
}

function whyNeverTrue(exit: Exit, subject: Subject): string | undefined {
  const failsFor = (cases: Facts[]) => cases.every((facts) => foresee(exit.root, facts) === false);
  const codes = tellingCodes(exit.root);
  if (codes.length <= MOST_CASES && exit.steps.every((step) => failsFor(resultsOf(step, codes)))) {
    return exit.steps.some((step) => step.gate)
      ? 'no answer satisfies it. An approval has exit_code 0 and a rejection 1. Check each "&&", or remove the edge.'
      : 'no exit code from 0 to 255 satisfies it. Check each "&&", or remove the edge.';
  }
  const impossible = namesIn(exit).find((name) => {
    const { type, values = [] } = argumentOf(subject, name) ?? {};
    const choices = type === 'bool' ? [true, false] : type === 'enum' ? values : [];
    if (choices.length === 0 || choices.length > MOST_CASES || !choices.every((it) => it !== undefined)) return false;
    return failsFor([...choices, null].map((choice) => new Map([[name, choice]])));
  });
  return impossible && `no value of ${impossible} satisfies it. Check each "&&", or remove the edge.`;
}
