import { X509Certificate } from 'node:crypto';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';

/** For every connection of this process that names no authority of its own: to providers, the proxy and MongoDB. */
export function trustAuthorities(pem: string): void {
  const blocks = pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
  const certificates = blocks.map((block, at) => {
    try {
      return new X509Certificate(block).toString();
    } catch (cause) {
      throw new Error(`Certificate ${at + 1} in outbound.certificateAuthorities is damaged.`, { cause });
    }
  });
  if (certificates.length > 0) setDefaultCACertificates([...getCACertificates(), ...certificates]);
}
