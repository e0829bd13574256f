import { MOUNT_CHECK } from '../../api/names.ts';
import type { RunIdentity } from '../../api/pinned.ts';
import { isFinished, type Run } from '../../api/run.ts';
import type { AnnotatedStep } from '../../identity/index.ts';
import type { Fact } from '../../protocol/events.ts';
import type { LeaseService } from '../../protocol/leases.ts';
import type { Context } from '../context.ts';
import { endedChildren } from './children/endings.ts';
import { createChildren, tendChildren } from './children/lifecycle.ts';
import type { Journal } from './journal.ts';
import { declareLeases } from './leases.ts';
import type { Observation } from './observation.ts';
import { endedAttempts, gateAnswers, podChanges, stoppedWorkers, stopRequest, toolCalls } from './observe.ts';
import { createWorkers, type Orders, removeWorker, spareWorkers } from './pods/lifecycle.ts';
import { keepResults } from './reuse/results.ts';
import { assignmentsOf } from './runners/assignments.ts';
import type { Assignments } from './runners/hub.ts';
import { maySpend, modelCalls, refusedPairs } from './runners/models.ts';
import type { BootLimiter } from './scheduling/boot-limiter.ts';
import { demandOf, longWaits } from './scheduling/boots.ts';
import { planEarly, shortageOf } from './scheduling/early.ts';
import type { EarlyPodQuota } from './scheduling/early-pod-quota.ts';
import { pairUp, progressOfQueued } from './scheduling/queued.ts';
import { kubernetesEventOf } from './status/events.ts';

export interface Pass {
  journal: Journal;
  observation: Observation;
  /** Undefined once it is deleted. */
  run: Run | undefined;
  annotated: AnnotatedStep[];
  leases: LeaseService;
  earlyPods: EarlyPodQuota;
  bootLimiter: BootLimiter;
  post(assignments: Assignments): void;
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

/** How much of the facts that carry users' data are taken at once. They are stored in one document, with all that follows. */
const BATCH_CHARS = 512 * 1024;

/** As many as fit, and at least one. */
function forOneBatch(facts: Fact[]): Fact[] {
  let chars = 0;
  const end = facts.findIndex((fact, at) => {
    chars += JSON.stringify(fact).length;
    return at > 0 && chars > BATCH_CHARS;
  });
  return end < 0 ? facts : facts.slice(0, end);
}

/** Takes in what the observation shows. Returns whether some of it had to be left for another batch. */
async function observe(context: Context, { journal, observation, run, annotated }: Pass): Promise<boolean> {
  const { state } = journal;
  const ended = await Promise.all(
    endedAttempts(state, observation).map((fact) => explained(context, state.start.run.uid, fact)),
  );
  // Read after the reports, so that no attempt ends before its spending is known.
  const calls = maySpend(state) ? await context.record.calls.ofRun(state.start.run.uid, state.spending.calls) : [];
  const wish = run ? (run.spec?.cancel ? 'Cancelled' : undefined) : 'Deleted';
  const work = [
    ...toolCalls(state, observation),
    ...ended,
    ...stoppedWorkers(state, observation),
    ...endedChildren(state, observation),
  ];
  const taken = forOneBatch(work);
  await journal.take([
    ...podChanges(state, observation),
    ...modelCalls(state, calls),
    ...taken,
    ...gateAnswers(state, annotated),
    ...stopRequest(state, wish),
  ]);
  return taken.length < work.length;
}

async function commit(context: Context, { journal, run, post }: Pass, { resting }: Plan): Promise<void> {
  const events = await journal.commit();
  post(assignmentsOf(journal.state, context.installation.agents, resting));
  await keepResults(context, journal.state, events);
  for (const milestone of events.map(kubernetesEventOf))
    if (run && milestone) context.recorder.record(run, ...milestone);
}

async function createPods(context: Context, pass: Pass, observation: Observation, plan: Plan): Promise<Fact[]> {
  const { journal, earlyPods, bootLimiter } = pass;
  let facts: Fact[] = [];
  try {
    facts = await createWorkers(context, journal.state, observation, plan, () =>
      earlyPods.clear(observation.now, journal.run.namespace),
    );
    return facts;
  } finally {
    bootLimiter.setBooting(
      journal.run,
      plan.booting + facts.filter(({ type }) => type === 'PodCreated').length,
      observation.now,
    );
  }
}

/** Until the status shows that a Pod has had its command, the Pod is the only proof of that outside MongoDB. */
function isShown({ journal, run }: Pass, worker: string): boolean {
  const { phase, recordLength = 0 } = run?.status ?? {};
  return !run || isFinished(phase) || (journal.marks.starts.get(worker) ?? 0) <= recordLength;
}

/** Does what the recorded state asks for. Each action can be repeated. */
async function act(context: Context, pass: Pass, observation: Observation, plan: Plan): Promise<Fact[]> {
  const { state } = pass.journal;
  const granted = await declareLeases(pass.leases, pass.journal.run, state, observation.now);
  await tendChildren(context, state, observation, pass.wake);
  // News of a lease changes what is likely, and a step that has to wait must not get a Pod.
  const [workers, children] = await Promise.all([
    createPods(context, pass, observation, granted.length > 0 ? { ...plan, early: [] } : plan),
    createChildren(context, state, observation.now),
  ]);
  await Promise.all(
    spareWorkers(state, observation, workers)
      .filter((pod) => isShown(pass, pod.metadata.name))
      .map((pod) => removeWorker(context, pod, state.live.has(pod.metadata.name))),
  );
  return [...granted, ...workers, ...children];
}

/** Takes the Run's share of what all Runs have in common: room for early Pods, and turns to boot. */
function planPods({ journal: { state, run }, earlyPods, bootLimiter }: Pass, observation: Observation): Plan {
  const pairings = pairUp(state, observation);
  const shortage = shortageOf(pairings, observation);
  if (shortage) earlyPods.clear(observation.now, shortage === 'namespace' ? run.namespace : undefined);
  const { create, drop } = planEarly(state, observation, pairings, (wanted) =>
    earlyPods.reserve(run, wanted, observation.now),
  );
  const lacking = pairings.flatMap(({ task, name }) => (name ? [] : task));
  const demand = demandOf(state, observation, lacking.length, create.length);
  const admitted = bootLimiter.admit(run, demand, observation.now);
  const mayRest = demand.booting + admitted > 0 && !earlyPods.isTight(run, observation.now);
  return {
    booting: demand.booting,
    resting: mayRest ? [...observation.connections].flatMap(([name, { report }]) => (report ? name : [])) : [],
    due: lacking.slice(0, admitted),
    early: create.slice(0, Math.max(0, admitted - lacking.length)),
    facts: [...drop, ...longWaits(lacking.slice(admitted), observation.now)],
  };
}

/** One pass over a started Run: observe, record, and only then act. Returns whether the acting brought news. */
export async function runPass(context: Context, pass: Pass): Promise<boolean> {
  const { journal } = pass;
  const refuse = () => refusedPairs(journal.state, context.installation.agents);
  for (let hasMore = true; hasMore; ) hasMore = await observe(context, pass);
  for (let refused = refuse(); refused.length > 0; refused = refuse()) await journal.take(refused);
  const observation = { ...pass.observation, now: context.now() };
  const progress = progressOfQueued(journal.state, observation);
  if (progress.length > 0) await journal.take(progress);
  const plan = planPods(pass, observation);
  if (plan.facts.length > 0) await journal.take(plan.facts);
  await commit(context, pass, plan);

  const news = context.isLeader() ? await act(context, pass, observation, plan) : [];
  if (news.length === 0) return false;
  await journal.take(news);
  await commit(context, pass, plan);
  return true;
}
