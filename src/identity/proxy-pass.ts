import type { Caller } from '../protocol/runner-hub.ts';
import type { Signer } from './signer.ts';

const PURPOSE = 'proxy';

export interface PassHolder extends Caller {
  allow: string[];
}

/** Names a Pod and its allow-list to the proxy. It opens nothing else, so the proxy never sees a runner's token. */
export function proxyPass({ run, worker, allow }: PassHolder, signer: Signer): string {
  const body = Buffer.from(JSON.stringify({ run, worker, allow })).toString('base64url');
  return `${body}.${signer.sign(PURPOSE, body)}`;
}

export function readProxyPass(pass: string, signer: Signer): PassHolder | undefined {
  const [body = '', ...signature] = pass.split('.');
  if (!signer.verify(signature.join('.'), PURPOSE, body)) return undefined;
  return JSON.parse(Buffer.from(body, 'base64url').toString()) as PassHolder;
}
