import { LABELS } from '../../api/names.ts';
import type { GateStatus, RunStatus, StepStatus } from '../../api/run.ts';
import { taskKey } from '../../engine/tasks.ts';
import type { RunSummary } from '../../protocol/records.ts';
import { type Item, phaseOfItem } from '../items.ts';
import type { Line, Piece } from '../line.ts';
import { usageText, verdictText } from './agents.ts';
import { pointerLines } from './evidence.ts';
import { bold, brief, dim, duration, indent, label, linesOf, phase, table } from './format.ts';

const heading = (...names: string[]) => names.map(dim);

const took = ({ startedAt, finishedAt }: RunStatus, now: number) =>
  startedAt ? duration((finishedAt ? Date.parse(finishedAt) : now) - Date.parse(startedAt)) : '';

/** What a reader wants to know first: why it is not going well, or else what it is for. */
const gist = (status: RunStatus) =>
  (status.phase === 'Succeeded' || status.phase === 'Running' ? status.description : status.message) ?? '';

export const runTable = (runs: RunSummary[], now: number): Line[] =>
  table([
    heading('NAME', 'WORKFLOW', 'PHASE', 'AGE', 'DURATION', 'MESSAGE'),
    ...runs.map(({ name, workflow, createdAt, status }) => [
      name,
      workflow ?? '(inline)',
      phase(status.phase ?? 'Pending'),
      duration(now - Date.parse(createdAt)),
      took(status, now) || '-',
      brief(gist(status), 80),
    ]),
  ]);

const stepTable = (steps: StepStatus[]): Line[] =>
  table([
    heading('STEP', 'PHASE', 'VISITS', 'EXIT', 'REASON'),
    ...steps.map((step) => [
      step.name,
      phase(step.phase),
      String(step.visits),
      String(step.exitCode ?? '-'),
      brief([step.reason, step.message, step.run && `in the Run ${step.run}`].filter(Boolean).join(': ')),
    ]),
  ]);

const LISTED_ITEMS = 30;

/** Of many items, those that failed or are running come first. */
function itemLines(items: Item[]): Line[] {
  const started = items.filter(({ hasStarted }) => hasStarted);
  const rank = (item: Item) => ['Failed', 'Running', 'Cancelled', 'Succeeded'].indexOf(phaseOfItem(item));
  const chosen = new Set(started.toSorted((one, other) => rank(one) - rank(other)).slice(0, LISTED_ITEMS));
  if (chosen.size === 0) return [];
  const rows = started
    .filter((item) => chosen.has(item))
    .map((item) => [
      taskKey(item),
      phase(phaseOfItem(item)),
      String(item.result?.exitCode ?? '-'),
      brief(item.value, 100),
    ]);
  const rest = started.length - chosen.size;
  const more = rest > 0 ? [dim(`${rest} more; "sluice why" lists them all.`)] : [];
  return ['', ...table([heading('ITEM', 'PHASE', 'EXIT', 'VALUE'), ...rows]), ...more];
}

export const answerHint = (gate: GateStatus, command = gate.command): Line[] => [
  `Answers: ${gate.options.join(', ')}. To approve:`,
  `  ${command}`,
];

export const questionLines = (gate: GateStatus): Line[] => [
  [bold(label(gate)), ' asks:'],
  ...indent(linesOf(gate.question)),
];

const gateLines = (gate: GateStatus, evidence = pointerLines(gate)): Line[] => [
  '',
  ...questionLines(gate),
  ...indent([...evidence, ...answerHint(gate)]),
];

export function outputLines(outputs: Record<string, string> = {}): Line[] {
  const lines = Object.entries(outputs).flatMap(([name, value]) => {
    const rows = linesOf(value);
    return rows.length === 1 ? [`${name}: ${rows[0]}`] : [`${name}:`, ...indent(rows)];
  });
  return lines.length === 0 ? [] : ['', bold('Outputs'), ...indent(lines)];
}

export function runDetails(
  { name, namespace, workflow, submitter, labels, status }: RunSummary,
  now: number,
  items: Item[] = [],
  evidence: Line[][] = [],
): Line[] {
  const { diagnosis } = status;
  const facts: Array<[string, Piece | undefined]> = [
    ['Run', `${namespace}/${name}`],
    ['Workflow', workflow ?? '(inline)'],
    ['Description', brief(status.description ?? '')],
    ['Submitter', submitter],
    ['Trigger', labels?.[LABELS.trigger]],
    ['Phase', phase(status.phase ?? 'Pending')],
    ['Reason', status.reason === status.phase ? '' : status.reason],
    ['Message', brief(status.message ?? '', 2000)],
    ['Started', status.startedAt],
    ['Duration', took(status, now)],
    ['Usage', status.usage && usageText(status.usage)],
    ['Diagnosis', diagnosis && `${diagnosis.step}: ${verdictText(diagnosis)}`],
    ['Sub-tasks', diagnosis?.action === 'split' ? `sluice split ${name} -n ${namespace}` : ''],
  ];
  return [
    ...table(facts.flatMap(([title, value]) => (value ? [[dim(`${title}:`), value]] : []))),
    ...(status.steps?.length ? ['', ...stepTable(status.steps)] : []),
    ...itemLines(items),
    ...(status.gates ?? []).flatMap((gate, at) => gateLines(gate, evidence[at])),
    ...outputLines(status.outputs),
  ];
}
