import { JsonPatch } from 'cdk8s';
import type { Construct } from 'constructs';
import { ALLOW_PROXY } from '../api/allow-list.ts';
import { RESOURCES } from '../api/crds.ts';
import { GROUP, OPERATOR, webhookConfigurationName } from '../api/names.ts';
import { BUNDLED } from '../record/bundled.ts';
import { Part, SERVICE_ACCOUNT } from './objects.ts';

const RBAC_GROUP = 'rbac.authorization.k8s.io';
const RBAC = `${RBAC_GROUP}/v1`;
const READ = ['get', 'list', 'watch'];
const WRITE = ['create', 'update', 'patch', 'delete', 'deletecollection'];
const ALL_KINDS = RESOURCES.map(({ plural }) => plural);

const rule = (group: string, resources: string[], verbs: string[], resourceNames?: string[]) => ({
  apiGroups: [group],
  resources,
  verbs,
  resourceNames,
});
type Rule = ReturnType<typeof rule>;

const OPERATOR_AT_WORK = [
  rule(GROUP, ['runs'], [...READ, 'create', 'patch', 'delete']),
  rule(GROUP, ['workflows'], [...READ, 'create', 'patch', 'delete']),
  rule(GROUP, ['triggers'], READ),
  rule(GROUP, ['runs/status', 'workflows/status', 'triggers/status'], ['patch']),
  rule(GROUP, ['leases'], [...READ, 'create', 'delete']),
  rule(GROUP, ['leases/status'], ['patch']),
  rule('', ['pods'], [...READ, 'create', 'patch', 'delete']),
  // For the log of a service that does not get ready.
  rule('', ['pods/log'], ['get']),
  rule('', ['persistentvolumeclaims'], ['get', 'list', 'create', 'patch', 'delete']),
  rule('', ['events'], ['create']),
  rule('networking.k8s.io', ['networkpolicies'], [...READ, 'create', 'patch']),
];

/** No Role can grant these. */
const operatorInCluster = (namespace: string) => [
  rule('authorization.k8s.io', ['subjectaccessreviews'], ['create']),
  rule('authentication.k8s.io', ['tokenreviews'], ['create']),
  // Records go by a namespace's UID, also those of one that is not served any more.
  rule('', ['namespaces'], ['get']),
  // A step with a ServiceAccount is let out to these addresses.
  rule('', ['services'], READ, ['kubernetes']),
  rule('discovery.k8s.io', ['endpointslices'], READ, ['kubernetes']),
  // The boot limit goes by the cores of the nodes that steps run on.
  rule('', ['nodes'], ['get']),
  rule(
    'admissionregistration.k8s.io',
    ['mutatingwebhookconfigurations'],
    ['get', 'patch'],
    [webhookConfigurationName(namespace)],
  ),
];

/** RBAC cannot limit `create` to a name. It serves to restore a deleted ticket Secret or Lease. */
const OPERATOR_AT_HOME = [
  rule('', ['secrets'], ['get', 'update'], [OPERATOR.keys, OPERATOR.ticketSecret, BUNDLED.name]),
  rule('', ['secrets'], ['create']),
  rule('', ['services'], ['get'], [OPERATOR.service, ALLOW_PROXY.service]),
  rule('', ['pods'], ['list']),
  rule('networking.k8s.io', ['networkpolicies'], READ),
  rule('coordination.k8s.io', ['leases'], ['get', 'update'], [OPERATOR.election]),
  rule('coordination.k8s.io', ['leases'], ['create']),
];

/** The webhook refuses the deletion and answers with a ticket, without which the proxy shows nothing. A post fires a Trigger. */
const RECORD_READERS = [
  rule('', ['secrets'], ['delete'], [OPERATOR.ticketSecret]),
  rule('', ['services/proxy'], ['get', 'create'], [`https:${OPERATOR.service}:api`]),
];

/** Kubernetes itself passes `view` on to `edit`, and `edit` on to `admin`. */
const USER_ROLES: Array<{ name: string; rules: Rule[]; partOf?: 'view' | 'edit' }> = [
  { name: 'sluice-viewer', rules: [rule(GROUP, ALL_KINDS, READ)], partOf: 'view' },
  { name: 'sluice-approver', rules: [rule(GROUP, ['runs'], [...READ, 'patch'])] },
  {
    name: 'sluice-submitter',
    rules: [rule(GROUP, ALL_KINDS, READ), rule(GROUP, ['runs'], ['create', 'patch', 'delete'])],
  },
  { name: 'sluice-editor', rules: [rule(GROUP, ALL_KINDS, [...READ, ...WRITE])], partOf: 'edit' },
];

interface AccessProps {
  namespace: string;
  /** Those with the providers' keys. Never empty, which to RBAC would mean every Secret. */
  readableSecrets: string[];
  /** The subjects who may ask for records. Each still gets only those of Runs that it may read. */
  recordReaders: object[];
  accountAnnotations?: Record<string, string>;
  watchNamespace?: string;
}

class Grants extends Part {
  protected grant(metadata: { name: string; namespace?: string }, rules: Rule[], subjects: object[]): void {
    const kind = metadata.namespace ? 'Role' : 'ClusterRole';
    const roleRef = { apiGroup: RBAC_GROUP, kind, name: metadata.name };
    this.add(RBAC, kind, metadata, { rules });
    this.add(RBAC, `${kind}Binding`, metadata, { roleRef, subjects });
  }
}

export class Access extends Grants {
  constructor(scope: Construct, props: AccessProps) {
    super(scope, 'access');
    const { namespace, readableSecrets, recordReaders, accountAnnotations, watchNamespace } = props;
    const account = this.add('v1', 'ServiceAccount', { name: SERVICE_ACCOUNT, namespace });
    // As metadata, cdk8s would take the chart's placeholder apart.
    if (accountAnnotations) account.addJsonPatch(JsonPatch.add('/metadata/annotations', accountAnnotations));
    const operator = [{ kind: 'ServiceAccount', name: SERVICE_ACCOUNT, namespace }];
    if (watchNamespace) {
      this.grant({ name: `sluice-operator-${namespace}` }, operatorInCluster(namespace), operator);
      this.grant({ name: 'sluice-runs', namespace: watchNamespace }, OPERATOR_AT_WORK, operator);
    } else {
      this.grant({ name: 'sluice-operator' }, [...OPERATOR_AT_WORK, ...operatorInCluster(namespace)], operator);
    }
    const atHome = [...OPERATOR_AT_HOME, rule('', ['secrets'], ['get'], readableSecrets)];
    this.grant({ name: 'sluice-operator', namespace }, atHome, operator);
    this.grant({ name: 'sluice-records', namespace }, RECORD_READERS, recordReaders);
    for (const { name, rules, partOf } of USER_ROLES) {
      const labels = partOf && { [`${RBAC_GROUP}/aggregate-to-${partOf}`]: 'true' };
      if (watchNamespace) this.add(RBAC, 'Role', { name, namespace: watchNamespace }, { rules });
      else this.add(RBAC, 'ClusterRole', { name, labels }, { rules });
    }
  }
}

/** Lets an installation for one namespace read the library, which several of them may share. */
export class LibraryAccess extends Part {
  constructor(scope: Construct, { namespace, library }: { namespace: string; library: string }) {
    super(scope, 'library-access');
    const metadata = { name: `sluice-library-${namespace}`, namespace: library };
    const roleRef = { apiGroup: RBAC_GROUP, kind: 'Role', name: metadata.name };
    const subjects = [{ kind: 'ServiceAccount', name: SERVICE_ACCOUNT, namespace }];
    this.add(RBAC, 'Role', metadata, { rules: [rule(GROUP, ['workflows'], READ)] });
    this.add(RBAC, 'RoleBinding', metadata, { roleRef, subjects });
  }
}

/** For the Secrets with which webhooks are signed. Users choose their names, so the right cannot name them. */
export class HookAccess extends Grants {
  constructor(scope: Construct, { namespace, watchNamespace }: { namespace: string; watchNamespace?: string }) {
    super(scope, 'hook-access');
    const operator = [{ kind: 'ServiceAccount', name: SERVICE_ACCOUNT, namespace }];
    this.grant({ name: OPERATOR.hookService, namespace: watchNamespace }, [rule('', ['secrets'], ['get'])], operator);
  }
}
