import type { Construct } from 'constructs';
import { ANNOTATIONS, GROUP, OPERATOR, VERSION, webhookConfigurationName } from '../api/names.ts';
import { Part, SERVICE_ACCOUNT } from './objects.ts';

const NEW_SPEC = "request.operation == 'CREATE' || !has(object.spec) || object.spec != oldObject.spec";

const GUARDED_KEY = [
  ...[ANNOTATIONS.gatePrefix, ANNOTATIONS.answerPrefix].map((prefix) => `key.startsWith('${prefix}')`),
  ...[ANNOTATIONS.submitter, ANNOTATIONS.submitterSignature, ANNOTATIONS.startedBy, ANNOTATIONS.scheduledSince].map(
    (name) => `key == '${name}'`,
  ),
].join(' || ');

/** CEL: `one` has a guarded annotation that `other` lacks or has with another value. */
function guardedDifference(one: string, other: string): string {
  const [mine, theirs] = [one, other].map((object) => `${object}.metadata.annotations`);
  const same = `has(${theirs}) && key in ${theirs} && ${theirs}[key] == ${mine}[key]`;
  return `(has(${mine}) && ${mine}.exists(key, (${GUARDED_KEY}) && !(${same})))`;
}

const NEW_SPEC_OR_STAMP = [
  NEW_SPEC,
  guardedDifference('object', 'oldObject'),
  guardedDifference('oldObject', 'object'),
].join(' || ');

/** The default. Left out, it would make the list of rules conflict with itself under a second field manager. */
const scope = '*';

const writesOf = (plural: string) => [
  { apiGroups: [GROUP], apiVersions: [VERSION], resources: [plural], operations: ['CREATE', 'UPDATE'], scope },
];

/** By the first part of their name. They fail closed, so each is asked as little as possible. */
const webhooks = (namespace: string) => ({
  workflows: {
    rules: writesOf('workflows'),
    matchConditions: [{ name: 'new-spec', expression: NEW_SPEC }],
  },
  runs: {
    rules: writesOf('runs'),
    matchConditions: [
      {
        name: 'not-the-operator',
        expression: `request.userInfo.username != 'system:serviceaccount:${namespace}:${SERVICE_ACCOUNT}'`,
      },
      {
        name: 'new-spec-or-answer',
        expression: NEW_SPEC_OR_STAMP,
      },
    ],
  },
  ticket: {
    rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['secrets'], operations: ['DELETE'], scope }],
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
    matchConditions: [
      // By name, as the right to delete it is: a Secret that lost a label would be open to everyone.
      { name: 'ticket-desk', expression: `oldObject.metadata.name == '${OPERATOR.ticketSecret}'` },
      {
        // Whoever may list Secrets here may really delete it, so an outage blocks no uninstall.
        name: 'not-a-removal',
        expression: `request.dryRun || !authorizer.group('').resource('secrets').namespace('${namespace}').check('list').allowed()`,
      },
    ],
  },
  triggers: {
    rules: writesOf('triggers'),
    matchConditions: [{ name: 'new-spec-or-stamp', expression: NEW_SPEC_OR_STAMP }],
  },
});

interface WebhooksProps {
  namespace: string;
  /** Selects the namespaces whose Workflows, Runs and Triggers are checked. Default: all. */
  served?: object;
  /** The path that a webhook keeps until the operator replaces it. */
  pathOf?(kind: string): string;
}

export class Webhooks extends Part {
  constructor(parent: Construct, { namespace, served, pathOf }: WebhooksProps) {
    super(parent, 'webhooks');
    const all = Object.entries(webhooks(namespace)).map(([name, match]) => ({
      name: `${name}.${GROUP}`,
      admissionReviewVersions: ['v1'],
      // The operator adds `caBundle` and a secret `path`. As they are not named here, an upgrade leaves them alone.
      clientConfig: { service: { namespace, name: OPERATOR.service, port: 443, path: pathOf?.(name) } },
      failurePolicy: 'Fail',
      sideEffects: 'None',
      timeoutSeconds: 15,
      namespaceSelector: served,
      ...match,
    }));
    // AKS would otherwise rewrite and own each `namespaceSelector`, and the next server-side apply would conflict.
    const annotations = { [ANNOTATIONS.secretPaths]: 'true', 'admissions.enforcer/disabled': 'true' };
    const metadata = { name: webhookConfigurationName(namespace), annotations };
    this.add('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', metadata, { webhooks: all });
  }
}
