import { JsonPatch } from 'cdk8s';
import type { Construct } from 'constructs';
import { z } from 'zod';
import { annotations, installation } from '../api/installation.ts';
import { OPERATOR } from '../api/names.ts';
import { Part } from './objects.ts';

const ingress = z.strictObject({
  host: z.string().default('').describe('The name at which senders reach Sluice. Empty means no Ingress.'),
  className: z.string().default('').describe("Empty means the cluster's default IngressClass."),
  tlsSecret: z.string().default('').describe("A Secret in Sluice's namespace with that name's certificate."),
  annotations: annotations.default({}).describe("Such as for cert-manager, or for the controller's limit on bodies."),
});

export const hookValues = installation.shape.hooks.unwrap().extend({ ingress: ingress.prefault({}) });

/** A Service of its own, so that exposing it exposes nothing else of the operator's. */
export class HookService extends Part {
  constructor(scope: Construct, { namespace }: { namespace: string }) {
    super(scope, 'hooks');
    const spec = { selector: OPERATOR.podLabels, ports: [{ name: 'http', port: 80, targetPort: 'hooks' }] };
    this.add('v1', 'Service', { name: OPERATOR.hookService, namespace }, { spec });
  }
}

interface IngressProps {
  namespace: string;
  host: string;
  className?: string;
  tls?: object[];
  annotations?: Record<string, string>;
}

export class HookIngress extends Part {
  constructor(scope: Construct, { namespace, host, className, tls, annotations }: IngressProps) {
    super(scope, 'hook-ingress');
    const backend = { service: { name: OPERATOR.hookService, port: { name: 'http' } } };
    const rules = [{ host, http: { paths: [{ path: '/hooks', pathType: 'Prefix', backend }] } }];
    const spec = { ingressClassName: className, tls, rules };
    const made = this.add('networking.k8s.io/v1', 'Ingress', { name: OPERATOR.hookService, namespace }, { spec });
    // As metadata, cdk8s would take the chart's placeholder apart.
    if (annotations) made.addJsonPatch(JsonPatch.add('/metadata/annotations', annotations));
  }
}
