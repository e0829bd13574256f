import { randomBytes } from 'node:crypto';
import { execa } from 'execa';
import * as dev from '../../../src/dev/cluster.ts';
import { clusterNamed } from '../../../src/dev/places.ts';
import { retry } from '../../../src/dev/retry.ts';

/** Real kubectl, as the cluster's administrator. With `reject: false` a failure is a result, not an error. */
export function kubectl(args: string[], { input = '', reject = true } = {}) {
  return execa('kubectl', args, { input, reject, timeout: 400_000 });
}

export function apply(namespace: string, ...objects: object[]) {
  const input = objects.map((object) => JSON.stringify(object)).join('\n');
  return kubectl(['apply', '--namespace', namespace, '--filename', '-'], { input });
}

/** For example `getJson(namespace, 'pod', 'web')` or `getJson(namespace, 'pods', '-l', 'app=web')`. */
export async function getJson(namespace: string, ...what: string[]) {
  return JSON.parse((await kubectl(['get', '--namespace', namespace, ...what, '--output', 'json'])).stdout);
}

/**
 * Repeats `check` until it passes, and returns its result. It fails by throwing or by returning false. Only a check
 * that calls `expect` may return nothing: from any other, undefined is a field that is not there yet.
 */
export function eventually<T>(check: () => T | Promise<T>, timeoutMs = 180_000): Promise<T> {
  const asserts = /\bexpect\b/.test(String(check));
  return retry(async () => {
    const result = await check();
    const isAbsent = result === undefined || result === null;
    if (result === false || (isAbsent && !asserts)) throw new Error(`Still ${result} after ${timeoutMs} ms: ${check}`);
    return result;
  }, timeoutMs);
}

/** A new namespace that can take Pods at once, and enforces the given Pod Security level. */
export async function freshNamespace(level: 'restricted' | 'baseline' | 'privileged' = 'restricted') {
  const name = `test-${randomBytes(4).toString('hex')}`;
  const labels = { 'pod-security.kubernetes.io/enforce': level };
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } };
  await kubectl(['create', '--validate=false', '--filename', '-'], { input: JSON.stringify(namespace) });
  await eventually(() => getJson(name, 'serviceaccount', 'default'));
  return name;
}

/** Kills the API server and waits until it is ready again. For tests in disruptive/ only. */
export function restartApiServer() {
  return dev.restartApiServer(clusterNamed());
}
