import type { EvidenceStatus, Shown } from '../api/evidence.ts';
import { plural } from '../api/text.ts';
import type { Changes, KeptDiff } from '../protocol/diffs.ts';
import type { Evidence } from '../protocol/evidence.ts';
import { clip } from './clip.ts';
import { currentDiffs } from './diffs.ts';
import { progressOf } from './queries.ts';
import type { RunState } from './state.ts';

const LONGEST = { title: 100, summary: 200 };

function whyNone(state: RunState, step: string, what: string): string {
  const result = progressOf(state, state.graph.node(step)).latest?.result;
  if (!result || result.passedOver) return `The step ${step} has not run.`;
  return `The step ${step} ${result.reason ? `ended as ${result.reason}, and ` : ''}kept no ${what}.`;
}

/** What an entry of `show` gets now. Its title and text are rendered already. */
export function evidenceOf(state: RunState, { title, text, diff, step = '', artifact = '' }: Shown): Evidence {
  if (text !== undefined) return { title, text };
  if (diff !== undefined) {
    const diffs = currentDiffs(state, diff);
    return diffs.length > 0 ? { title, diffs } : { title, missing: whyNone(state, diff, 'diff') };
  }
  const { visit = 0, result } = progressOf(state, state.graph.node(step)).latest ?? {};
  const archives = result?.artifacts?.filter(({ name }) => name === artifact) ?? [];
  if (archives.length > 0) return { title, step, visit, artifact, archives };
  return { title, missing: whyNone(state, step, `artifact "${artifact}"`) };
}

export function changesText({ files, added, removed, omitted }: Changes): string {
  if (files === 0) return 'no changes';
  const cut = omitted > 0 ? `; cut: ${omitted} listed without content` : '';
  return `${plural(files, 'file')} changed, +${added} -${removed}${cut}`;
}

function summaryOfDiffs(diffs: KeptDiff[]): Omit<EvidenceStatus, 'title'> {
  const taken = diffs.flatMap((it) => ('missing' in it ? [] : it));
  const sum = (field: 'files' | 'added' | 'removed' | 'omitted') => taken.reduce((total, it) => total + it[field], 0);
  const total = {
    files: sum('files'),
    added: sum('added'),
    removed: sum('removed'),
    omitted: sum('omitted'),
    masked: 0,
  };
  const doubts = diffs.flatMap((it) => ('missing' in it ? `Missing: ${it.missing}` : (it.notes ?? [])));
  const summary = [...(taken.length > 0 ? [changesText(total)] : []), ...doubts.slice(0, 1)].join('. ');
  return { summary, ...((doubts.length > 0 || total.omitted > 0) && { incomplete: true }) };
}

function summaryOf(evidence: Evidence): Omit<EvidenceStatus, 'title'> {
  if ('missing' in evidence) return { summary: `Missing: ${evidence.missing}`, incomplete: true };
  if ('diffs' in evidence) return summaryOfDiffs(evidence.diffs);
  if ('text' in evidence) {
    const text = evidence.text.trim();
    return { summary: text ? plural(text.split('\n').length, 'line') : 'empty' };
  }
  const files = evidence.archives.reduce((sum, it) => sum + it.files, 0);
  return { summary: `${plural(files, 'file')} in the artifact "${evidence.artifact}" of ${evidence.step}` };
}

/** What the status says of an entry. The evidence itself stays in the record. */
export function pointerTo(evidence: Evidence): EvidenceStatus {
  const { summary, incomplete } = summaryOf(evidence);
  return {
    title: clip(evidence.title, LONGEST.title),
    summary: clip(summary, LONGEST.summary),
    ...(incomplete && { incomplete }),
  };
}
