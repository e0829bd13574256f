import { posix } from 'node:path';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  NoSuchKey,
  PutObjectCommand,
  S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { type Dispatcher, request } from 'undici';
import type { S3Settings } from '../../api/blobs.ts';
import { discard } from '../../protocol/buffers.ts';
import { readAhead } from '../../protocol/read-ahead.ts';
import type { Place, Storage } from './documents.ts';
import { BlobError } from './errors.ts';

const REQUEST_MS = 30_000;
const REMOVALS_AT_ONCE = 8;

export interface S3Access {
  /** Without it, the SDK looks in its usual places. */
  credentials?(): Promise<{ accessKeyId: string; secretAccessKey: string; sessionToken?: string }>;
  /** The way to an origin, which may be through a proxy. */
  dispatcherOf(origin: string): Promise<Dispatcher>;
}

interface SdkRequest {
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  query?: Record<string, string>;
  method: Dispatcher.HttpMethod;
  headers: Record<string, string>;
  body?: Buffer | string;
}

/** Sends the SDK's requests, those for credentials too, the way that the operator's other outbound requests go. */
const handlerOf = ({ dispatcherOf }: S3Access) => ({
  async handle({ protocol, hostname, port, path, query, method, headers, body }: SdkRequest) {
    const url = new URL(`${protocol}//${hostname}${port ? `:${port}` : ''}${path}`);
    url.search = new URLSearchParams(query).toString();
    const dispatcher = await dispatcherOf(url.origin);
    const response = await request(url, { dispatcher, method, headers, body, signal: AbortSignal.timeout(REQUEST_MS) });
    return { response };
  },
});

/** Picks out the failures that say that the installation is wrong, and not that something is busy or away. */
export function explained(error: unknown, hasWorked: boolean): unknown {
  if (!hasWorked && error instanceof Error && error.name === 'CredentialsProviderError') {
    const message =
      "The operator finds no credentials for the S3 store. The installer has to set the chart's blobs.s3.existingSecret.";
    return new BlobError('Denied', message, { cause: error });
  }
  if (!(error instanceof S3ServiceException)) return error;
  const status = error.$metadata.httpStatusCode ?? 500;
  const isWrong = [301, 401, 403, 404].includes(status) || error.name === 'AuthorizationHeaderMalformed';
  const message = `The S3 store answered ${error.name} (HTTP ${status}). The installer has to check the chart's blobs.s3.`;
  return isWrong ? new BlobError('Denied', message, { cause: error }) : error;
}

/** Each part is an object, so a store needs nothing but PutObject, GetObject and DeleteObject. */
export function s3Storage({ bucket, prefix, endpoint, region, virtualHosted }: S3Settings, access: S3Access): Storage {
  const { credentials } = access;
  const client = new S3Client({
    region,
    ...(endpoint && { endpoint, forcePathStyle: !virtualHosted }),
    // As keys that have expired, so that the SDK asks again and notices a new Secret.
    credentials: credentials && (async () => ({ ...(await credentials()), expiration: new Date() })),
    requestHandler: handlerOf(access),
    expectContinueHeader: false,
    // Parts have hashes of their own, and not every store knows the SDK's checksums.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  });
  const objectOf = ({ namespace, _id }: Place, index: number) => ({
    Bucket: bucket,
    Key: posix.join(prefix, namespace, _id.toHexString(), String(index)),
  });
  let hasWorked = false;
  const refuse = (error: unknown) => Promise.reject(explained(error, hasWorked));

  return {
    async put(place, index, { data, hash }) {
      const command = new PutObjectCommand({ ...objectOf(place, index), Body: data });
      // The signature needs this hash, which the SDK would otherwise compute again.
      command.middlewareStack.add(
        (next) => (call) => {
          (call.request as SdkRequest).headers['x-amz-content-sha256'] = hash;
          return next(call);
        },
        { step: 'build' },
      );
      await client.send(command).catch(refuse);
      hasWorked = true;
    },

    async get(place, index) {
      try {
        const { Body } = await client.send(new GetObjectCommand(objectOf(place, index)));
        hasWorked = true;
        const pieces = await Array.fromAsync(Body as AsyncIterable<Buffer>);
        const data = Buffer.concat(pieces);
        pieces.forEach(discard);
        return data;
      } catch (error) {
        return error instanceof NoSuchKey ? undefined : refuse(error);
      }
    },

    async remove(place, parts) {
      const remove = (index: number) =>
        client.send(new DeleteObjectCommand(objectOf(place, index))).catch((error: unknown) => {
          // Amazon takes the deletion of a missing object for a success, but not every store does.
          return error instanceof NoSuchKey ? undefined : refuse(error);
        });
      await Array.fromAsync(readAhead({ from: 0, to: parts, ahead: REMOVALS_AT_ONCE }, remove));
    },
  };
}
