import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { isatty } from 'node:tty';
import { messageOf } from '../../controller/errors.ts';
import { withPlainTerminal } from '../terminal-sharing.ts';

/** A kubeconfig's `exec`. The Kubernetes library would run it without a terminal, and never again after a 401. */
export interface Plugin {
  apiVersion?: string;
  command?: string;
  args?: string[] | null;
  env?: Array<{ name: string; value: string }> | null;
  installHint?: string;
  interactiveMode?: string;
  provideClusterInfo?: boolean;
}

export interface Credential {
  token?: string;
  clientCertificateData?: string;
  clientKeyData?: string;
  expirationTimestamp?: string;
}

const fault = ({ command }: Plugin, what: string) => new Error(`The kubeconfig's login plugin "${command}" ${what}`);

export function isInteractive(plugin: Plugin, hasTerminal: boolean): boolean {
  const mode = plugin.interactiveMode || 'IfAvailable';
  if (!['Never', 'IfAvailable', 'Always'].includes(mode))
    throw fault(plugin, `has the interactiveMode "${mode}". Write Never, IfAvailable or Always.`);
  if (mode === 'Always' && !hasTerminal)
    throw fault(plugin, 'needs a terminal (interactiveMode: Always), but standard input is none.');
  return mode !== 'Never' && hasTerminal;
}

/** No error quotes the output, which may hold a credential. */
export function credentialIn(plugin: Plugin, output: string): Credential {
  let answer: { apiVersion?: string; status?: Credential } | null;
  try {
    answer = JSON.parse(output);
  } catch {
    throw fault(plugin, 'printed something other than an ExecCredential in JSON.');
  }
  const { token, clientCertificateData, clientKeyData, expirationTimestamp } = answer?.status ?? {};
  if (!clientCertificateData !== !clientKeyData) throw fault(plugin, 'gave a certificate or a key, but not both.');
  if (!token && !clientKeyData) throw fault(plugin, 'gave neither a token nor a certificate.');
  if (plugin.apiVersion && answer?.apiVersion !== plugin.apiVersion)
    throw fault(plugin, `answered in ${answer?.apiVersion}, but its apiVersion is ${plugin.apiVersion}.`);
  return { token, clientCertificateData, clientKeyData, expirationTimestamp };
}

/** Runs the plugin as kubectl does. `cluster` is what it is told of the cluster. */
export function runPlugin(plugin: Plugin, cluster: object | undefined): Promise<Credential> {
  return withPlainTerminal(async () => {
    const { apiVersion, command, args, env, installHint } = plugin;
    if (!command) throw new Error("The kubeconfig's login plugin has no command.");
    const interactive = isInteractive(plugin, isatty(0));
    const child = spawn(command, args ?? [], {
      env: {
        ...process.env,
        ...Object.fromEntries((env ?? []).map(({ name, value }) => [name, value])),
        KUBERNETES_EXEC_INFO: JSON.stringify({ kind: 'ExecCredential', apiVersion, spec: { cluster, interactive } }),
      },
      stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
    });
    const [output, [code, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')]).catch((error) => {
      if (error.code !== 'ENOENT') throw fault(plugin, `cannot be started: ${messageOf(error)}`);
      throw fault(plugin, `is not installed.${installHint ? `\n${installHint.trim()}` : ''}`);
    });
    if (code !== 0) throw fault(plugin, signal ? `was ended by ${signal}.` : `failed with exit code ${code}.`);
    return credentialIn(plugin, output);
  });
}
