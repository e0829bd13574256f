import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect } from 'vitest';
import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { common, commonJsGlobals } from '../../../src/build/application.ts';
import { freshNamespace, getJson, kubectl } from './cluster.ts';
import { requestsFor, script } from './models.ts';
import { sluice, startRun } from './runs.ts';

const TOKEN = 'made-up-mcp-token';
const secretKeyRef = { name: 'mcp', key: 'token' };

/** The server fits in a ConfigMap only when it is compressed. */
const serve = (file, ...words) => [
  'node',
  '--eval',
  `fs.writeFileSync('/tmp/server.mjs', zlib.gunzipSync(fs.readFileSync(process.argv[1]))); import('/tmp/server.mjs')`,
  file,
  ...words,
];

/** The reference server for Sluice's own image to run, and as a Service that asks for the token. */
async function installServer(namespace: string) {
  const entryPoints = ['test/support/mcp/everything.mjs'];
  const banner = { js: commonJsGlobals };
  const { outputFiles } = await build({ ...common, entryPoints, banner, format: 'esm', minify: true, write: false });
  const [metadata, labels] = [{ name: 'mcp' }, { app: 'mcp' }];
  const container = {
    name: 'mcp',
    image: (await getJson(DEFAULT_NAMESPACE, 'deployment', 'sluice')).spec.template.spec.containers[0].image,
    command: serve('/source/server', '0.0.0.0', '8080'),
    env: [{ name: 'TOKEN', valueFrom: { secretKeyRef } }],
    volumeMounts: [{ name: 'source', mountPath: '/source' }],
    readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  };
  const spec = {
    containers: [container],
    volumes: [{ name: 'source', configMap: metadata }],
    securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
    terminationGracePeriodSeconds: 0,
  };
  const objects = [
    { kind: 'ConfigMap', binaryData: { server: gzipSync(outputFiles[0].contents).toString('base64') } },
    { kind: 'Secret', stringData: { token: `${TOKEN}\n` } },
    { kind: 'Service', spec: { selector: labels, ports: [{ port: 8080 }] } },
    { kind: 'Pod', metadata: { ...metadata, labels }, spec },
  ];
  const input = objects.map((it) => JSON.stringify({ apiVersion: 'v1', metadata, ...it })).join('\n');
  await kubectl(['create', '--namespace', namespace, '--filename', '-'], { input });
  await kubectl(['wait', '-n', namespace, 'pod/mcp', '--for=condition=Ready', '--timeout=120s']);
  return `mcp.${namespace}.svc.cluster.local:8080`;
}

/** Has an agent use a real MCP server over stdio and another over HTTP, without ever having their Secret. */
export async function expectServersToServe(harness: string) {
  const namespace = await freshNamespace();
  const host = await installServer(namespace);
  const local = {
    name: 'local',
    env: { TOKEN: { secretKeyRef } },
    files: [{ path: '/tmp/server.gz', configMapKeyRef: { name: 'mcp', key: 'server' } }],
    mcp: { command: serve('/tmp/server.gz') },
    allow: ['get-env', 'toggle-simulated-logging'],
  };
  const remote = {
    name: 'remote',
    network: { allow: [host] },
    mcp: { url: `http://${host}/mcp`, headers: { Authorization: { prefix: 'Bearer ', secretKeyRef } } },
    allow: ['echo', 'get-env'],
  };
  const use = (tool, given = {}) => ({ calls: [{ tool, arguments: given }] });
  const toggle = use('local__toggle-simulated-logging');
  const calls = [
    toggle,
    toggle,
    use('local__get-env'),
    use('remote__get-env'),
    use('remote__echo', { message: 'far' }),
  ];
  const model = script([...calls, { text: 'Done.' }]);
  const agent = { harness, prompt: model.marker, tools: ['local', 'remote'] };
  const check = '! grep -rqsa -D skip "made-up-mc[p]" /proc/[0-9]*/environ /tmp /opt/sluice/spool';
  const run = await startRun(namespace, 'tools', { tools: [local, remote], steps: [{ name: 'work', agent, check }] });
  await run.succeeds();

  const requests = await requestsFor(model);
  const own = requests[0].tools.flatMap((name) => /(local|remote)__.*/.exec(name)?.[0].replaceAll('-', '_') ?? []);
  expect(own.toSorted()).toEqual([
    'local__get_env',
    'local__toggle_simulated_logging',
    'remote__echo',
    'remote__get_env',
  ]);
  const heard = JSON.stringify(requests.at(-1).body);
  expect(heard).toMatch(/Started simulated.*Stopped simulated(.*TOKEN\W+\*\*\*){2}.*Echo: far/);
  expect(heard).toContain('Message to echo');
  const events = await run.events();
  expect(heard + JSON.stringify(events)).not.toContain(TOKEN);
  expect(events.filter(({ type }) => type === 'AttemptStarted')).toHaveLength(3);
  const { stdout } = await sluice(namespace, ['why', 'tools', 'work']);
  expect(stdout).toContain('(call 7), which was answered: Echo: far.');
  await run.leavesNoPods();
}
