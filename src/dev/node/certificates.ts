import 'reflect-metadata';
import { createPrivateKey, KeyObject, type webcrypto } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename } from 'node:fs/promises';
import { isIP } from 'node:net';
import { join } from 'node:path';
import * as x509 from '@peculiar/x509';
import { writeFiles } from '../files.ts';
import { apiServiceIp, type NodeAddress, nodeIp, nodeName } from './addresses.ts';

const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const authority = 'CN=sluice-dev';
const day = 86_400_000;

const newKeys = () => crypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
const keyPem = (key: webcrypto.CryptoKey) => KeyObject.from(key).export({ type: 'pkcs8', format: 'pem' }).toString();

const serving = (names: string[]) => [
  new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
  new x509.SubjectAlternativeNameExtension(names.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value }))),
];

async function issue(
  subject: string,
  extensions: x509.Extension[],
  keys: webcrypto.CryptoKeyPair,
  signer: Pick<webcrypto.CryptoKeyPair, 'privateKey'> = keys,
) {
  const certificate = await x509.X509CertificateGenerator.create({
    subject,
    issuer: authority,
    notBefore: new Date(Date.now() - day),
    notAfter: new Date(Date.now() + 3650 * day),
    signingAlgorithm: algorithm,
    publicKey: keys.publicKey,
    signingKey: signer.privateKey,
    extensions,
  });
  return `${certificate.toString('pem')}\n`;
}

/** Writes the cluster's authority and credentials to DIR/pki, unless it has them. */
export async function ensureCertificates(dir: string): Promise<void> {
  if (existsSync(join(dir, 'pki'))) return;
  const [ca, server, admin, tokens] = await Promise.all([newKeys(), newKeys(), newKeys(), newKeys()]);
  const services = [
    'kubernetes',
    'kubernetes.default',
    'kubernetes.default.svc',
    'kubernetes.default.svc.cluster.local',
  ];
  const names = ['127.0.0.1', nodeIp, apiServiceIp, 'localhost', nodeName, ...services];
  const signing = [
    new x509.BasicConstraintsExtension(true, undefined, true),
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.digitalSignature, true),
  ];
  const client = [new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.clientAuth])];
  const files = {
    'ca.crt': await issue(authority, signing, ca),
    'ca.key': keyPem(ca.privateKey),
    'server.crt': await issue(`CN=${nodeName}`, serving(names), server, ca),
    'server.key': keyPem(server.privateKey),
    'admin.crt': await issue('CN=admin, O=system:masters', client, admin, ca),
    'admin.key': keyPem(admin.privateKey),
    'tokens.key': keyPem(tokens.privateKey),
    'tokens.pub': KeyObject.from(tokens.publicKey).export({ type: 'spki', format: 'pem' }).toString(),
  };
  await writeFiles(join(dir, 'pki.new'), files, 0o600);
  await rename(join(dir, 'pki.new'), join(dir, 'pki'));
}

/** What the kubelet of a further node needs, by path below its folder. `dir` is the cluster's. */
export async function kubeletCertificates(dir: string, { name, ip }: NodeAddress): Promise<Record<string, string>> {
  const read = (file: string) => readFile(join(dir, 'pki', file), 'utf8');
  const privateKey = createPrivateKey(await read('ca.key')).toCryptoKey(algorithm, false, ['sign']);
  const keys = await newKeys();
  return {
    'pki/ca.crt': await read('ca.crt'),
    'pki/server.crt': await issue(`CN=${name}`, serving([name, ip]), keys, { privateKey }),
    'pki/server.key': keyPem(keys.privateKey),
  };
}
