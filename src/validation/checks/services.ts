import { error, formatPath, placed, quote, repeats, warning } from '../../api/problem.ts';
import type { Subject } from '../subject.ts';
import { variablesFitInAProcess } from './environment.ts';
import { imagesAreNames, requestsAreWithinLimits, resourcesAreQuantities } from './pods.ts';

const groupsOf = ({ settings }: Subject) =>
  settings.map(({ value, path }) => placed(value.services, [...path, 'services']));

export function* servicesAreValidContainers(subject: Subject) {
  const settings = groupsOf(subject)
    .flat()
    .map(({ value: { image, env, resources }, path }) => ({ value: { image, env, resources }, path }));
  for (const check of [imagesAreNames, resourcesAreQuantities, requestsAreWithinLimits, variablesFitInAProcess]) {
    yield* check({ ...subject, settings });
  }
}

export function* servicesHaveOwnNamesAndPorts(subject: Subject) {
  for (const group of groupsOf(subject)) {
    for (const { key, path, first } of repeats(group, ({ name }) => name)) {
      yield error([...path, 'name'], `${quote(key)} is also the name of ${formatPath(first)}. Rename one.`);
    }
    for (const { key, path, first } of repeats(group, ({ ready }) => ready?.port?.toString())) {
      const message = `Port ${key} is also that of ${formatPath(first)}, and a step's services share localhost. Have one listen on another.`;
      yield error([...path, 'ready', 'port'], message);
    }
  }
}

export function* servicesSayWhenTheyAreReady(subject: Subject) {
  for (const { value, path } of groupsOf(subject).flat()) {
    const { ready } = value;
    if (!('ready' in value)) {
      yield warning(
        path,
        'The step may begin before this service is up. Add "ready: { port: N }" or "ready: { command: [...] }".',
      );
    } else if (ready && 'port' in ready === 'command' in ready) {
      yield error([...path, 'ready'], 'Give either "port" or "command".');
    }
  }
}
