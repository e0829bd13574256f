import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { didYouMean } from '../../api/suggest.ts';
import { messageOf } from '../../controller/errors.ts';
import { proxyFromEnvironment } from '../../controller/proxy.ts';
import type { GlobalOptions } from '../options.ts';
import { KubeConfig } from './client-bundle.ts';

/** The file that each cluster came from. */
const sources = new WeakMap<object, string>();

function read(file: string): KubeConfig {
  const config = new KubeConfig();
  try {
    const stats = statSync(file);
    // kubectl takes an empty file for an empty configuration.
    if (stats.size > 0 || !stats.isFile()) config.loadFromFile(file);
  } catch (error) {
    throw new Error(`Cannot read the kubeconfig ${file}: ${messageOf(error).split('\n')[0]}`);
  }
  for (const cluster of config.clusters) sources.set(cluster, file);
  for (const { exec } of config.users)
    if (exec?.command?.includes('/')) exec.command = resolve(dirname(file), exec.command);
  return config;
}

interface Extended {
  name: string;
  cluster?: { extensions?: Array<{ name: string; extension: unknown }> };
}

/** What the current cluster's entry holds for a login plugin. The library drops extensions. */
export async function pluginSettingsOf(config: KubeConfig): Promise<unknown> {
  const current = config.getCurrentCluster();
  const file = current && sources.get(current);
  // A pipe, as from `--kubeconfig <(…)`, can be read only once.
  if (!file || !statSync(file).isFile()) return undefined;
  const { parse } = await import('yaml');
  const { clusters } = parse(readFileSync(file, 'utf8')) as { clusters: Extended[] };
  const { extensions } = clusters.find(({ name }) => name === current.name)?.cluster ?? {};
  return extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension;
}

/** The cluster's `proxy-url` comes before the environment. No message quotes a proxy, which may have a password. */
function chooseProxy(config: KubeConfig, env: NodeJS.ProcessEnv): void {
  const cluster = config.getCurrentCluster();
  const server = URL.parse(cluster?.server ?? '');
  const proxy = cluster?.proxyUrl || (server && proxyFromEnvironment(server, env));
  if (!cluster || !proxy) return;
  // undici has the proxy look names up in either case.
  const proxyUrl = proxy.replace(/^socks5h:/, 'socks5:');
  if (!['http:', 'https:', 'socks5:', 'socks:'].includes(URL.parse(proxyUrl)?.protocol ?? '')) {
    const source = cluster.proxyUrl ? "The kubeconfig's proxy-url" : 'The proxy in HTTPS_PROXY or HTTP_PROXY';
    throw new Error(`${source} has to be an http, https or socks5 URL, such as http://proxy.example.com:3128.`);
  }
  Object.assign(cluster, { proxyUrl });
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
  chooseProxy(config, env);
  return config;
}
