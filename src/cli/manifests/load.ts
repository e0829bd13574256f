import { isMap, listOf, quote } from '../../api/problem.ts';
import type { RunSpec } from '../../api/run.ts';
import type { WorkflowSpec } from '../../api/workflow.ts';
import { importTemplates } from '../../validation/imports.ts';
import { hasOnlyTemplates } from '../../validation/index.ts';
import { mendFrom } from '../../validation/wording.ts';
import { warn } from '../terminal.ts';
import { FileError, readManifests } from './index.ts';
import { type Checked, checkManifest, formatMessage, messagesOf } from './lint.ts';
import { lookupAmong } from './subgraphs.ts';

export interface LoadedWorkflow {
  /** Of the Workflow, or of the Run that holds it inline. */
  name: string | undefined;
  namespace: string | undefined;
  spec: WorkflowSpec;
  /** As `sluice lint` prints them. */
  warnings: string[];
  /** The file's Runs of it. */
  runs: Checked[];
}

function specOf({ kind, object: { spec } }: Checked): unknown {
  if (kind !== 'Run') return spec;
  return isMap(spec) ? spec.workflow : undefined;
}

export interface Loading {
  /** Further files with Workflows whose step templates it uses. */
  library?: string[];
  /** Lets a step pass for a script if its template is in none of the files. */
  mayLackTemplates?: boolean;
}

const objectsIn = async (file: string) => (await readManifests(file)).flatMap((it) => checkManifest(it, file) ?? []);

const invalid = (lines: string[]) => new Error(['The Workflow is not valid.', ...lines].join('\n'));

async function withTemplates(chosen: Checked, objects: Checked[], { library = [], mayLackTemplates }: Loading) {
  const shared = (await Promise.all(library.map(objectsIn))).flat().map((it) => ({ ...it, isShared: true as const }));
  const workflows = [...objects, ...shared].filter(({ kind }) => kind === 'Workflow');
  const own = { name: chosen.kind === 'Run' ? undefined : chosen.name, policy: {} };
  const { workflow, errors, missing } = await importTemplates(
    specOf(chosen) as WorkflowSpec,
    lookupAmong(chosen, workflows),
    own,
  );
  const absent = (mayLackTemplates ? [] : missing).map(({ name, problem: { path } }) => ({
    path,
    message: `The Workflow ${quote(name)} is not in the file. Add it there, or give "sluice simulate" its file with --library.`,
  }));
  const root = chosen.kind === 'Run' ? ['spec', 'workflow'] : ['spec'];
  const faults = [...errors, ...absent].map(({ path, message }) => ({ path: [...root, ...path], message }));
  if (faults.length > 0) throw invalid(messagesOf(chosen, { errors: faults, warnings: [] }).map(formatMessage));
  return workflow;
}

/**
 * The file's one Workflow, or the one called `name`; failing that, a Run's inline one. Its step templates are filled in.
 * Throws unless it is valid.
 */
export async function loadWorkflow(file: string, name?: string, loading: Loading = {}): Promise<LoadedWorkflow> {
  const objects = await objectsIn(file);
  const holders = objects.filter(
    (object) =>
      object.kind !== 'Lease' &&
      object.kind !== 'Trigger' &&
      (object.kind !== 'Run' || specOf(object) !== undefined) &&
      (object.kind === 'Run' || !hasOnlyTemplates(specOf(object))),
  );
  const named = holders.filter((object) => name === undefined || object.name === name);
  const workflows = named.filter(({ kind }) => kind === 'Workflow');
  const choices = workflows.length > 0 ? workflows : named;
  const [chosen] = choices;
  if (!chosen || choices.length > 1) throw new FileError(file, [{ message: noChoice(choices, holders, name) }]);
  const lines = messagesOf(chosen, chosen).map(formatMessage);
  if (chosen.errors.length > 0) throw invalid(lines);
  const { spec } = chosen.object;
  if (isMap(spec) && isMap(spec.flake)) {
    const reference = JSON.stringify(`${spec.flake.url}#${spec.flake.name ?? chosen.name}`);
    throw new FileError(file, [
      { message: `Its Workflow is defined in a flake. In place of the file, give ${reference}.` },
    ]);
  }
  const refers = ({ kind, object: { spec } }: Checked) =>
    kind === 'Run' && isMap(spec) && isMap(spec.workflowRef) && spec.workflowRef.name === chosen.name;
  const runs = chosen.kind === 'Run' ? [chosen] : objects.filter(refers);
  return {
    runs,
    name: chosen.name,
    namespace: chosen.namespace,
    spec: await withTemplates(chosen, objects, loading),
    warnings: lines,
  };
}

/** The Run to simulate: the only one, or the one called `name`. Throws unless it is valid. */
export function chooseRun(
  file: string,
  { runs }: LoadedWorkflow,
  name?: string,
): (Checked & { spec: RunSpec }) | undefined {
  const names = runs.flatMap((run) => run.name ?? []);
  const [run, another] = runs.filter((it) => name === undefined || it.name === name);
  if (another) {
    warn(`The file has ${runs.length} Runs of the Workflow, so none is used. Choose one with --run: ${listOf(names)}.`);
    return undefined;
  }
  if (!run && name !== undefined) {
    throw new FileError(file, [{ message: `It holds no Run ${quote(name)} of the Workflow.${mendFrom(name, names)}` }]);
  }
  if (run?.errors.length)
    throw new Error(['The Run is not valid.', ...messagesOf(run, run).map(formatMessage)].join('\n'));
  return run && { ...run, spec: run.object.spec as RunSpec };
}

function noChoice(choices: Checked[], all: Checked[], name: string | undefined): string {
  const namesOf = (objects: Checked[]) => objects.flatMap((object) => object.name ?? []);
  if (choices.length > 1)
    return `It holds ${choices.length} Workflows, where one is needed: ${listOf(namesOf(choices))}.`;
  if (name === undefined) return 'It holds no Workflow, and no Run with one inline.';
  return `It holds no Workflow ${quote(name)}.${mendFrom(name, namesOf(all))}`;
}
