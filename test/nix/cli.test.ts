import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseYamlDocuments } from '../../src/cli/manifests/documents.ts';
import { writeFiles } from '../../src/dev/files.ts';
import { projectRoot, sluiceHome } from '../../src/dev/places.ts';
import { withInstalledNix } from '../../src/dev/tools/nix.ts';
import { bin, commit, flakeOf, git, nix, repository, run, scratch, sluice, TOOL } from './support.ts';

const HELLO = 'hello = mkWorkflowFixture { steps.greet.script = "echo hello"; };';
const objectsIn = (yaml) => parseYamlDocuments(yaml, 'rendered').map(({ object }) => object);

const example = await repository('example', {}, ['nix', 'examples/flake']);
const mixed = await repository(
  'mixed',
  flakeOf(`${HELLO}
  typo = mkWorkflowFixture { steps.a = script { alway-run = true; } "true"; };
  unbound = mkWorkflowFixture { steps.a = scrpt { } "true"; };
  template = mkWorkflowFixture { steps.a.script = "echo {{ args.nothing }}"; };
  caller = mkWorkflowFixture { steps.a = subgraph { arguments.extra = 1; } "hello"; steps.b = subgraph { } "helo"; };
  circle = mkWorkflowFixture { steps.a = subgraph { } "circle"; };
  Upper = hello;
  tooled = mkWorkflowFixture { steps.a = script { packages = [ (${TOOL}) ]; } "tool"; };`),
);

test('a commit renders to the same bytes wherever it lies, with its provenance', async () => {
  await git(scratch, 'clone', example.dir, 'clone');
  const here = await sluice(['flake', 'render', 'examples/flake'], { cwd: example.dir });
  const there = await sluice(['flake', 'render', '.'], { cwd: join(scratch, 'clone/examples/flake') });
  expect(here).toMatchObject({ exitCode: 0, stderr: '' });
  expect(there).toMatchObject({ stdout: here.stdout, stderr: '' });
  const annotations = {
    'sluice.dev/flake-revision': example.rev,
    'sluice.dev/flake-nar-hash': expect.stringMatching(/^sha256-/),
  };
  const objects = objectsIn(here.stdout);
  expect(objects.map(({ metadata }) => metadata)).toEqual([
    { name: 'check-part', annotations },
    { name: 'release', annotations },
  ]);
  const json = await sluice(['flake', 'render', 'examples/flake', '-o', 'json'], { cwd: example.dir });
  expect(JSON.parse(json.stdout).items).toEqual(objects);
  expect((await sluice(['lint', '-'], { input: here.stdout })).stdout).toMatch('0 errors, 0 warnings');
  expect(await git(example.dir, 'status', '--porcelain', '--ignored')).toBe('');
});

test('the example is simulated', async () => {
  const { stdout, stderr } = await sluice(['simulate', 'examples/flake#release', '-o', 'json'], { cwd: example.dir });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({ phase: 'Succeeded', started: { publish: [expect.any(Number)] } });
});

test('a Run carries the workflow inline, with a word on its subgraphs', async () => {
  const code = `const { isFileName, readDraft } = await import(process.argv[1]);
    console.log(JSON.stringify(isFileName('.#release') && (await readDraft('.#release'))));`;
  const { stdout, stderr } = await run(process.execPath, ['-e', code, join(projectRoot, 'src/cli/run/source.ts')], {
    cwd: join(example.dir, 'examples/flake'),
  });
  expect(stderr).toMatch('Subgraphs come from the cluster, not the flake: "check-part".');
  const { metadata, spec } = JSON.parse(stdout);
  expect(metadata.generateName).toBe('release-');
  expect(spec.workflow.steps.map(({ name }) => name)).toEqual(['check-api', 'check-web', 'approve', 'publish']);
});

test('lint reports each workflow by itself, and checks calls of siblings', async () => {
  const names = ['hello', 'tooled', 'typo', 'unbound', 'template', 'caller', 'circle', 'Upper', 'hallo'];
  const { stdout, exitCode } = await sluice(['lint', ...names.map((name) => `.#${name}`)], { cwd: mixed.dir });
  expect(exitCode).toBe(1);
  expect(stdout.split('\n')).toEqual(
    [
      /^\.#typo: error: flake\.nix:3: steps\.a\.alway-run: .* "always-run"\?$/,
      /^\.#unbound: error: undefined variable 'scrpt' at flake\.nix:4:\d+$/,
      /^\.#template: error: spec\.steps\[0]\.script: .*nothing/,
      /^\.#caller: error: spec\.steps\[0]\.subgraph\.arguments.*extra/,
      /^\.#caller: warning: .*"helo" is not in this flake.* "hello"\?$/,
      /^\.#circle: error: .*refers to itself/,
      /^\.#Upper: error: metadata\.name: /,
      /^\.#hallo: error: The flake has no workflow "hallo"\. Did you mean "hello"\?$/,
      /7 errors, 1 warning/,
    ].map((line) => expect.stringMatching(line)),
  );
});

test('render prints nothing if a workflow does not fit its sibling', async () => {
  const result = await sluice(['flake', 'render', mixed.dir, 'caller']);
  expect(result).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('extra') });
});

test('a workflow with packages renders as a pinned reference, and only from where a cluster can fetch it', async () => {
  for (const command of [['flake', 'render'], ['run']]) {
    const refused = await sluice([...command, '.#tooled'], { cwd: mixed.dir });
    expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/has packages.*Push the flake/) });
  }
  await git(mixed.dir, 'update-server-info');
  const server = createServer((request, response) =>
    readFile(join(mixed.dir, '.git', new URL(request.url, 'http://localhost').pathname.replace('/mixed', ''))).then(
      (bytes) => response.end(bytes),
      () => response.writeHead(404).end(),
    ),
  );
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `git+http://127.0.0.1:${server.address().port}/mixed?ref=main`;
  const { stdout, stderr } = await sluice(['flake', 'render', url, 'tooled', '-n', 'team']);
  expect(stderr).toBe('');
  const [{ metadata, spec }] = objectsIn(stdout);
  expect(metadata.namespace).toBe('team');
  expect(spec).toEqual({ flake: { url: `${url}&rev=${mixed.rev}`, name: 'tooled' } });
  expect((await sluice(['lint', '-'], { input: stdout })).exitCode).toBe(0);
  expect((await sluice(['simulate', '-'], { input: stdout })).stderr).toMatch(`${spec.flake.url}#tooled`);
  expect((await sluice(['run', '-'], { input: stdout })).stderr).toMatch('Apply it with kubectl');
});

test('uncommitted changes are read, and claim no revision; a pin still gives the commit', async () => {
  const { dir, rev } = await repository('dirty', flakeOf(HELLO));
  await writeFiles(dir, flakeOf(HELLO.replace('echo hello', 'echo changed')));
  const { stdout, stderr } = await sluice(['flake', 'render', dir]);
  expect(stdout).toMatch('echo changed');
  expect(stdout).not.toMatch('flake-revision');
  expect(stderr).toMatch('not a clean commit');
  expect((await sluice(['flake', 'render', `git+file://${dir}?ref=main&rev=${rev}`])).stdout).toMatch('echo hello');
});

test('the template works once it is locked, and Sluice never locks it', async () => {
  const library = await repository('library', {}, ['nix', 'flake.nix']);
  const { dir } = await repository('fresh', { README: '' }, []);
  const url = `git+file://${library.dir}`;
  // Nix 2.8 finds a template only in a store that lies where its paths say.
  const flat = join(scratch, 'flat');
  const env = { HOME: flat, NIX_REMOTE: `local?store=${flat}/store&state=${flat}/state&log=${flat}/log` };
  await nix(['flake', 'init', '--template', url], { cwd: dir, env, reject: true });
  const template = await readFile(join(dir, 'flake.nix'), 'utf8');
  await writeFiles(dir, { 'flake.nix': template.replace('flake:sluice', url) });
  await commit(dir);
  expect((await sluice(['lint', dir])).stdout).toMatch('Run "nix flake lock"');
  expect(existsSync(join(dir, 'flake.lock'))).toBe(false);
  await nix(['flake', 'lock'], { cwd: dir, reject: true });
  await commit(dir);
  const { stdout, stderr } = await sluice(['simulate', '.#hello', '-o', 'json'], { cwd: dir });
  expect(stderr).toBe('');
  expect(Object.keys(JSON.parse(stdout).started)).toEqual(['ask', 'greet']);
});

test('a flake that git does not track, or one without workflows, is explained', async () => {
  const untracked = await repository('untracked', {});
  await writeFiles(untracked.dir, flakeOf(HELLO));
  const other = await repository('other', { 'flake.nix': '{ outputs = { self }: { }; }' }, []);
  const { stdout } = await sluice(['lint', untracked.dir, other.dir]);
  expect(stdout).toMatch(/untracked: error: .*files that git tracks/);
  expect(stdout).toMatch(/other: error: .*Workflows belong in the output tix\.workflows/);
});

test("without nix on PATH the tool set's is used, and without that the message says what to install", async () => {
  const path = join(scratch, 'only-git');
  const realGit = join(await git(scratch, '--exec-path'), 'git');
  await writeFiles(path, { git: `#!/bin/sh\nexec ${realGit} "$@"\n` }, 0o755);
  const lint = (env) => sluice(['lint', `${mixed.dir}#hello`], { env });
  expect((await lint({ PATH: path })).stdout).toMatch(/^[^\n]*needs Nix 2\.8 or later[^\n]*\n.* 1 error/);
  expect((await lint({ PATH: path, SLUICE_HOME: sluiceHome() })).exitCode).toBe(0);
  expect((await lint({ PATH: `${path}:${bin}` })).exitCode).toBe(0);
});

test("the PATH of `dev env` has a nix that can lock a flake, after the user's own", async () => {
  const PATH = await withInstalledNix(process.env.PATH);
  expect(PATH.split(':').at(-1)).toBe(bin);
  expect(await withInstalledNix(PATH)).toBe(PATH);

  const { dir: input } = await repository('input', { 'flake.nix': '{ outputs = _: { }; }' }, []);
  const flake = `{ inputs.other.url = "git+file://${input}"; outputs = _: { }; }`;
  const { dir } = await repository('unlocked', { 'flake.nix': flake }, []);
  const env = { PATH, NIX_CONFIG: 'substituters =\nflake-registry =' };
  await run('nix', ['flake', 'lock'], { cwd: dir, env, reject: true });
  expect(await git(dir, 'ls-files', '--cached', '--others')).toContain('flake.lock');
});
