import type { RunSummary } from './records.ts';

/** Narrows a list of Runs. A Run has to meet every part that is given. */
export interface RunFilter {
  phases?: string[];
  workflow?: string;
  /** A label selector, as kubectl takes it. */
  selector?: string;
  /** The earliest time of creation, as `toISOString` writes it. */
  since?: string;
}

type Labels = Record<string, string>;

const KEY = '[A-Za-z0-9][\\w./-]*';
const VALUE = '[\\w.-]*';
const EXISTENCE = new RegExp(`^(!?)\\s*(${KEY})$`);
const EQUALITY = new RegExp(`^(${KEY})\\s*(?:==?|(!)=)\\s*(${VALUE})$`);
const MEMBERSHIP = new RegExp(`^(${KEY})\\s+(not)?in\\s*\\(([\\w.,\\s-]*)\\)$`);

function requirementOf(text: string): (labels: Labels) => boolean {
  const [, absent, name] = EXISTENCE.exec(text) ?? [];
  if (name) return (labels) => Object.hasOwn(labels, name) === !absent;
  const [, key, not, list = ''] = EQUALITY.exec(text) ?? MEMBERSHIP.exec(text) ?? [];
  if (!key) {
    throw new Error(
      `${JSON.stringify(text)} is no part of a label selector. Write KEY=VALUE, KEY!=VALUE, KEY, !KEY or KEY in (A,B).`,
    );
  }
  const values = list.split(',').map((value) => value.trim());
  return (labels) => (Object.hasOwn(labels, key) && values.includes(labels[key] ?? '')) === !not;
}

/** Throws if the selector is not one. */
export function matcherOf({ phases, workflow, selector, since }: RunFilter): (run: RunSummary) => boolean {
  const requirements = selector?.trim() ? selector.split(/,(?![^(]*\))/).map((it) => requirementOf(it.trim())) : [];
  return (run) =>
    (phases?.includes(run.status.phase ?? 'Pending') ?? true) &&
    (workflow === undefined || run.workflow === workflow) &&
    (since === undefined || Date.parse(run.createdAt) >= Date.parse(since)) &&
    requirements.every((holds) => holds(run.labels ?? {}));
}
