import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { execa } from 'execa';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { credentialHelper } from '../../../src/runner/git-config.ts';

const root = mkdtempSync(`${tmpdir()}/sluice-git-config-`);
afterAll(() => rmSync(root, { recursive: true }));

function shell(script, variables, origin = undefined) {
  const cwd = mkdtempSync(`${root}/home-`);
  const env = {
    PATH: process.env.PATH,
    HOME: cwd,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_USERNAME: 'user',
    GIT_PASSWORD: 'made-up',
    ...variables,
  };
  writeFileSync(`${cwd}/.gitconfig`, credentialHelper(env, origin));
  return execa('sh', ['-ec', script], { cwd, env, extendEnv: false, reject: false, timeout: 20_000 });
}

const ask = (url, ...rest) => shell(`echo url=${url} | git credential fill`, ...rest);
const URLS = [
  'https://git.test/a.git',
  'https://git.test/b.git',
  'http://git.test/a.git',
  'https://git.test:8443/a.git',
  'https://other.test/a.git',
  'https://git.test.other.test/a.git',
];
const [A, B, PLAIN, PORT, OTHER] = URLS;

test.each([
  [{}, undefined, []],
  [{ GIT_HOST: 'git.test' }, undefined, [A, B]],
  [{ GIT_HOST: 'git.test:8443' }, undefined, [PORT]],
  [{ GIT_HOST: PLAIN }, undefined, [PLAIN]],
  [{ SLUICE_GIT_ORIGIN: 'https://user@GIT.test:443/a.git' }, undefined, [A, B]],
  [{ SLUICE_GIT_ORIGIN: '/mnt/repo' }, undefined, []],
  [{ SLUICE_GIT_HOST: 'other.test\n', SLUICE_GIT_ORIGIN: A }, undefined, [OTHER]],
  [{ GIT_HOST: 'other.test', SLUICE_GIT_HOST: 'git.test' }, undefined, [OTHER]],
  [{}, A, [A]],
  [{ SLUICE_GIT_HOST: 'git.test' }, A, [A]],
  [{ SLUICE_GIT_HOST: 'other.test' }, A, [OTHER]],
])("with %j and the capsule's origin %s, git has the password for %j", async (variables, origin, expected) => {
  const answers = await Promise.all(URLS.map((url) => ask(url, variables, origin)));
  expect(URLS.filter((_, at) => answers[at].stdout.includes('password=made-up'))).toEqual(expected);
  for (const { failed, stderr } of answers) expect(stderr.includes('were not sent')).toBe(failed);
});

test('without a host, the message says how to name one', async () => {
  expect((await ask(A, {})).stderr).toContain(
    `Name their host in the key "host" of their Secret, or in the step's GIT_HOST.`,
  );
});

test.each(['*.test', 'ssh://git.test', 'a b'])('%s is refused as a host', (GIT_HOST) => {
  expect(() => credentialHelper({ GIT_USERNAME: '', GIT_PASSWORD: '', GIT_HOST })).toThrow(
    'GIT_HOST has to be one host',
  );
});

/** A server that asks for a password, notes what it gets, and then redirects or has nothing. */
async function asking(redirectTo = '') {
  const offered = [];
  const server = createServer(({ headers: { authorization }, url }, reply) => {
    offered.push(authorization);
    if (redirectTo) reply.writeHead(302, { location: redirectTo + url }).end();
    else reply.writeHead(authorization ? 404 : 401, { 'www-authenticate': 'Basic' }).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, offered };
}

test('a clone offers the password to its host', async () => {
  const own = await asking();
  await shell(`git clone ${own.url}/r`, { GIT_HOST: own.url });
  expect(own.offered).toEqual([undefined, `Basic ${btoa('user:made-up')}`]);
});

test('a redirect does not get it', async () => {
  const other = await asking();
  const own = await asking(other.url);
  const { stderr } = await shell(`git clone ${own.url}/r`, { GIT_HOST: own.url });
  expect(other.offered).toEqual([undefined]);
  expect(stderr).toContain(`they are for ${own.url} alone`);
});

test("a submodule's host does not get it", async () => {
  const other = await asking();
  await shell(`git init -q; git submodule add ${other.url}/r`, { GIT_HOST: 'git.test' });
  expect(other.offered).toEqual([undefined]);
});
