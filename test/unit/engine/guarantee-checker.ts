/**
 * What docs/concepts/routing.md promises whenever a step starts, checked on a Run's events alone.
 * It imports nothing, so that it cannot share a mistake with the engine.
 */

/** The conditions of the generated graphs that ask for no more than a success or an approval. */
const PLAIN = [undefined, 'exit_code == 0', 'exit_code != 1', 'input.acknowledged == true'];

function closure(starts, next) {
  const found = new Set(starts);
  for (const it of found) for (const more of next(it)) found.add(more);
  return found;
}

const ancestorsOf = (visit) => closure([visit], ({ parents }) => parents.map((parent) => parent.visit));

/** A visit that was passed over takes nothing back. */
const hasRun = ({ result }) => result && !result.passedOver;

class Story {
  /** Each step's visits. */
  visits = new Map();
  /** By edge: the visit whose result last followed it, and when. */
  followed = new Map();

  constructor({ steps, edges }) {
    this.steps = new Map(steps.map((step) => [step.name, step]));
    this.edges = edges.map(({ from, to, condition }) => ({ from, to, script: condition?.script }));
  }

  latest = (step) => this.visits.get(step)?.at(-1);

  /** The steps that can be reached from these, without entering one of `avoided`. */
  ahead(starts, avoided = new Set()) {
    const open = (steps) => steps.filter((step) => !avoided.has(step));
    return closure(open(starts), (step) => open(this.edges.filter(({ from }) => from === step).map(({ to }) => to)));
  }

  take(event, seq) {
    const { type, step } = event;
    if (type === 'VisitStarted') {
      const parents = event.edges.map((id) => this.followed.get(id));
      this.visits.set(step, [...(this.visits.get(step) ?? []), { step, seq, parents }]);
    }
    if (type === 'VisitEnded') this.latest(step).result = event.result;
    if (type === 'VisitSuperseded' || (type === 'FailureRetired' && event.by !== step)) {
      this.visits.get(step).findLast(hasRun).isSuperseded = true;
    }
    if (type !== 'EdgesRouted') return;
    const visit = this.latest(event.against ?? step);
    if (!event.against) visit.unfollowed = event.edges.filter(({ fate }) => fate !== 'Followed').map(({ to }) => to);
    for (const { edge, fate } of event.edges) {
      if (fate === 'Followed') this.followed.set(edge, { visit, edge: this.edges[edge], seq });
    }
  }
}

/** Whether an edge is a choice that can lead round a loop. */
const leadsRound = (story, { from, to, script }) => !PLAIN.includes(script) && story.ahead([to]).has(from);

const followsOwnStep = (visit, step) => [...ancestorsOf(visit)].some((it) => it.step === step);

function* outdatedWork(story, starting) {
  for (const { edge, seq } of starting.parents) {
    const again = story.visits.get(edge.from).find((visit) => visit.seq > seq && visit !== starting);
    if (again) yield `${edge.from} has started again since it followed its edge`;
  }
  // A loop's new round begins with a choice by a visit that some repeat has since come from.
  const repeats = [...story.visits.values()].flatMap((visits) => visits.slice(1)).filter((it) => it !== starting);
  const repeatedFrom = new Set(repeats.flatMap((repeat) => [...ancestorsOf(repeat)].filter((it) => it !== repeat)));
  const isSameRound = ({ visit, edge }) => !(repeatedFrom.has(visit) && leadsRound(story, edge));
  const isRepeat = (visit) => visit !== starting && story.visits.get(visit.step)[0] !== visit;
  const round = closure([starting], (visit) =>
    visit.parents
      .filter((parent) => isSameRound(parent) && !(isRepeat(visit) && followsOwnStep(parent.visit, visit.step)))
      .map((parent) => parent.visit),
  );
  for (const earlier of round) {
    const again = story.visits.get(earlier.step).find((visit) => visit.seq > earlier.seq && visit !== starting);
    if (again) yield `${earlier.step}, which led to it, has started again`;
  }
}

function* refusals(story, starting) {
  const ancestors = ancestorsOf(starting);
  for (const [step, visits] of story.visits) {
    const last = visits.findLast(hasRun);
    if (!last?.result.reason || last.isSuperseded || ancestors.has(last) || step === starting.step) continue;
    const before = new Set([...ancestorsOf(last)].map((visit) => visit.step));
    const isBehind = last.unfollowed.includes(starting.step) || story.ahead(last.unfollowed, before).has(starting.step);
    if (isBehind) yield `${step} ended as ${last.result.reason}, and none of its handlers led here`;
  }
}

function* undecided(story, starting) {
  const done = new Set([...ancestorsOf(starting)].map((visit) => visit.step));
  for (const { edge } of starting.parents) done.add(edge.from);
  const sources = story.edges.filter(({ to }) => to === starting.step).map(({ from }) => from);
  for (const step of story.visits.keys()) {
    const visit = story.latest(step);
    if (visit.result || visit === starting) continue;
    const ahead = story.ahead([step], done);
    if (sources.some((source) => source === step || ahead.has(source)))
      yield `${step}, which leads to it, is still running`;
  }
}

function* unrunChecks(_story, starting) {
  for (const { visit, edge } of starting.parents) {
    const isImposed = !['', 'NonZeroExit', 'Rejected'].includes(visit.result.reason);
    if (isImposed && PLAIN.includes(edge.script))
      yield `${visit.step} passed although it ended as ${visit.result.reason}`;
  }
}

/** Each broken promise of a Run, in words. */
export function violationsOf(events) {
  const story = new Story(events[0].pinned.workflow);
  return events.flatMap((event, seq) => {
    story.take(event, seq);
    if (event.type !== 'VisitStarted' || story.steps.get(event.step).alwaysRun) return [];
    return [outdatedWork, refusals, undecided, unrunChecks]
      .flatMap((check) => [...check(story, story.latest(event.step))])
      .map((why) => `${event.step}@${event.visit} started, but ${why}`);
  });
}
