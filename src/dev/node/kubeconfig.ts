import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Cluster } from '../places.ts';

export function adminKubeconfig(cluster: Cluster, port: number, host = '127.0.0.1'): string {
  const name = `sluice-${cluster.name}`;
  const data = (file: string) => readFileSync(join(cluster.dir, 'pki', file), 'base64');
  return stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster: { server: `https://${host}:${port}`, 'certificate-authority-data': data('ca.crt') } }],
    users: [{ name, user: { 'client-certificate-data': data('admin.crt'), 'client-key-data': data('admin.key') } }],
  });
}
