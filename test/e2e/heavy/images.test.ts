import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { projectRoot } from '../../../src/dev/places.ts';
import { apply, freshNamespace } from '../support/cluster.ts';
import { builtImages } from '../support/dockerfile.ts';
import { flakeOf, gitServer } from '../support/flakes.ts';
import { requestsFor, script } from '../support/models.ts';
import { operatorIsUp, operatorPods } from '../support/operator.ts';
import { helm, outsideTheCheckout, savedValues } from '../support/package.ts';
import { resource, runNamed, startRun } from '../support/runs.ts';

const dir = outsideTheCheckout();
let images: Awaited<ReturnType<typeof builtImages>>;
let [values, namespace] = ['', ''];

async function install(...flags) {
  await helm(
    'upgrade',
    'sluice',
    join(projectRoot, 'charts/sluice'),
    `--values=${values}`,
    '--wait',
    '--force-conflicts',
    ...flags,
  );
  await operatorIsUp();
}

beforeAll(async () => {
  [images, namespace] = await Promise.all([builtImages(), freshNamespace()]);
  values = await savedValues(dir);
  const { repository, tag, nix, agents } = images;
  await install(`--set-string=image.repository=${repository},image.tag=${tag},nix.image=${nix},agents.image=${agents}`);
});

afterAll(async () => {
  if (values) await install();
  rmSync(dir, { recursive: true });
});

describe.concurrent("the Dockerfile's images", () => {
  test('are not for root, and the default one runs the operator and steps, also those in other images', async () => {
    for (const config of images.configs) {
      expect(config).toMatchObject({ User: '65532:65532', Cmd: ['/opt/sluice/bin/operator'] });
    }
    expect((await operatorPods()).map(({ spec }) => spec.containers[0].image)).toEqual([images.sluice, images.sluice]);
    const run = await startRun(namespace, 'default', {
      steps: [
        { name: 'own', script: 'id -un; echo {{ 6 * 7 }}; git --version; (exit 3) | cat', successExitCodes: [3] },
        { name: 'other', image: 'localhost/busybox:1', script: 'echo copied' },
      ],
    });
    expect((await run.succeeds()).steps).toMatchObject([{ exitCode: 3 }, { exitCode: 0 }]);
    expect((await run.logs('own')).stdout).toMatch(/^sluice\n42\ngit version/);
    expect((await run.logs('other')).stdout).toBe('copied\n');
  });

  test('run Codex from the agents target, which has OpenCode and ripgrep but no Claude Code', async () => {
    const cmd = 'cd /usr/local/bin; echo has $(ls claude codex opencode 2>/dev/null) and $(rg --version).';
    const model = script([{ calls: [{ tool: 'exec_command', arguments: { cmd } }] }, { text: 'Done.' }]);
    const agent = { harness: 'codex#responder', prompt: model.marker, tools: ['shell'] };
    const run = await startRun(namespace, 'agent', { steps: [{ name: 'work', agent, check: 'opencode --version' }] });
    await run.succeeds();
    expect((await run.logs('work')).stdout).toContain('Done.');
    expect(JSON.stringify((await requestsFor(model)).at(-1).body)).toContain('has codex opencode and ripgrep');
  });

  test('evaluate and build a flake with the nix target, whose Nix is one that nixpkgs accepts', async () => {
    const git = await gitServer(namespace);
    const flake = flakeOf(`built.steps = assert builtins.compareVersions builtins.nixVersion "2.18" >= 0; [ {
      name = "greet";
      script = "greet";
      packages = [ (derivation {
        name = "greet";
        system = "x86_64-linux";
        builder = "/bin/sh";
        args = [ "-ec" "PATH=/usr/bin; mkdir -p $out/bin; echo 'echo built' >$out/bin/greet; chmod +x $out/bin/greet" ];
      }) ];
    } ];`);
    const { url } = await git.commit('built', flake);
    await apply(
      namespace,
      resource('Workflow', 'built', { flake: { url, secretRef: git.secretRef } }),
      resource('Run', 'flake', { workflowRef: { name: 'built' } }),
    );
    const run = runNamed(namespace, 'flake');
    await run.succeeds();
    expect((await run.logs('greet')).stdout).toBe('built\n');
  });
});
