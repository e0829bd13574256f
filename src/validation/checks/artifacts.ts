import { posix } from 'node:path';
import { error, placed, quote, warning } from '../../api/problem.ts';
import { didYouMean } from '../../api/suggest.ts';
import { isWithin } from '../../api/text.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { reach, successors } from '../../workflow/graph.ts';
import { originOf } from '../../workflow/step-templates.ts';
import { isFaulty, type Subject } from '../subject.ts';
import { orderIn } from './reads.ts';

function* inputsOf({ steps }: Subject) {
  for (const { value: reader, path } of steps) {
    for (const { value: input, path: at } of placed(reader.inputs, [...path, 'inputs'])) yield { reader, input, at };
  }
}

export function* artifactNamesAreUnique({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    const seen = new Set<string>();
    for (const { value, path: at } of placed(step.artifacts, [...path, 'artifacts'])) {
      if (value.name === undefined) continue;
      if (seen.has(value.name))
        yield error([...at, 'name'], `The step has another artifact named ${quote(value.name)}. Rename one.`);
      seen.add(value.name);
    }
  }
}

export function* inputsNameArtifacts(subject: Subject) {
  const { steps, stepNames } = subject;
  for (const { input, at } of inputsOf(subject)) {
    const { step, artifact } = input;
    if (!stepNames || step === undefined) continue;
    const source = steps.find(({ value }) => value.name === step)?.value;
    if (!source) {
      yield error([...at, 'step'], `There is no step ${quote(step)}.${didYouMean(step, stepNames)}`);
    } else if (source.subgraph) {
      const mend = 'Give both Workflows a "workspace", which they then share, and leave the files there.';
      yield error([...at, 'step'], `${quote(step)} is a subgraph, whose artifacts stay with its child Run. ${mend}`);
    } else if (artifact !== undefined && !isFaulty(source, 'artifacts')) {
      const names = (source.artifacts ?? []).map((it) => it?.name);
      // A step template that is not at hand may bring more.
      const mayHaveMore = 'uses' in source && !originOf(source);
      if (!names.every((it) => it !== undefined) || names.includes(artifact) || mayHaveMore) continue;
      const mend = didYouMean(artifact, names) || ` Give it "artifacts: [{ name: ${artifact}, path: PATH }]".`;
      yield error([...at, 'artifact'], `${quote(step)} has no artifact ${quote(artifact)}.${mend}`);
    }
  }
}

/** An optional input may also come from the last round of a loop. */
export function* inputsComeFromEarlierSteps(subject: Subject) {
  const { graph, stepNames = [] } = subject;
  const inputs = [...inputsOf(subject)];
  if (!graph || inputs.length === 0) return;
  const whyNotBefore = orderIn(graph, subject);
  for (const { reader: own, input, at } of inputs) {
    if (own.name === undefined || input.step === undefined || !stepNames.includes(input.step)) continue;
    const [reader, source] = [graph.node(own.name), graph.node(input.step)];
    const leadsHere = reach(source.successors, successors).has(reader);
    if (!whyNotBefore(source, reader) || (leadsHere && input.optional)) continue;
    const [one, other] = [quote(reader.name), quote(source.name)];
    const isLater = source === reader || reach([reader], successors).has(source);
    const message = leadsHere
      ? `${other} has not ended when ${one} first starts. Give the input "optional: true".`
      : isLater
        ? `${other} never ends before ${one} starts. Take the input from an earlier step.`
        : `No edge leads from ${other} to ${one}, which so does not wait for it. Add "next: [${reader.name}]" to ${other}.`;
    yield error([...at, 'step'], message);
  }
}

export function* inputsHaveAFolderOfTheirOwn(subject: Subject) {
  for (const { reader, input, at } of inputsOf(subject)) {
    const { path } = input;
    if (path === undefined || !subject.spec.workspace || isTemplate(path)) continue;
    if (!isWithin(posix.resolve('/workspace', path), '/workspace')) continue;
    const mend = `Unpack it into ${quote(`/tmp/${input.artifact ?? 'input'}`)}.`;
    if (reader.cache) yield error([...at, 'path'], `A step with "cache" gets the shared workspace read-only. ${mend}`);
    else if (reader.forEach && reader.forEach.parallelism !== 1)
      yield warning(
        [...at, 'path'],
        `Each item replaces these files in the shared workspace while others read them. ${mend}`,
      );
  }
}
