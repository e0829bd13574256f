import { cp, mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { projectRoot } from '../../src/dev/places.ts';
import { installNix } from '../../src/dev/tools/nix.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { flakeOf, gitServer } from './support/flakes.ts';
import { resource, runNamed, sluice } from './support/runs.ts';

let namespace: string;
let git: Awaited<ReturnType<typeof gitServer>>;

beforeAll(async () => {
  namespace = await freshNamespace();
  git = await gitServer(namespace);
});

const workflowAt = (name, url) => resource('Workflow', name, { flake: { url, secretRef: git.secretRef } });
const runOf = (name, workflowRef) => resource('Run', name, { workflowRef });

/** The status, with its true condition's fields, once evaluation has come to something. */
async function evaluated(name, isWanted = (_status) => true) {
  const args = ['get', '-n', namespace, 'workflow', name, '--watch', '--output=jsonpath={@}{"\\n"}'];
  const watch = execa('kubectl', args, { timeout: 200_000, reject: false });
  let last = '';
  for await (last of watch) {
    const { metadata, status } = JSON.parse(last);
    const condition = status.conditions?.find((it) => it.status === 'True');
    if (status.observedGeneration !== metadata.generation || condition.reason === 'Evaluating') continue;
    if (!isWanted(status)) continue;
    watch.kill();
    return { ...status, ...condition, state: condition.type };
  }
  throw new Error(`The Workflow was not evaluated: ${last}`);
}

const lockOf = (inputs) =>
  JSON.stringify({
    version: 7,
    root: 'root',
    nodes: { ...inputs, root: { inputs: Object.fromEntries(Object.keys(inputs).map((name) => [name, name])) } },
  });

/** Commits Sluice's own flake, and gives its entry for a lock file. */
async function commitLibrary() {
  const names = (await readdir(join(projectRoot, 'nix'))).filter((name) => name.includes('.'));
  const paths = ['flake.nix', ...names.map((name) => `nix/${name}`)];
  const copy = await mkdtemp(join(tmpdir(), 'library-'));
  for (const path of paths) await cp(join(projectRoot, path), join(copy, path));
  const nix = join((await installNix()).bin, 'nix');
  const { stdout: narHash } = await execa(nix, ['hash', 'path', '--extra-experimental-features', 'nix-command', copy]);
  const files = await Promise.all(paths.map(async (path) => [path, await readFile(join(copy, path), 'utf8')]));
  await rm(copy, { recursive: true });
  const { rev } = await git.commit('sluice', Object.fromEntries(files));
  const original = { type: 'git', url: 'http://git:8080/sluice', ref: 'main' };
  return { original, locked: { ...original, rev, narHash } };
}

describe.concurrent('a Workflow from a flake', () => {
  test('is refused unless it is pinned', async () => {
    await expect(apply(namespace, workflowAt('loose', 'git+http://git:8080/any?ref=main'))).rejects.toThrow(
      /spec\.flake\.url: .* is not pinned/,
    );
  });

  test('runs from a private repository, and a moved pin leaves a running Run alone', async () => {
    const flake = (word) => `{
      inputs.sluice.url = "git+http://git:8080/sluice?ref=main";
      outputs = { self, sluice }: with sluice.lib; {
        tix.workflows.greet = mkWorkflowFixture {
          steps.ask = gate { next = [ "say" ]; } "Say ${word}?";
          steps.say = script { timeout-secs = 100; } "echo ${word}";
        };
        tix.workflows.other = throw "Only the named workflow is evaluated.";
      };
    }`;
    const lock = lockOf({ sluice: await commitLibrary() });
    const first = await git.commit('greet', { 'flake.nix': flake('one'), 'flake.lock': lock });
    await apply(namespace, runOf('old', { name: 'greet' }), workflowAt('greet', first.url));
    const status = await evaluated('greet');
    expect(status, status.message).toMatchObject({ state: 'Ready', steps: 2, revision: first.rev });
    expect(status.flake).toMatchObject({ revision: first.rev, narHash: expect.stringMatching(/^sha256-/) });
    expect(status.flake.store).toBeUndefined();
    const [old, next] = [runNamed(namespace, 'old'), runNamed(namespace, 'new')];
    await old.reaches('ask', 'Waiting');

    const second = await git.commit('greet', { 'flake.nix': flake('two') });
    await apply(namespace, runOf('new', { name: 'greet', revision: second.rev }), workflowAt('greet', second.url));
    await next.reaches('ask', 'Waiting');
    expect((await next.status()).gates[0].question).toBe('Say two?');
    await old.answer('ask');
    await old.succeeds();
    expect((await old.logs('say')).stdout).toBe('one\n');

    const { items } = await getJson(namespace, 'runs');
    expect(items.filter(({ metadata }) => metadata.name.startsWith('greet-flake-'))).toEqual([]);
    expect((await sluice(namespace, ['logs', status.flake.run, 'evaluate'])).stdout).toContain('Say one?');
  });

  test("shows Nix's own error, and keeps its Runs waiting", async () => {
    const { url } = await git.commit('broken', flakeOf('broken = throw "no recipe today";'));
    await apply(namespace, workflowAt('broken', url), runOf('waits', { name: 'broken' }));
    expect(await evaluated('broken')).toMatchObject({
      state: 'Stalled',
      reason: 'EvaluationFailed',
      message: expect.stringContaining('error: no recipe today'),
    });
    await eventually(async () => {
      const status = await runNamed(namespace, 'waits').status();
      expect(status).toMatchObject({ phase: 'Pending', message: expect.stringContaining('no recipe today') });
    });
  });

  test('offers the credential to its own host only, and tries a failed fetch again', async () => {
    // The same server, by another name.
    const { url: input } = await git.commit('input', flakeOf(''));
    const original = { type: 'git', url: `http://git.${namespace}:8080/input`, ref: 'main', rev: input.slice(-40) };
    const { url } = await git.commit('stranger', {
      'flake.nix': `{ inputs.other.url = "git+${original.url}?ref=main&rev=${original.rev}"; outputs = _: { }; }`,
      'flake.lock': lockOf({ other: { original, locked: original } }),
    });
    await apply(namespace, workflowAt('stranger', url));
    const status = await evaluated('stranger');
    expect(status).toMatchObject({ state: 'Reconciling', reason: 'FetchFailed' });
    expect(status.message).toContain(`could not read Username for 'http://git.${namespace}:8080'`);
    await evaluated('stranger', ({ flake }) => flake.run !== status.flake.run);
    await kubectl(['delete', '-n', namespace, 'workflow', 'stranger']);
  });

  test('has its packages built once, shows a step only their closure, however large, and finds no credential', async () => {
    const flake = (description) => `{
      outputs = { self }:
        let
          tools = builtins.path { path = ./tools; name = "tools"; };
          package = name: text: derivation {
            inherit name;
            system = "x86_64-linux";
            builder = "\${tools}/busybox";
            args = [ "sh" "-ec" ''
              PATH=/usr/bin:/bin
              mkdir -p $out/bin
              { echo '#!\${tools}/busybox sh'; echo "cat $out/text"; } >$out/bin/\${name}
              chmod +x $out/bin/\${name}
              { \${text}
              } >$out/text
            '' ];
          };
          stamp = package "stamp" "echo stamped";
          # More paths than gVisor can mount one by one. One of them is itself a link.
          parts = builtins.genList (n: builtins.toFile "part-\${toString n}" "\${toString n}\\n") 150;
          link = derivation { name = "link"; system = "x86_64-linux"; builder = "\${tools}/busybox"; args = [ "ash" "-c" "\${tools}/busybox ln -s \${builtins.head parts} $out" ]; };
          large = package "large" "echo \${toString parts} \${link}";
          search = package "search" ''
            # Only this decoy is there to find: password-0000000000000000
            { cat /proc/[0-9]*/environ; find /workspace /tmp -type f -exec cat {} +; } 2>/dev/null |
              grep -aoE 'password-[0-9a-f]{16}' | sort -u
          '';
        in {
          tix.workflows.tools = {
            description = "${description}[\${builtins.getEnv "FLAKE_PASSWORD"}]";
            steps = [
              { name = "stamp"; packages = [ "\${stamp}" ]; script = "stamp; ls /nix/store; ! chmod u+w \${stamp} && ! cat \${search}/text"; }
              { name = "search"; packages = [ "\${search}" ]; script = "search"; }
              { name = "large"; packages = [ "\${large}" "\${stamp}" ]; script = "cat $(large) | wc -l; ls /nix/store | wc -l; grep -c ' /nix' /proc/mounts"; }
            ];
          };
        };
    }`;
    const first = await git.commit('tools', { 'flake.nix': flake('one') }, 'mkdir tools; cp /bin/busybox tools');
    await apply(namespace, workflowAt('tools', first.url), runOf('first', { name: 'tools' }));
    const status = await evaluated('tools');
    expect(status, status.message).toMatchObject({ state: 'Ready' });
    const run = runNamed(namespace, 'first');
    expect((await run.succeeds()).description).toBe('one[]');
    expect((await run.logs('search')).stdout).toBe('password-0000000000000000\n');
    const { stdout, stderr } = await run.logs('stamp');
    const [said, ...visible] = stdout.trim().split('\n');
    expect(said).toBe('stamped');
    expect(visible.map((name) => name.slice(33)).sort()).toEqual(['stamp', 'tools']);
    expect(stderr).toContain('Read-only file system');
    expect(stderr).toMatch(/-search\/text: No such file/);
    expect((await run.logs('large')).stdout).toBe('151\n154\n1\n');
    const buildLog = async ({ flake }) => (await sluice(namespace, ['logs', flake.run, 'build'])).stderr;
    expect(await buildLog(status)).toMatch(/building .*-stamp\.drv/);

    const second = await git.commit('tools', { 'flake.nix': flake('two') });
    await apply(namespace, workflowAt('tools', second.url));
    const moved = await evaluated('tools');
    expect(moved.flake, moved.message).toMatchObject({ revision: second.rev, store: status.flake.store });
    expect(await buildLog(moved)).not.toContain('building');
  });
});
