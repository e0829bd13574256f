import type { Run } from '../../api/run.ts';
import { hasCode } from '../../controller/errors.ts';
import { type Access, connect } from '../cluster/index.ts';
import type { GlobalOptions } from '../options.ts';
import { completeRun, declaredArguments, draftFor, isFileName, readDraft, type Submission } from './source.ts';

export async function submit(
  target: string,
  given: Submission,
  options: GlobalOptions,
): Promise<{ access: Access; run: Run }> {
  const draft = isFileName(target) ? await readDraft(target) : draftFor(target);
  const own = draft.metadata.namespace;
  if (own && options.namespace && own !== options.namespace) {
    throw new Error(`${target} names the namespace "${own}", but --namespace says "${options.namespace}".`);
  }
  const access = connect({ ...options, namespace: options.namespace ?? own });
  const { cluster } = access;
  const manifest = completeRun(draft, await declaredArguments(access, draft), {
    ...given,
    namespace: cluster.namespace,
  });
  return { access, run: await create(access, manifest) };
}

export async function create({ cluster }: Access, manifest: { metadata: { name?: string } }): Promise<Run> {
  try {
    return await cluster.createRun(manifest);
  } catch (error) {
    if (!hasCode(error, 409)) throw error;
    throw new Error(`A Run "${manifest.metadata.name}" exists already. Pass --name to give this one another name.`);
  }
}
