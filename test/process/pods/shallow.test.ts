import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { execa } from 'execa';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { CHECKOUT_SCRIPT, inspectScript } from '../../../src/pods/checkout.ts';
import { configureGit } from '../../../src/runner/git-config.ts';

const root = mkdtempSync(`${tmpdir()}/sluice-shallow-`);
afterAll(() => rmSync(root, { recursive: true }), 120_000);

const env = { PATH: process.env.PATH, HOME: root, TMPDIR: root, GIT_CONFIG_NOSYSTEM: '1', GIT_TERMINAL_PROMPT: '0' };
const sh = (cwd, script) => execFileSync('sh', ['-ec', script], { cwd, env, encoding: 'utf8' }).trim();

const origin = `${root}/origin`;
sh(
  root,
  `git config --global user.name Test; git config --global user.email test@localhost
  commit() { echo $1 >file; git add .; git commit -qm $1; }
  git init -qb main origin; cd origin; commit one; commit two; git tag v2; git tag stable
  git checkout -qb side; commit side; git branch stable
  git checkout -q --detach; commit pull; git update-ref refs/pull/1/head HEAD
  git checkout -q main; commit three; commit four`,
);

async function checkOut(options, more = {}, script = CHECKOUT_SCRIPT, cwd = mkdtempSync(`${root}/workspace-`)) {
  const path = `${cwd}/repo`;
  const given = Object.entries({ url: origin, path, key: 'key', depth: '1', ...options });
  const variables = Object.fromEntries(given.map(([name, value]) => [`CHECKOUT_${name.toUpperCase()}`, value]));
  const all = { ...env, ...variables, ...more, SLUICE_OUTPUT: `${cwd}.output` };
  const git = configureGit(all, mkdtempSync(`${root}/spool-`));
  const settings = { cwd, env: { ...all, ...git, GIT_CONFIG_NOSYSTEM: '0' }, extendEnv: false, reject: false };
  return { ...(await execa('bash', ['--posix', '-eo', 'pipefail', '-c', script], settings)), path, cwd };
}

const STATE = 'echo $(cat file) $(git rev-list --count HEAD) $(git branch --show-current)';

test.each([
  [{}, 'four 1 main'],
  [{ depth: '2' }, 'four 2 main'],
  [{ ref: 'side' }, 'side 1 side'],
  [{ ref: 'stable' }, 'side 1 stable'],
  [{ ref: 'refs/tags/stable' }, 'two 1'],
  [{ ref: 'origin/side' }, 'side 1'],
  [{ ref: 'v2', branch: 'work' }, 'two 1 work'],
  [{ ref: 'refs/pull/1/head' }, 'pull 1'],
  [{ ref: sh(origin, 'git rev-parse main~1') }, 'three 1'],
  [{ ref: sh(origin, 'git rev-parse --short side') }, 'side 3'],
  [{ ref: 'main~3' }, 'one 1'],
  [{ ref: 'main', commit: sh(origin, 'git rev-parse main~1') }, 'three 1 main'],
])('a shallow checkout of %j has the file, commits and branch %j', async (options, state) => {
  const { exitCode, stderr, path } = await checkOut(options);
  expect(exitCode, stderr).toBe(0);
  expect(sh(path, STATE)).toBe(state);
});

test('a shallow checkout names a ref that is missing', async () => {
  expect((await checkOut({ ref: 'absent' })).stderr).toContain('no branch, tag or commit "absent"');
});

/** Serves the repositories below `root` to those who give a password, and notes what was given. */
async function gitServer() {
  const given = [];
  const server = createServer(async (request, response) => {
    const { authorization, 'content-type': type = '', 'git-protocol': protocol = '' } = request.headers;
    if (!authorization) return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    given.push(authorization);
    const [path, query = ''] = request.url.split('?');
    const cgi = { GIT_PROJECT_ROOT: root, GIT_HTTP_EXPORT_ALL: '1', PATH_INFO: path, QUERY_STRING: query };
    const more = { REQUEST_METHOD: request.method, CONTENT_TYPE: type, GIT_PROTOCOL: protocol };
    const backend = spawn('git', ['http-backend'], { env: { ...env, ...cgi, ...more } });
    request.pipe(backend.stdin).on('error', () => {});
    const answer = Buffer.concat(await Array.fromAsync(backend.stdout));
    const end = answer.indexOf('\r\n\r\n');
    response.setHeader('content-type', /Content-Type: (\S+)/.exec(answer.subarray(0, end).toString())?.[1] ?? '');
    response.end(answer.subarray(end + 4));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, given };
}

/** Makes a repository whose submodule `sub` is a commit of another. */
const withSubmodule = (name, url, of, commit = 'HEAD') =>
  sh(
    root,
    `git init -qb main ${name}; cd ${name}; printf '[submodule "sub"]\\npath = sub\\nurl = ${url}\\n' >.gitmodules; git add .
    git update-index --add --cacheinfo "160000,$(git -C ../${of} rev-parse ${commit}),sub"; git commit -qm sub`,
  );

function from(server, name) {
  const url = `${server.url}/${name}`;
  return [
    { url, submodules: 'yes' },
    { GIT_USERNAME: 'user', GIT_PASSWORD: 'made-up', SLUICE_GIT_ORIGIN: url },
  ];
}

test.each(['1', ''])('nested submodules come at their commits with the depth %j, and a diff works', async (depth) => {
  withSubmodule(`middle${depth}`, 'git@127.0.0.1:origin', 'origin', 'main~1');
  withSubmodule(`top${depth}`, `../middle${depth}`, `middle${depth}`);
  const [options, credential] = from(await gitServer(), `top${depth}`);
  const { exitCode, stderr, path, cwd } = await checkOut({ ...options, depth }, credential);
  expect(exitCode, stderr).toBe(0);
  expect(sh(`${path}/sub/sub`, STATE)).toBe(depth ? 'three 1' : 'three 3');
  expect(sh(path, 'git status --porcelain; ! grep -r made-up .')).toBe('');
  sh(path, 'echo more >added; git add added; git commit -qm added');
  expect((await checkOut({}, {}, inspectScript(66, 1000), cwd)).stdout).toMatch(/\+more[^+]*$/);
});

test('a submodule on another host gets no credential, and one at a local path is refused', async () => {
  const [own, other] = [await gitServer(), await gitServer()];
  withSubmodule('foreign', `${other.url}/origin`, 'origin');
  withSubmodule('local', origin, 'origin');
  const [foreign, local] = [await checkOut(...from(own, 'foreign')), await checkOut(...from(own, 'local'))];
  expect([foreign.failed, local.failed, other.given]).toEqual([true, true, []]);
  expect(foreign.stderr).toContain('GIT_PASSWORD were not sent');
  expect(local.stderr).toContain("transport 'file' not allowed");
});
