import { error, quote } from '../../api/problem.ts';
import type { Step } from '../../api/step.ts';
import { excerpt } from '../../conditions/fault.ts';
import { type Facts, foresee, nameOf } from '../../conditions/foresee.ts';
import { type Node, operandsOf } from '../../conditions/syntax.ts';
import { outcomesOf } from '../../workflow/outcomes.ts';
import { comparisonsIn, misfitOf } from '../comparisons.ts';
import { exitsOf, tellingCodes } from '../exits.ts';
import type { Subject } from '../subject.ts';

/** A rejection follows a true condition that reads one of these. */
const DECIDING = ['input', 'exit_code', 'reason'];

/** Otherwise a rejection goes where approvals go, as with `input.option != "canary"`. */
export function* rejectionsFollowOnlyEdgesThatNameThem(subject: Subject) {
  for (const exit of exitsOf(subject)) {
    const { root, source, reads, path, to } = exit;
    if (!DECIDING.some((name) => reads.has(name))) continue;
    for (const step of exit.from.filter(({ gate }) => gate)) {
      const outcomes = outcomesOf(step as Step);
      const approvals = outcomes.filter(({ kind }) => kind === 'success').map(({ facts }) => facts);
      if (approvals.every((facts) => foresee(root, facts) === false)) continue;
      const unnamed = outcomes.find(({ kind, facts }) => kind === 'rejection' && slipsBy(root, true, facts, approvals));
      if (!unnamed) continue;
      // A slip in a comparison is reported with its own mend.
      if (comparisonsIn(root).some((it) => it.operator.startsWith('!') && misfitOf(it, exit, step, subject))) break;
      const option = quote(String(unnamed.facts.get('input.option')));
      const shown = excerpt(source, 200);
      const test = /\||\^|^\s*if\b/.test(source) ? `(${shown})` : shown;
      yield error(
        path,
        `The condition can be true for an approval and also for the answer ${option}, so a rejection at ` +
          `${quote(step.name ?? '')} would go on to ${quote(to)}. Write: input.acknowledged && ${test}. ` +
          `If rejections are to go there too, write: exit_code in [0, 1] && ${test}.`,
      );
      break;
    }
  }
}

/** Whether a rejection can give an expression the `wanted` value without any test that asks for a rejection. */
function slipsBy(node: Node, wanted: boolean, rejection: Facts, approvals: Facts[]): boolean {
  const slips = (operand: Node, value = wanted) => slipsBy(operand, value, rejection, approvals);
  if (node.kind === 'unary' && node.operator === '!') return slips(node.operands[0], !wanted);
  if (node.kind === 'if') {
    const [test, yes, no] = node.operands;
    return (slips(test, true) && slips(yes)) || (slips(test, false) && slips(no));
  }
  if (node.kind === 'binary' && ['&&', '&', '||', '|'].includes(node.operator)) {
    const needsBoth = node.operator.startsWith('&') === wanted;
    // An alternative that asks for this rejection shows that it is meant to go this way.
    const possible = needsBoth ? node.operands : node.operands.filter((it) => foresee(it, rejection) !== !wanted);
    return possible.length > 0 && possible.every((it) => slips(it));
  }
  const value = foresee(node, rejection);
  // What is done with the option in ways that cannot be foreseen gets the benefit of the doubt.
  if (value === undefined) return !readsChoice(node);
  if (value !== wanted) return false;
  if (!readsChoice(node)) return true;
  const onlyRejections = approvals.every((facts) => foresee(node, facts) === !wanted);
  return !onlyRejections && !listsValues(node, wanted) && !takesAnyCode(node, wanted);
}

function readsChoice(node: Node): boolean {
  const name = nameOf(node);
  if (name === 'input.comment' || name === 'input.by') return false;
  return name === undefined ? operandsOf(node).some(readsChoice) : DECIDING.includes(name.split('.')[0] ?? '');
}

/** `input.option in ["approve", "later"]` names each answer that it takes. */
function listsValues(node: Node, wanted: boolean): boolean {
  if (node.kind === 'method') return wanted && node.name === 'contains' && node.operands[0].kind === 'array';
  return node.kind === 'binary' && node.operator === (wanted ? 'in' : '!in');
}

/** `exit_code >= 0` is the way to say "however it ends". */
const takesAnyCode = (node: Node, wanted: boolean): boolean =>
  tellingCodes(node).every((code) => foresee(node, new Map([['exit_code', code]])) === wanted);
