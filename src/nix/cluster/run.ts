import type { FlakeSource, NixSettings } from '../../api/flake.ts';
import { EVALUATE } from '../../api/flake-url.ts';
import { GROUP } from '../../api/names.ts';
import type { RunSpec } from '../../api/run.ts';
import type { Step } from '../../api/step.ts';
import type { WorkflowSpec } from '../../api/workflow.ts';
import { BUILD, CACHE, EVALUATION, FETCH } from './scripts.ts';

export interface Request extends FlakeSource {
  /** The workflows to evaluate. With none, the Run only finds their names. */
  names: string[];
  /** The claim to build packages into. Without it nothing is built. */
  store?: string;
}

/** The Pod is the sandbox. A lease keeps builds apart, since neither locks nor shared memory reach across Pods. */
const configOf = ({ substituters, trustedPublicKeys }: NixSettings): string =>
  Object.entries({
    'experimental-features': 'nix-command flakes',
    // Left to choose, Nix takes an empty /nix for a missing one, and builds into the home folder.
    store: 'local',
    'flake-registry': '',
    'build-users-group': '',
    sandbox: false,
    'filter-syscalls': false,
    'use-sqlite-wal': false,
    substituters: substituters.join(' '),
    'trusted-public-keys': trustedPublicKeys.join(' '),
  })
    .map(([key, value]) => `${key} = ${value}\n`)
    .join('');

function fetchStep({ secretRef }: Request): Step {
  const credential = secretRef && {
    FLAKE_ORIGIN: '{{ args.origin }}',
    FLAKE_USERNAME: { secretKeyRef: { ...secretRef, key: 'username', optional: true } },
    FLAKE_PASSWORD: { secretKeyRef: { ...secretRef, key: 'password' } },
  };
  return { name: 'fetch', script: FETCH, network: 'open', env: credential, next: ['evaluate'] };
}

const EVALUATE_STEP: Step = {
  name: 'evaluate',
  script: EVALUATION,
  network: 'none',
  env: { FLAKE_APPLY: '{{ args.apply }}' },
};

function withBuild(workflow: WorkflowSpec, store: string, nix: NixSettings): WorkflowSpec {
  const build: Step = {
    name: 'build',
    script: BUILD,
    network: 'open',
    timeoutSecs: nix.buildTimeoutSecs,
    leases: [{ resource: `${GROUP}/${store}` }],
  };
  return {
    ...workflow,
    arguments: [
      ...(workflow.arguments ?? []),
      { name: 'store', type: 'directory', mount: { mapping: 'transparent', access: 'rw' } },
    ],
    // Mounted from the first step on, so that the workspace is made in the store's zone.
    steps: [...workflow.steps.map((step): Step => ({ ...step, mounts: { store: 'ro' } })), build],
    edges: [{ from: 'evaluate', to: 'build', condition: { script: 'output.contains("packages")' } }],
  };
}

/** The Run that reads a flake. No step has both the credential and a say for the flake's code. */
export function evaluationSpec(request: Request, nix: NixSettings): RunSpec {
  const { url, secretRef, names, store } = request;
  const values = {
    url,
    apply: EVALUATE.apply(names),
    config: configOf(nix),
    ...(secretRef && { origin: new URL(url.slice('git+'.length)).origin }),
  };
  const workflow: WorkflowSpec = {
    description: 'Evaluate {{ args.url }}',
    arguments: Object.keys(values).map((name) => ({ name })),
    defaults: {
      image: nix.image,
      resources: nix.resources,
      timeoutSecs: nix.timeoutSecs,
      env: { FLAKE_URL: '{{ args.url }}', NIX_CONFIG: '{{ args.config }}', XDG_CACHE_HOME: CACHE },
    },
    workspace: { size: nix.scratchSize, storageClass: nix.storageClass || undefined },
    steps: [fetchStep(request), EVALUATE_STEP],
  };
  if (!store) return { workflow, arguments: values };
  return { workflow: withBuild(workflow, store, nix), arguments: { ...values, store: { claim: store, path: '/nix' } } };
}
