import { MOUNT_CHECK } from '../../api/names.ts';
import type { RunIdentity } from '../../api/pinned.ts';
import { isFinished, type Run } from '../../api/run.ts';
import type { AnnotatedStep } from '../../identity/index.ts';
import type { Fact } from '../../protocol/events.ts';
import type { LeaseDesk } from '../../protocol/leases.ts';
import type { Context } from '../context.ts';
import { demandOf, longWaits } from './boots.ts';
import { endedChildren } from './child-endings.ts';
import { createChildren, tendChildren } from './children.ts';
import type { Standings } from './desk.ts';
import { planEarly, shortageOf } from './early.ts';
import type { Journal } from './journal.ts';
import { declareLeases } from './leases.ts';
import { milestoneOf } from './milestones.ts';
import { maySpend, modelCalls, refusedPairs } from './models.ts';
import { endedAttempts, gateAnswers, podChanges, stoppedWorkers, stopRequest, toolCalls } from './observe.ts';
import { pairUp, progressOfQueued } from './queued.ts';
import type { Ramp } from './ramp.ts';
import { keepResults } from './reuse.ts';
import type { Room } from './room.ts';
import type { Scene } from './scene.ts';
import { standingsOf } from './standings.ts';
import { createWorkers, type Orders, removeWorker, spareWorkers } from './workers.ts';

export interface Turn {
  journal: Journal;
  scene: Scene;
  /** Undefined once it is deleted. */
  run: Run | undefined;
  annotated: AnnotatedStep[];
  leases: LeaseDesk;
  room: Room;
  ramp: Ramp;
  post(standings: Standings): void;
  wake(run: RunIdentity): void;
}

interface Plan extends Orders {
  /** How many Pods were booting before these. */
  booting: number;
  /** Finished Pods that stay until the next ones are up. */
  resting: string[];
  facts: Fact[];
}

/** Sluice's own scripts say on stderr what went wrong, and that becomes the result's message. */
async function explained({ record }: Context, uid: string, fact: Fact): Promise<Fact> {
  if (fact.type !== 'AttemptEnded' || fact.result.reason || fact.result.exitCode === 0) return fact;
  if (fact.step !== MOUNT_CHECK && fact.stage !== 'checkout') return fact;
  const message = await record.logs.text(uid, fact.result.worker ?? '', 'stderr', 64 * 1024);
  const reason = fact.stage ? 'CheckoutFailed' : '';
  return { ...fact, result: { ...fact.result, reason, message: message?.trim() || undefined } };
}

/** How much of the facts that carry users' data one turn takes. It is stored in one document, with all that follows. */
const TURN_CHARS = 512 * 1024;

/** As many as fit, and at least one. */
function forOneTurn(facts: Fact[]): Fact[] {
  let chars = 0;
  const end = facts.findIndex((fact, at) => {
    chars += JSON.stringify(fact).length;
    return at > 0 && chars > TURN_CHARS;
  });
  return end < 0 ? facts : facts.slice(0, end);
}

/** Takes in what the scene shows. Returns whether some of it had to be left for another turn. */
async function observe(context: Context, { journal, scene, run, annotated }: Turn): Promise<boolean> {
  const { state } = journal;
  const ended = await Promise.all(
    endedAttempts(state, scene).map((fact) => explained(context, state.start.run.uid, fact)),
  );
  // Read after the reports, so that no attempt ends before its spending is known.
  const calls = maySpend(state) ? await context.record.calls.ofRun(state.start.run.uid, state.spending.calls) : [];
  const wish = run ? (run.spec?.cancel ? 'Cancelled' : undefined) : 'Deleted';
  const work = [...toolCalls(state, scene), ...ended, ...stoppedWorkers(state, scene), ...endedChildren(state, scene)];
  const taken = forOneTurn(work);
  await journal.take([
    ...podChanges(state, scene),
    ...modelCalls(state, calls),
    ...taken,
    ...gateAnswers(state, annotated),
    ...stopRequest(state, wish),
  ]);
  return taken.length < work.length;
}

async function commit(context: Context, { journal, run, post }: Turn, { resting }: Plan): Promise<void> {
  const events = await journal.commit();
  post(standingsOf(journal.state, context.installation.agents, resting));
  await keepResults(context, journal.state, events);
  for (const milestone of events.map(milestoneOf)) if (run && milestone) context.recorder.record(run, ...milestone);
}

async function createPods(context: Context, turn: Turn, scene: Scene, plan: Plan): Promise<Fact[]> {
  const { journal, room, ramp } = turn;
  let facts: Fact[] = [];
  try {
    facts = await createWorkers(context, journal.state, scene, plan, () =>
      room.clear(scene.now, journal.run.namespace),
    );
    return facts;
  } finally {
    ramp.settle(journal.run, plan.booting + facts.filter(({ type }) => type === 'PodCreated').length, scene.now);
  }
}

/** Until the status shows that a Pod has had its command, the Pod is the only proof of that outside MongoDB. */
function isShown({ journal, run }: Turn, worker: string): boolean {
  const { phase, recordLength = 0 } = run?.status ?? {};
  return !run || isFinished(phase) || (journal.marks.starts.get(worker) ?? 0) <= recordLength;
}

/** Does what the recorded state asks for. Each action can be repeated. */
async function act(context: Context, turn: Turn, scene: Scene, plan: Plan): Promise<Fact[]> {
  const { state } = turn.journal;
  const granted = await declareLeases(turn.leases, turn.journal.run, state, scene.now);
  await tendChildren(context, state, scene, turn.wake);
  // News of a lease changes what is likely, and a step that has to wait must not get a Pod.
  const [workers, children] = await Promise.all([
    createPods(context, turn, scene, granted.length > 0 ? { ...plan, early: [] } : plan),
    createChildren(context, state, scene.now),
  ]);
  await Promise.all(
    spareWorkers(state, scene, workers)
      .filter((pod) => isShown(turn, pod.metadata.name))
      .map((pod) => removeWorker(context, pod, state.live.has(pod.metadata.name))),
  );
  return [...granted, ...workers, ...children];
}

/** Takes the Run's share of what all Runs have in common: room for early Pods, and turns to boot. */
function planPods({ journal: { state, run }, room, ramp }: Turn, scene: Scene): Plan {
  const pairings = pairUp(state, scene);
  const shortage = shortageOf(pairings, scene);
  if (shortage) room.clear(scene.now, shortage === 'namespace' ? run.namespace : undefined);
  const { create, drop } = planEarly(state, scene, pairings, (wanted) => room.reserve(run, wanted, scene.now));
  const lacking = pairings.flatMap(({ job, name }) => (name ? [] : job));
  const demand = demandOf(state, scene, lacking.length, create.length);
  const admitted = ramp.admit(run, demand, scene.now);
  const mayRest = demand.booting + admitted > 0 && !room.isTight(run, scene.now);
  return {
    booting: demand.booting,
    resting: mayRest ? [...scene.lines].flatMap(([name, { report }]) => (report ? name : [])) : [],
    due: lacking.slice(0, admitted),
    early: create.slice(0, Math.max(0, admitted - lacking.length)),
    facts: [...drop, ...longWaits(lacking.slice(admitted), scene.now)],
  };
}

/** One pass over a started Run: observe, record, and only then act. Returns whether the acting brought news. */
export async function drive(context: Context, turn: Turn): Promise<boolean> {
  const { journal } = turn;
  const refuse = () => refusedPairs(journal.state, context.installation.agents);
  for (let hasMore = true; hasMore; ) hasMore = await observe(context, turn);
  for (let refused = refuse(); refused.length > 0; refused = refuse()) await journal.take(refused);
  const scene = { ...turn.scene, now: context.now() };
  const progress = progressOfQueued(journal.state, scene);
  if (progress.length > 0) await journal.take(progress);
  const plan = planPods(turn, scene);
  if (plan.facts.length > 0) await journal.take(plan.facts);
  await commit(context, turn, plan);

  const news = context.isLeader() ? await act(context, turn, scene, plan) : [];
  if (news.length === 0) return false;
  await journal.take(news);
  await commit(context, turn, plan);
  return true;
}
