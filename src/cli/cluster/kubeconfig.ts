import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { didYouMean } from '../../api/suggest.ts';
import { messageOf } from '../../controller/errors.ts';
import type { GlobalOptions } from '../options.ts';
import { KubeConfig } from './client-bundle.ts';

function read(file: string): KubeConfig {
  const config = new KubeConfig();
  try {
    const stats = statSync(file);
    // kubectl takes an empty file for an empty configuration.
    if (stats.size > 0 || !stats.isFile()) config.loadFromFile(file);
  } catch (error) {
    throw new Error(`Cannot read the kubeconfig ${file}: ${messageOf(error).split('\n')[0]}`);
  }
  return config;
}

/** Finds the configuration as kubectl does. The library's own search would end up at localhost:8080. */
export function loadKubeconfig({ kubeconfig, context }: GlobalOptions, env = process.env): KubeConfig {
  const places = env.KUBECONFIG ? env.KUBECONFIG.split(delimiter) : [join(homedir(), '.kube', 'config')];
  const parts = (kubeconfig ? [kubeconfig] : places.filter((file) => existsSync(file))).map(read);
  const config = new KubeConfig();
  if (parts.length > 0) {
    // Look-ups take the first entry of a name, so the earliest file wins.
    config.loadFromOptions({
      clusters: parts.flatMap((part) => part.clusters),
      users: parts.flatMap((part) => part.users),
      contexts: parts.flatMap((part) => part.contexts),
      currentContext: parts.find((part) => part.currentContext)?.currentContext ?? '',
    });
  } else if (env.KUBERNETES_SERVICE_HOST) {
    config.loadFromCluster();
  } else {
    throw new Error(
      `No kubeconfig at ${places.join(' or ')}. Pass --kubeconfig, or for the embedded cluster run: eval "$(sluice dev env)"`,
    );
  }
  const wanted = context ?? config.currentContext;
  const names = config.contexts.map(({ name }) => name);
  if (!wanted) throw new Error('The kubeconfig has no current context. Pass --context.');
  if (!names.includes(wanted))
    throw new Error(`The kubeconfig has no context "${wanted}".${didYouMean(wanted, names)}`);
  config.setCurrentContext(wanted);
  return config;
}
