import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { userlandLayer } from '../../../src/dev/images/layers.ts';
import { cachedLayer, importImage } from '../../../src/dev/images/oci.ts';
import { clusterNamed } from '../../../src/dev/places.ts';
import { installGitea } from '../../../src/dev/tools/gitea.ts';
import { installTools } from '../../../src/dev/tools/install.ts';
import { apply, eventually, kubectl } from './cluster.ts';
import { forward } from './forward.ts';

const USER = 'team';
const PORT = 3000;

export const hookUrl = (namespace: string, trigger: string) =>
  `http://sluice-hooks.${DEFAULT_NAMESPACE}.svc.cluster.local/hooks/${namespace}/${trigger}`;

// It calls nothing but the cluster's own Services.
const settings = (url: string) => `RUN_USER = sluice
[server]
ROOT_URL = ${url}/
HTTP_PORT = ${PORT}
LOCAL_ROOT_URL = http://127.0.0.1:${PORT}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
[webhook]
ALLOWED_HOST_LIST = *.svc.cluster.local
DELIVER_TIMEOUT = 60
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[oauth2]
ENABLED = false
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;

const START = `mkdir -p custom/conf; printf %s "$SETTINGS" >custom/conf/app.ini
gitea migrate
gitea admin user create --admin --username ${USER} --email ${USER}@example.com --random-password \\
  --must-change-password=false --access-token --access-token-scopes all >created
exec gitea web`;

/** Commits all files and pushes them. Prints the commit. */
const PUSH = `git add --all; git -c user.name=Test -c user.email=test@example.com commit --quiet --allow-empty --message=Change
git push --quiet "$REMOTE" "HEAD:refs/heads/$BRANCH"; git rev-parse HEAD`;

async function loadGitea(): Promise<string> {
  const [tools, gitea] = await Promise.all([installTools(), installGitea()]);
  const layer = await cachedLayer('gitea', [gitea], (root) => cp(gitea, join(root, 'usr/local/bin/gitea')));
  const [repository, tag] = ['localhost/gitea', layer.digest.slice(-12)];
  const config = { Env: ['PATH=/usr/local/bin:/usr/bin:/bin', 'HOME=/data', 'GITEA_WORK_DIR=/data'] };
  await importImage(clusterNamed(), tools, { repository, tag, layers: [await userlandLayer(tools), layer], config });
  return `${repository}:${tag}`;
}

/** A real Gitea in a namespace, until the test ends. Its one user owns every repository. */
export async function startGitea(namespace: string) {
  const [metadata, labels] = [{ name: 'gitea' }, { app: 'gitea' }];
  const url = `http://gitea.${namespace}.svc.cluster.local:${PORT}`;
  const container = {
    name: 'gitea',
    image: await loadGitea(),
    command: ['sh', '-ec', START],
    workingDir: '/data',
    env: [{ name: 'SETTINGS', value: settings(url) }],
    volumeMounts: [{ name: 'data', mountPath: '/data' }],
    readinessProbe: { tcpSocket: { port: PORT }, periodSeconds: 1 },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  };
  const spec = {
    containers: [container],
    volumes: [{ name: 'data', emptyDir: { medium: 'Memory' } }],
    securityContext: { runAsNonRoot: true, runAsUser: 65532, seccompProfile: { type: 'RuntimeDefault' } },
    terminationGracePeriodSeconds: 0,
  };
  await apply(
    namespace,
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: labels, ports: [{ port: PORT }] } },
    { apiVersion: 'v1', kind: 'Pod', metadata: { ...metadata, labels }, spec },
  );
  onTestFinished(() => kubectl(['delete', '-n', namespace, 'pod/gitea', '--wait=false']).then(() => {}));
  await kubectl(['wait', '-n', namespace, 'pod/gitea', '--for=condition=Ready', '--timeout=180s']).catch(
    async (error) => {
      throw new Error(
        `${error.message}\n${(await kubectl(['logs', '-n', namespace, 'gitea'], { reject: false })).stdout}`,
      );
    },
  );
  const shell = async (input: string) =>
    (await kubectl(['exec', '-i', '-n', namespace, 'gitea', '--', 'sh', '-e'], { input })).stdout;
  const created = await eventually(() => shell(`wget -qO /dev/null ${url}/api/healthz; cat created`));
  const token = /\b[0-9a-f]{40}\b/.exec(created)[0];
  const tunnel = await forward('pod/gitea', PORT, namespace);
  onTestFinished(tunnel[Symbol.dispose]);
  const localUrl = `http://127.0.0.1:${tunnel.port}`;

  /** `path` is what follows `/api/v1`. */
  async function api(method: string, path: string, body?: object) {
    const headers = { authorization: `token ${token}`, 'content-type': 'application/json' };
    const answer = await fetch(`${localUrl}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await answer.text();
    if (!answer.ok) throw new Error(`Gitea answered ${method} ${path} with ${answer.status}: ${text}`);
    return text && JSON.parse(text);
  }

  /** Makes an empty private repository. */
  async function createRepository(name: string) {
    const { full_name: fullName, clone_url: cloneUrl } = await api('POST', '/user/repos', { name, private: true });
    const remote = `http://${USER}:${token}@127.0.0.1:${PORT}/${fullName}.git`;
    const own = (method: string, path: string, body?: object) => api(method, `/repos/${fullName}${path}`, body);
    return {
      fullName,
      url: cloneUrl,
      /** `path` is what follows the repository's own. */
      api: own,
      /** Runs `change` in a clone, and pushes what it did as one commit, with git. Resolves to that commit. */
      push: (change: string, branch = 'main') =>
        shell(`git init --quiet --initial-branch=main work/${name}; cd work/${name}
          ${change}
          REMOTE=${remote} BRANCH=${branch}; ${PUSH}`),
      addHook: (url: string, secret: string, events: string[]) =>
        own('POST', '/hooks', { type: 'gitea', active: true, events, config: { url, secret, content_type: 'json' } }),
    };
  }

  /** `url` is for Pods, and `localUrl` for the test. */
  return { url, localUrl, user: USER, token, api, createRepository };
}
