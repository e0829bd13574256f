import { BUILT_IN_TOOLS, POST_EXPERIENCE } from '../../api/agent.ts';
import { error, formatPath, placed, quote, repeats } from '../../api/problem.ts';
import type { Subject } from '../subject.ts';
import { mendFrom } from '../wording.ts';
import * as argumentChecks from './arguments.ts';

const BUILT_IN: string[] = [...BUILT_IN_TOOLS, POST_EXPERIENCE];

export function* toolsHaveOwnNames({ tools }: Subject) {
  for (const { key, path, first } of repeats(tools, (tool) => tool.name)) {
    yield error([...path, 'name'], `${quote(key)} is also the name of ${formatPath(first)}. Rename one.`);
  }
  for (const { value, path } of tools) {
    const { name = '' } = value;
    if (BUILT_IN.includes(name)) yield error([...path, 'name'], `${quote(name)} is a built-in tool. Rename this one.`);
  }
}

export function* toolArgumentsAreSound(subject: Subject) {
  for (const tool of subject.tools) {
    const declared = placed(tool.value.arguments, [...tool.path, 'arguments']);
    for (const check of Object.values(argumentChecks)) yield* check({ ...subject, declared });
    for (const { value, path } of declared) {
      if (value.name === undefined || !subject.argumentNames?.includes(value.name)) continue;
      const message = `${quote(value.name)} is also an argument of the Workflow, and the script sees both in "args". Rename one.`;
      yield error([...path, 'name'], message);
    }
  }
}

export function* agentsDeclareKnownTools({ steps, toolNames }: Subject) {
  const known = toolNames && [...BUILT_IN, ...toolNames];
  for (const step of steps) {
    const declared = placed(step.value.agent?.tools, [...step.path, 'agent', 'tools']);
    for (const { value, path } of declared) {
      if (known && !known.includes(value)) yield error(path, `Unknown tool ${quote(value)}.${mendFrom(value, known)}`);
    }
    for (const { key, path } of repeats(declared, (name) => name)) {
      yield error(path, `${quote(key)} is listed twice. Remove one.`);
    }
  }
}

export function* capsulesCanMountTheWorkspace({ spec, steps, toolNames = [] }: Subject) {
  const isCalled = steps.some(({ value }) => toolNames.some((name) => value.agent?.tools?.includes(name)));
  if (!isCalled || !spec.workspace?.accessModes?.includes('ReadWriteOncePod')) return;
  const message = "A tool's Pod mounts the workspace while its agent does, which ReadWriteOncePod forbids.";
  yield error(['workspace', 'accessModes'], `${message} Use ReadWriteOnce.`);
}
