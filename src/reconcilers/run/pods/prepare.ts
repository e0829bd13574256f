import { isDeepStrictEqual } from 'node:util';
import { ApiError } from '../../../controller/client.ts';
import { CLAIMS, NETWORK_POLICIES } from '../../../controller/kinds.ts';
import type { RunState } from '../../../engine/state.ts';
import { type NetworkPolicy, networkPolicies, workspaceClaim } from '../../../pods/index.ts';
import type { Context } from '../../context.ts';

export function unlessItExists(error: unknown): void {
  if (!(error instanceof ApiError && error.reason === 'AlreadyExists')) throw error;
}

export async function ensurePolicy({ client }: Context, policy: NetworkPolicy): Promise<void> {
  const found = await client.get<NetworkPolicy>(NETWORK_POLICIES, policy.metadata);
  if (!found) return client.create<void>(NETWORK_POLICIES, policy).catch(unlessItExists);
  if (isDeepStrictEqual(found.spec, policy.spec)) return;
  await client.patch(NETWORK_POLICIES, policy.metadata, [{ op: 'add', path: '/spec', value: policy.spec }], {
    type: 'json',
  });
}

async function ensureWorkspace({ client, installation }: Context, { start: { run, pinned } }: RunState): Promise<void> {
  const claim = workspaceClaim(run, pinned, installation);
  // Asked first, because a full quota refuses a claim before the API server notices that it exists.
  if (claim && !(await client.get(CLAIMS, claim.metadata))) await client.create(CLAIMS, claim).catch(unlessItExists);
}

const prepared = new WeakMap<RunState, Promise<unknown>>();

/** What has to exist before a Run's first Pod. */
export async function prepare(context: Context, state: RunState): Promise<void> {
  const policies = () => networkPolicies(state.start.run.namespace, context.installation);
  const work =
    prepared.get(state) ??
    Promise.all([ensureWorkspace(context, state), ...policies().map((policy) => ensurePolicy(context, policy))]);
  prepared.set(state, work);
  await work.catch((error) => {
    prepared.delete(state);
    throw error;
  });
}
