import { isDeepStrictEqual } from 'node:util';
import { KubeConfig } from '@kubernetes/client-node';
import { createClient, hasCode } from '../../../src/controller/client.ts';

const MANAGER = 'kustomize-controller';
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const CLUSTER_WIDE = /^(Cluster|CustomResourceDefinition|MutatingWebhook)/;

const marked = ({ metadata }, key, value) => metadata.annotations?.[`kustomize.toolkit.fluxcd.io/${key}`] === value;

/** Flux sends a Secret's `stringData` as `data`, and so comes to own it. */
function normalized({ stringData, ...object }) {
  if (!stringData) return object;
  return { ...object, data: Object.fromEntries(Object.entries(stringData).map(([key, text]) => [key, btoa(text)])) };
}

const content = ({ metadata: { labels, annotations }, status, ...rest }) => ({ labels, annotations, ...rest });

const union = (one = {}, other = {}) =>
  Object.fromEntries(Object.keys({ ...one, ...other }).map((key) => [key, union(one[key], other[key])]));

/** The patch by which Flux takes over what kubectl wrote, so that its next apply removes it. */
function takeover({ apiVersion, metadata: { managedFields = [], annotations = {} } }) {
  const isTaken = ({ manager, subresource }) => !subresource && /^(kubectl|before-first-apply)/.test(manager);
  if (!managedFields.some(isTaken)) return undefined;
  const isOurs = (entry) => isTaken(entry) || entry.manager === MANAGER;
  const fieldsV1 = managedFields.filter(isOurs).reduce((all, entry) => union(all, entry.fieldsV1), {});
  const ours = { manager: MANAGER, operation: 'Apply', apiVersion, fieldsType: 'FieldsV1', fieldsV1 };
  const entries = [...managedFields.filter((entry) => !isOurs(entry)), ours];
  return {
    metadata: { managedFields: entries, ...(LAST_APPLIED in annotations && { annotations: { [LAST_APPLIED]: null } }) },
  };
}

/**
 * A Flux Kustomization with `prune: true`. Flux's controllers are in neither Debian nor conda-forge,
 * so this makes the calls that its kustomize-controller makes.
 */
export function kustomization(namespace: string) {
  const config = new KubeConfig();
  config.loadFromDefault();
  const client = createClient(config);
  let inventory = [];

  function pathOf({ apiVersion, kind, metadata }) {
    const group = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
    const scope = CLUSTER_WIDE.test(kind) ? '' : `/namespaces/${metadata.namespace ?? namespace}`;
    return `${group}${scope}/${kind.toLowerCase().replace(/y$/, 'ie')}s/${metadata.name}`;
  }
  const read = (object) =>
    client.request('GET', pathOf(object)).catch((error) => (hasCode(error, 404) ? undefined : Promise.reject(error)));
  const patch = (object, type, body, query = '') =>
    client.request('PATCH', `${pathOf(object)}?fieldManager=${MANAGER}${query}`, {
      body,
      headers: { 'content-type': `application/${type}` },
    });
  const apply = (object, query = '') => patch(object, 'apply-patch+yaml', normalized(object), `&force=true${query}`);

  async function applyIfDrifted(object) {
    const live = await read(object);
    if (live && marked(object, 'ssa', 'IfNotPresent')) return false;
    const wanted = await apply(object, '&dryRun=All');
    const taken = live && takeover(live);
    if (taken) await patch(object, 'merge-patch+json', taken);
    if (live && !taken && isDeepStrictEqual(content(live), content(wanted))) return false;
    await apply(object);
    return true;
  }

  async function prune(object) {
    const live = await read(object);
    if (!live || marked(live, 'prune', 'disabled')) return false;
    await client.request('DELETE', pathOf(object));
    return true;
  }

  return {
    /** Makes the cluster hold these objects. Resolves to those that it applied or pruned, as `KIND/NAME`. */
    async reconcile(objects) {
      const changed = [];
      for (const object of objects) if (await applyIfDrifted(object)) changed.push(object);
      const paths = objects.map(pathOf);
      for (const object of inventory)
        if (!paths.includes(pathOf(object)) && (await prune(object))) changed.push(object);
      inventory = objects;
      return changed.map(({ kind, metadata }) => `${kind}/${metadata.name}`);
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}
