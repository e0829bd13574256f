import { execFile } from 'node:child_process';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { nodeIp, registryPort } from './addresses.ts';
import { blobFolder } from './folders.ts';

/** The media type and digest of the image that has this tag or digest. */
async function findImage(repository: string, reference: string): Promise<string[]> {
  const { stdout } = await promisify(execFile)('ctr', ['--namespace=k8s.io', 'images', 'list']);
  const rows = stdout.split('\n').map((line) => line.split(/\s+/));
  return rows.find(([name, , digest]) => name === `${repository}:${reference}` || digest === reference)?.slice(1) ?? [];
}

async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { pathname, searchParams } = new URL(request.url ?? '', 'http://registry');
  const [, path, kind, reference = ''] = /^\/v2\/(.+)\/(manifests|blobs)\/([^/]+)$/.exec(pathname) ?? [];
  // containerd tells a mirror in `ns` which registry it means.
  const [type = '', digest = ''] =
    kind === 'manifests'
      ? await findImage(`${searchParams.get('ns')}/${path}`, reference)
      : ['application/octet-stream', reference];
  const hash = /^sha256:([0-9a-f]{64})$/.exec(digest)?.[1];
  if (!hash) return void response.writeHead(404).end();
  const file = join(blobFolder, hash);
  const { size } = await stat(file);
  response.writeHead(200, { 'content-type': type, 'content-length': size, 'docker-content-digest': digest });
  if (request.method === 'HEAD') response.end();
  else await pipeline(createReadStream(file), response);
}

/** Lets the other nodes pull what the first node has, so that each unpacks only the images that it needs. */
export function serveImages(): void {
  createServer((request, response) =>
    answer(request, response).catch((error) => {
      console.error(`Could not serve ${request.url}: ${error}`);
      response.destroy();
    }),
  ).listen(registryPort, nodeIp);
}
