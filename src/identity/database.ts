import { randomBytes } from 'node:crypto';
import type { V1Secret } from '@kubernetes/client-node';
import { hasCode, type KubeClient } from '../controller/client.ts';
import { SECRETS } from '../controller/kinds.ts';
import { BUNDLED } from '../record/bundled.ts';

/**
 * The bundled MongoDB's password, which the first replica to start writes into the chart's empty Secret.
 * The chart cannot make it, since a tool that renders without the cluster would get another each time.
 */
export async function databasePassword(client: KubeClient, namespace: string): Promise<string> {
  for (;;) {
    const secret = await client.get<V1Secret>(SECRETS, { namespace, name: BUNDLED.name });
    if (!secret) throw new Error(`The Secret ${namespace}/${BUNDLED.name} does not exist. Apply the chart again.`);
    if (secret.data?.password) return Buffer.from(secret.data.password, 'base64').toString();
    const password = randomBytes(24).toString('hex');
    try {
      await client.replace(SECRETS, { ...secret, data: { ...secret.data, password: btoa(password) } });
      return password;
    } catch (error) {
      // Another replica was first.
      if (!hasCode(error, 409)) throw error;
    }
  }
}
