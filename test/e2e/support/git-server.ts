import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { apply, eventually, getJson, kubectl } from './cluster.ts';

// Git's own CGI program, behind a password.
const SERVER = String.raw`
const { spawnSync } = require('node:child_process');
const expected = 'Basic ' + btoa(process.env.username.trim() + ':' + process.env.password.trim());
require('node:http').createServer(async (request, reply) => {
  const input = await require('node:stream/consumers').buffer(request);
  if (request.headers.authorization !== expected) return reply.writeHead(401, { 'www-authenticate': 'Basic' }).end();
  const [PATH_INFO, QUERY_STRING] = request.url.split('?');
  const { 'content-type': CONTENT_TYPE, 'content-encoding': HTTP_CONTENT_ENCODING } = request.headers;
  const env = { ...process.env, PATH_INFO, QUERY_STRING, CONTENT_TYPE, HTTP_CONTENT_ENCODING, REQUEST_METHOD: request.method,
    GIT_PROJECT_ROOT: '/tmp', GIT_HTTP_EXPORT_ALL: '1', REMOTE_USER: 'user' };
  const { stdout } = spawnSync('git', ['http-backend'], { input, env, maxBuffer: Infinity });
  const end = stdout.indexOf('\r\n\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(stdout.toString('utf8', 0, end).split('\r\n').map((line) => line.split(': ')));
  reply.writeHead(parseInt(Status), headers).end(stdout.subarray(end + 4));
}).listen(8080);`;

const START = `git init --quiet --initial-branch=main /tmp/seed; cd /tmp/seed; sh -ec "$1"; git add --all
git -c user.name=Test -c user.email=test@example.com commit --quiet --allow-empty --message=First
git clone --quiet --bare . /tmp/repo.git; exec node --eval "$2"`;

/** Serves a repository with the files that the script `seed` makes. The Secret `git` has its credential. */
export async function startGitServer(namespace: string, password: string, seed: string) {
  const [metadata, labels] = [{ name: 'git' }, { app: 'git' }];
  const operator = await getJson(DEFAULT_NAMESPACE, 'deployment', 'sluice');
  const container = {
    name: 'git',
    image: operator.spec.template.spec.containers[0].image,
    command: ['sh', '-ec', START, 'sh', seed, SERVER],
    envFrom: [{ secretRef: metadata }],
    readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  };
  const securityContext = { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } };
  await apply(
    namespace,
    // As `kubectl create secret --from-file` leaves them.
    { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { username: 'user\n', password: `${password}\n` } },
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: labels, ports: [{ port: 8080 }] } },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { ...metadata, labels },
      spec: { containers: [container], securityContext, terminationGracePeriodSeconds: 0 },
    },
  );
  await kubectl(['wait', '-n', namespace, 'pod/git', '--for=condition=Ready', '--timeout=120s']);
  const shell = (input: string) => kubectl(['exec', '-i', '-n', namespace, 'git', '--', 'sh', '-e'], { input });
  await eventually(() => shell('wget -qS -O- http://git:8080/ 2>&1 | grep -q 401'));
  return {
    shell,
    url: `http://git.${namespace}.svc.cluster.local:8080/repo.git`,
    git: async (...args: string[]) =>
      (await kubectl(['exec', '-n', namespace, 'git', '--', 'git', '-C', '/tmp/repo.git', ...args])).stdout,
  };
}
