import type { Unready } from '../api/definition.ts';
import { LIMITS } from '../api/limits.ts';
import type { Definition } from '../api/pinned.ts';
import { formatProblem, MOST_PROBLEMS, type Path, type Problem, quote } from '../api/problem.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import { checkCachedSubgraphs } from './cached-subgraphs.ts';
import { checkCall, checkOutputs } from './calls.ts';
import { pairsAreInTheCatalogue } from './checks/models.ts';
import { checkChildCheckouts } from './child-checkouts.ts';
import { checkWorkflow } from './index.ts';
import { type Policy, underBudgets } from './policy.ts';
import { subjectOf } from './subject.ts';
import { type ChildOf, sharingAWorkspace } from './tree.ts';

export type Lookup = (name: string) => Promise<Definition | Unready | undefined>;

export interface Gathered {
  /** Complete if there are no errors and nothing is missing. */
  subgraphs: Record<string, Definition>;
  errors: Problem[];
  /** Those of the errors by which the root would run itself. */
  selfReferences: Problem[];
  /** Absent, or not ready yet. */
  missing: Array<{ name: string; problem: Problem }>;
}

interface Options {
  policy: Policy;
  /** The root's own name, if it is a Workflow object. It is never looked up. */
  rootName?: string;
  /** Of the root's spec. */
  path?: Path;
}

/** A Workflow in the tree. What is wrong in it is reported at `via`, the root's step that first led to it. */
interface Member {
  workflow: WorkflowSpec;
  below?: { name: string; via: Path };
}

const LOOKUPS_AT_ONCE = 16;

const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

const callsOf = ({ steps }: WorkflowSpec) =>
  steps.flatMap((step, index) =>
    step.subgraph ? [{ step, name: step.subgraph.workflow, path: ['steps', index, 'subgraph'] }] : [],
  );

function atRoot({ below }: Member, problem: Problem): Problem {
  if (!below) return problem;
  const inner = formatProblem({ ...problem, path: ['spec', ...problem.path] });
  return { path: below.via, message: `In the Workflow ${quote(below.name)}, ${inner}` };
}

/** Level by level, so that a wide tree costs few round trips. */
async function fetchTree(root: WorkflowSpec, lookup: Lookup, { policy, rootName }: Options) {
  const members: Member[] = [{ workflow: root }];
  const definitions = new Map<string, Definition>();
  const errors: Problem[] = [];
  const missing: Gathered['missing'] = [];
  const asked = new Set([rootName]);
  let bytes = bytesOf(root);

  function take({ name, path, caller }: Wanted, found: Definition | Unready | undefined): void {
    const about = (message: string) => atRoot(caller, { path, message: `The Workflow ${quote(name)} ${message}` });
    if (!found || 'unready' in found) {
      missing.push({ name, problem: about(found ? `is not ready: ${found.unready}` : 'does not exist yet.') });
      return;
    }
    bytes += bytesOf(found);
    if (bytes > LIMITS.pinnedBytes) return;
    const [fault] = checkWorkflow(found.workflow, policy).errors;
    if (fault) {
      errors.push(about(`is invalid. Mend it first: ${formatProblem(fault)}`));
      return;
    }
    definitions.set(name, found);
    members.push({ workflow: found.workflow, below: { name, via: caller.below?.via ?? path } });
  }

  for (let depth = 0, done = 0; depth < LIMITS.nesting; depth++) {
    const wanted = [...wantedBy(members.slice(done), asked)];
    done = members.length;
    while (wanted.length > 0 && bytes <= LIMITS.pinnedBytes) {
      const batch = wanted.splice(0, LOOKUPS_AT_ONCE);
      const found = await Promise.all(batch.map(({ name }) => lookup(name)));
      for (const [index, one] of batch.entries()) take(one, found[index]);
    }
  }
  if (bytes > LIMITS.pinnedBytes) {
    const message = `With its subgraphs it takes more than the limit of ${LIMITS.pinnedBytes} bytes. Move long scripts into an image or a directory.`;
    errors.push({ path: [], message });
  }
  return { members, definitions, errors, missing };
}

interface Wanted {
  name: string;
  path: Path;
  caller: Member;
}

function* wantedBy(callers: Member[], asked: Set<string | undefined>): Generator<Wanted> {
  for (const caller of callers) {
    for (const { name, path } of callsOf(caller.workflow)) {
      if (asked.has(name)) continue;
      asked.add(name);
      yield { name, path: [...path, 'workflow'], caller };
    }
  }
}

/** The shortest chain of calls from `first` to `target`, both included. */
function chainTo(target: string, first: string, childOf: ChildOf): string[] | undefined {
  const chains = new Map([[first, [first]]]);
  for (const [name, chain] of chains) {
    if (name === target) return chain;
    const workflow = childOf(name);
    for (const call of workflow ? callsOf(workflow) : []) {
      if (!chains.has(call.name)) chains.set(call.name, [...chain, call.name]);
    }
  }
  return undefined;
}

/** A chain of calls from `first` that comes back on itself or is longer than the limit. `sound` saves going twice. */
function endlessChain(chain: string[], childOf: ChildOf, sound: Set<string>): string[] | undefined {
  const name = chain.at(-1) ?? '';
  if (chain.indexOf(name) < chain.length - 1 || chain.length > LIMITS.nesting) return chain;
  const key = `${chain.length} ${name}`;
  const workflow = childOf(name);
  if (!workflow || sound.has(key)) return undefined;
  for (const call of callsOf(workflow)) {
    const found = endlessChain([...chain, call.name], childOf, sound);
    if (found) return found;
  }
  sound.add(key);
  return undefined;
}

function chainMessage(chain: string[]): string {
  const drawn = chain.map(quote).join(' → ');
  return new Set(chain).size < chain.length
    ? `The Workflow ${quote(chain.at(-1) ?? '')} refers to itself: ${drawn}. Break the cycle; to repeat work, use a loop of edges.`
    : `Subgraphs nest more than ${LIMITS.nesting} levels deep, which is the limit: ${drawn}. Flatten one.`;
}

function* checkChains(root: WorkflowSpec, childOf: ChildOf, rootName: string | undefined) {
  const sound = new Set<string>();
  for (const { name, path } of wantedBy([{ workflow: root }], new Set())) {
    const back = rootName === undefined ? undefined : chainTo(rootName, name, childOf);
    const chain = back ? [rootName ?? '', ...back] : endlessChain([name], childOf, sound);
    if (chain) yield { problem: { path, message: chainMessage(chain) }, isSelf: back !== undefined };
  }
}

function* mismatchesOf({ workflow }: Member, childOf: ChildOf, sharesWorkspace: boolean): Generator<Problem> {
  for (const { step, name, path } of callsOf(workflow)) {
    const child = childOf(name);
    for (const problem of child ? checkCall(step, workflow, child) : []) {
      yield { path: [...path, ...problem.path], message: problem.message };
    }
  }
  yield* checkOutputs(workflow, childOf);
  yield* checkCachedSubgraphs(workflow, childOf, sharesWorkspace);
  if (sharesWorkspace) yield* checkChildCheckouts(workflow, childOf);
}

/** The pairs without a price in Workflows that a caller puts under a cost budget. */
function* unpricedBelow(members: Member[], policy: Policy): Generator<Problem> {
  const byName = new Map(members.map((member) => [member.below?.name, member]));
  const capped = members.flatMap(({ workflow }) =>
    callsOf(workflow).filter(({ step }) => underBudgets(policy, workflow.budget, step.budget).hasCostBudget),
  );
  const names = new Set(capped.map(({ name }) => name));
  for (const member of names.values().map((name) => byName.get(name))) {
    if (!member) continue;
    for (const { name } of callsOf(member.workflow)) names.add(name);
    const subject = subjectOf(member.workflow, { ...policy, hasCostBudget: true });
    yield* pairsAreInTheCatalogue(subject).map((problem) => atRoot(member, problem));
  }
}

/** Fetches every Workflow below a valid one, once each, and checks that they fit together. */
export async function gatherSubgraphs(root: WorkflowSpec, lookup: Lookup, options: Options): Promise<Gathered> {
  const { members, definitions, errors, missing } = await fetchTree(root, lookup, options);
  const childOf: ChildOf = (name) => definitions.get(name)?.workflow;
  const chains = [...checkChains(root, childOf, options.rootName)];
  const sharing = sharingAWorkspace(
    members.map(({ workflow }) => workflow),
    childOf,
  );
  const mismatches = Iterator.from(members)
    .flatMap((member) =>
      mismatchesOf(member, childOf, sharing.has(member.workflow)).map((problem) => atRoot(member, problem)),
    )
    .take(MOST_PROBLEMS);
  const unpriced = unpricedBelow(members, options.policy).take(MOST_PROBLEMS);
  const rooted = ({ path, message }: Problem) => ({ path: [...(options.path ?? ['spec']), ...path], message });
  return {
    subgraphs: Object.fromEntries(definitions),
    errors: [...chains.map(({ problem }) => problem), ...errors, ...mismatches, ...unpriced].map(rooted),
    selfReferences: chains.filter(({ isSelf }) => isSelf).map(({ problem }) => rooted(problem)),
    missing: missing.map(({ name, problem }) => ({ name, problem: rooted(problem) })),
  };
}
