import { leaseSpec } from '../../api/lease.ts';
import { formatPath, MOST_PROBLEMS, printable } from '../../api/problem.ts';
import {
  checkRunSpec,
  checkWorkflow,
  checkWorkflowResource,
  type Findings,
  formatProblem,
  type Problem,
} from '../../validation/index.ts';
import { checkShape } from '../../validation/shape.ts';
import { asTriggers, checkTriggerName, checkTriggerSpec, runOf } from '../../validation/trigger.ts';
import { nameOf, placeOf } from './documents.ts';
import { checkEnvelope, type Envelope } from './envelope.ts';
import { FileError, type Manifest, readManifests } from './index.ts';
import { checkReference } from './references.ts';
import { checkRetried } from './retries.ts';
import { spellingFaults } from './spellings.ts';
import { checkSubgraphs } from './subgraphs.ts';

export interface Message {
  file: string;
  line?: number;
  severity: 'error' | 'warning';
  /** The field, such as spec.steps[2].script, or '' for the whole file. */
  path: string;
  message: string;
}

/** One of Sluice's objects, with the findings that need no other. */
export type Checked = Manifest & Envelope & Findings & { file: string; isShared?: true };

export interface Report {
  messages: Message[];
  workflows: number;
  runs: number;
  triggers: number;
}

/** `kubectl apply` keeps a copy of the object in an annotation, and annotations hold no more than this. */
const APPLY_BYTES = 256 * 1024;

const checkLeaseSpec = (spec: unknown): Findings => ({
  errors: checkShape(leaseSpec, spec, ['spec']).errors,
  warnings: [],
});

export function checkManifest(manifest: Manifest, file: string): Checked | undefined {
  const envelope = checkEnvelope(manifest.object);
  if (!envelope) return undefined;
  const { spec } = manifest.object;
  // What a flake defines may have packages, but cannot name another flake.
  const checkDefinition = manifest.origin ? checkWorkflow : checkWorkflowResource;
  const check = { Workflow: checkDefinition, Run: checkRunSpec, Lease: checkLeaseSpec, Trigger: checkTriggerSpec }[
    envelope.kind ?? 'Workflow'
  ];
  const found = envelope.kind && spec !== undefined ? check(spec, {}) : { errors: [], warnings: [] };
  if (envelope.kind === 'Trigger') found.errors.push(...checkTriggerName(envelope.name));
  const known = new Set(found.errors.map(({ path }) => formatPath(path)));
  const respelt = spellingFaults(spec, manifest.spellings ?? (() => []), ['spec']).take(MOST_PROBLEMS);
  const errors = [...envelope.errors, ...found.errors, ...respelt.filter(({ path }) => !known.has(formatPath(path)))];
  const warnings = errors.length === 0 ? [...found.warnings, ...sizeWarning(spec)] : found.warnings;
  return { ...manifest, ...envelope, file: manifest.origin?.label ?? nameOf(file), errors, warnings };
}

function sizeWarning(spec: unknown): Problem[] {
  if (Buffer.byteLength(JSON.stringify(spec)) < APPLY_BYTES) return [];
  return [{ path: ['spec'], message: 'At over 256 KiB it is too large for plain "kubectl apply". Add --server-side.' }];
}

export function messagesOf({ file, lineOf }: Checked, ...findings: Findings[]): Message[] {
  const as = (severity: Message['severity']) => (problem: Problem) => ({
    file,
    line: lineOf(problem.path) || undefined,
    severity,
    path: formatPath(problem.path),
    message: formatProblem({ path: [], message: problem.message }),
  });
  return findings
    .flatMap(({ errors, warnings }) => [...errors.map(as('error')), ...warnings.map(as('warning'))])
    .sort((one, other) => (one.line ?? 0) - (other.line ?? 0));
}

export const formatMessage = ({ file, line, severity, path, message }: Message): string =>
  `${placeOf(file, line)}: ${severity}: ${path && `${path}: `}${message}`;

async function load(file: string): Promise<{ count: number; objects: Checked[]; faults: Message[] }> {
  try {
    const manifests = await readManifests(file);
    return { count: manifests.length, objects: manifests.flatMap((it) => checkManifest(it, file) ?? []), faults: [] };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return { count: 1, objects: [], faults: error.faults.map(({ line, message }) => fileFault(file, message, line)) };
  }
}

const fileFault = (file: string, message: string, line?: number): Message => ({
  file: nameOf(file),
  line,
  severity: 'error',
  path: '',
  message: printable(message),
});

/** What an object's references to `workflows` show. A Trigger is checked as the Run that it starts. */
async function checkAmong(object: Checked, workflows: Checked[]): Promise<Findings[]> {
  if (object.kind !== 'Trigger')
    return [
      checkReference(object, workflows),
      checkRetried(object, workflows),
      await checkSubgraphs(object, workflows),
    ];
  const spec = runOf(object.object.spec);
  if (!spec) return [];
  const run: Checked = { ...object, ...checkRunSpec(spec, {}), kind: 'Run', object: { spec } };
  return (await checkAmong(run, workflows)).map((findings) => asTriggers(spec, findings));
}

/** Checks the files as one `kubectl apply` of them all. */
export async function lintFiles(files: string[], libraryNamespace?: string): Promise<Report> {
  const loaded = [];
  for (const file of new Set(files)) loaded.push(await load(file));
  const all = loaded.flatMap(({ objects }) => objects);
  const workflows = all.filter(({ kind }) => kind === 'Workflow');
  for (const it of workflows) if (libraryNamespace && it.namespace === libraryNamespace) it.isShared = true;
  const calls = new Map<Checked, Findings[]>();
  for (const object of all) calls.set(object, await checkAmong(object, workflows));
  const messages = loaded.every(({ count }) => count === 0)
    ? files.map((file) => fileFault(file, 'It holds no objects.'))
    : loaded.flatMap(({ faults, objects }) => [
        ...faults,
        ...objects.flatMap((object) => messagesOf(object, object, ...(calls.get(object) ?? []))),
      ]);
  const count = (wanted: string) => all.filter(({ kind }) => kind === wanted).length;
  return { messages, workflows: workflows.length, runs: count('Run'), triggers: count('Trigger') };
}
