import { readFileSync } from 'node:fs';
import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { fingerprint } from '../../../src/dev/cache.ts';
import { PROVIDER_KEY, type Script } from '../../support/model-server/index.ts';
import { apply, eventually, getJson, kubectl } from './cluster.ts';

export { PROVIDER_KEY, script } from '../../support/model-server/index.ts';

const NAMESPACE = 'models';
const CONTROL = `/api/v1/namespaces/${NAMESPACE}/services/models:8080/proxy/control`;

const source = (file: string) => readFileSync(new URL(`../../support/model-server/${file}`, import.meta.url), 'utf8');

const provider = (name, api, secret = 'model-key') => ({
  name,
  api,
  baseUrl: `http://models.${NAMESPACE}.svc.cluster.local:8080`,
  keySecret: { name: secret },
});

/** A turn's default usage, 110 tokens, then costs $0.002. */
const price = { input: 10, output: 100, cacheRead: 1, cacheWrite: 20 };

const WIDE = { price, contextTokens: 1_000_000, maxOutputTokens: 64_000 };
const NARROW = { price, contextTokens: 120_000, maxOutputTokens: 8000 };

/** The test installation's catalogue. `mini` needs no other image than Sluice's own. */
export const CATALOGUE = {
  providers: [
    provider('messages', 'anthropic-messages'),
    provider('responses', 'openai-responses'),
    provider('chat', 'openai-chat'),
    provider('wrong-key', 'anthropic-messages', 'wrong-model-key'),
    provider('rotating', 'anthropic-messages', 'rotating-model-key'),
  ],
  models: [
    { name: 'small', provider: 'messages', harnesses: ['mini', 'claude-code', 'opencode'], price },
    { name: 'large', provider: 'messages', harnesses: ['mini', 'claude-code', 'opencode'], price },
    { name: 'responder', provider: 'responses', harnesses: ['mini', 'codex', 'opencode'], price },
    { name: 'chatter', provider: 'chat', harnesses: ['mini', 'opencode'], price },
    { name: 'doctor', provider: 'messages', harnesses: ['mini', 'claude-code'], price },
    { name: 'unpriced', provider: 'messages', harnesses: ['mini'] },
    { name: 'private', provider: 'messages', harnesses: ['mini'], price, namespaces: ['elsewhere'] },
    { name: 'locked', provider: 'wrong-key', harnesses: ['mini', 'claude-code'], price },
    { name: 'rotated', provider: 'rotating', harnesses: ['mini'], price },
    // What a real harness does depends on the name.
    { name: 'claude-opus-5-6', provider: 'messages', harnesses: ['claude-code', 'opencode'], ...WIDE },
    { name: 'claude-haiku-4-5', provider: 'messages', harnesses: ['claude-code', 'opencode'], ...NARROW },
    { name: 'local-messages', provider: 'messages', harnesses: ['claude-code', 'opencode'], ...NARROW },
    { name: 'gpt-6.2-sol', provider: 'responses', harnesses: ['codex', 'opencode'], ...WIDE },
    { name: 'gpt-6.3-astra', provider: 'responses', harnesses: ['codex', 'opencode'], ...NARROW },
    { name: 'gpt-5.5', provider: 'responses', harnesses: ['codex', 'opencode'], ...WIDE },
    { name: 'local-responses', provider: 'responses', harnesses: ['codex', 'opencode'], ...NARROW },
    { name: 'qwen3-coder', provider: 'chat', harnesses: ['opencode'], ...NARROW },
  ].map((model) => ({ namespaces: ['*'], ...model })),
  harnesses: [{ name: 'mini', command: ['node', '--input-type=module', '--eval', source('mini.mjs')] }],
};

export const keySecret = (name: string, key: string) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name },
  stringData: { key },
});

/** Starts the scripted server in the cluster. One that is up to date keeps running, with what it remembers. */
export async function installModels() {
  await apply(
    DEFAULT_NAMESPACE,
    keySecret('model-key', `${PROVIDER_KEY}\n`),
    keySecret('wrong-model-key', 'wrong-key-1234'),
  );
  const data = Object.fromEntries(
    ['main.ts', 'index.ts', 'formats.ts', 'script.ts'].map((file) => [file, source(file)]),
  );
  const [metadata, labels] = [{ name: 'models' }, { app: 'models' }];
  const running = await getJson(NAMESPACE, 'deployment', 'models').catch(() =>
    getJson(DEFAULT_NAMESPACE, 'deployment', 'sluice'),
  );
  const container = {
    name: 'models',
    image: running.spec.template.spec.containers[0].image,
    command: ['node', '/server/main.ts'],
    volumeMounts: [{ name: 'source', mountPath: '/server' }],
  };
  const template = {
    metadata: { labels, annotations: { source: fingerprint(data) } },
    spec: { containers: [container], volumes: [{ name: 'source', configMap: metadata }] },
  };
  await apply(
    NAMESPACE,
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAMESPACE } },
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data },
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: labels, ports: [{ port: 8080 }] } },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { selector: { matchLabels: labels }, strategy: { type: 'Recreate' }, template },
    },
  );
  await kubectl(['rollout', 'status', '--namespace', NAMESPACE, 'deployment/models', '--timeout=120s']);
  await eventually(() => requestsFor({ id: 'none' }));
}

/** What the provider got for a script, oldest first, each as `{ path, headers, key, body, tools }`. */
export async function requestsFor({ id }: Pick<Script, 'id'>) {
  return JSON.parse((await kubectl(['get', '--raw', `${CONTROL}/requests?script=${id}`])).stdout);
}

/** What a request asks of the model, in any of the three APIs. */
export const settingsIn = ({ body }) => ({
  effort: body.output_config?.effort ?? body.reasoning?.effort ?? body.reasoning_effort,
  maxOutput: body.max_tokens ?? body.max_output_tokens ?? body.max_completion_tokens,
});

/** A turn that runs a command with a built-in harness's own shell. */
export function shellCall(harness: string, command: string) {
  const calls = {
    'claude-code': { tool: 'Bash', arguments: { command } },
    codex: { tool: 'exec_command', arguments: { cmd: command } },
    opencode: { tool: 'bash', arguments: { command, description: 'Run' } },
  };
  return { calls: [calls[harness]] };
}

/** For prompts that cannot carry a marker: the script answers the requests that hold its `match`. */
export async function register(script: Script) {
  await kubectl(['create', '--raw', `${CONTROL}/scripts`, '--filename', '-'], { input: JSON.stringify(script) });
}
