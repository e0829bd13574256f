// The Runs with which the checks try an installation, and what can be seen of them. They are ordinary Runs.
import { API_VERSION } from '../../api/names.ts';
import type { RunStatus } from '../../api/run.ts';
import type { WorkflowSpec } from '../../api/workflow.ts';

export const PROBE_PREFIX = 'sluice-doctor-';

/** The step that the invalid Run leads to, and lacks. */
export const MISSING_STEP = 'no-such-step';

/** Enough for a harness's system prompt and a word in answer. */
export const PROBE_TOKENS = 30_000;

export type Network = 'none' | 'open';

export interface Probe {
  /** Set if the Run could not be created. */
  refusal?: string;
  status?: RunStatus;
  /** Why its container does not start, according to the kubelet. */
  startError?: string;
  /** The latest warning about its Pod, and about its claim. */
  podWarning?: string;
  claimWarning?: string;
  /** The provider's HTTP status for each call to a model; 0 if it gave none. */
  calls: number[];
  /** The time limit, if it was reached. */
  timedOutSecs?: number;
}

export const invalidRun = (namespace: string) => ({
  apiVersion: API_VERSION,
  kind: 'Run',
  metadata: { generateName: PROBE_PREFIX, namespace },
  spec: { workflow: { steps: [{ name: 'probe', script: 'true', next: [MISSING_STEP] }] } },
});

export const kernelProbe = (network: Network, nodeSelector?: Record<string, string>): WorkflowSpec => ({
  steps: [{ name: 'probe', network, nodeSelector, script: 'cat /proc/version' }],
  outputs: { kernel: '{{ steps.probe.stdout }}' },
});

export const storageProbe = (network: Network): WorkflowSpec => ({
  workspace: {},
  steps: [{ name: 'probe', network, script: 'echo written >probe; test "$(cat probe)" = written' }],
});

export const modelProbe = (network: Network, pair: string): WorkflowSpec => ({
  budget: { tokens: PROBE_TOKENS },
  steps: [{ name: 'probe', network, agent: { harness: pair, prompt: 'This is a connection test. Answer only: OK' } }],
});

export const hasSucceeded = ({ status }: Probe): boolean => status?.phase === 'Succeeded';

/** The Run's message, which is less clipped than its step's. */
export const messageIn = ({ status }: Probe): string => status?.message?.replace(/^probe: /, '') ?? '';

/** gVisor makes up a kernel, and has always given it this build date. */
export const ranInGvisor = ({ status }: Probe): boolean =>
  /gvisor|Sun Jan 10 15:06:54 PST 2016/.test(status?.outputs?.kernel ?? '');

/** In the words of containerd, of CRI-O, and of a containerd that knows the handler but lacks its programs. */
export const lacksHandler = ({ podWarning = '' }: Probe): boolean =>
  /no runtime for .* is configured|failed to find runtime handler|runsc.*(not installed|not found|no such file)/.test(
    podWarning,
  );

export const lacksImage = (probe: Probe): boolean => /\bImage "/.test(probe.startError ?? messageIn(probe));

export const waitsAs = ({ status }: Probe, reason: string): boolean => status?.steps?.[0]?.reason === reason;
