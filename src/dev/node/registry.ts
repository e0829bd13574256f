import { execFile } from 'node:child_process';
import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { nodeIp, registryPort } from './addresses.ts';
import { blobFolder } from './folders.ts';
import { answerForAbsent, redirectIntoCluster } from './other-registries.ts';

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
  const registry = searchParams.get('ns') ?? '';
  if (await redirectIntoCluster(registry, pathname, response)) return;
  const [type = '', digest = ''] =
    kind === 'manifests' ? await findImage(`${registry}/${path}`, reference) : ['application/octet-stream', reference];
  const hash = /^sha256:([0-9a-f]{64})$/.exec(digest)?.[1];
  const file = hash && join(blobFolder, hash);
  if (!file || !existsSync(file)) return answerForAbsent(response);
  const { size } = await stat(file);
  response.writeHead(200, { 'content-type': type, 'content-length': size, 'docker-content-digest': digest });
  if (request.method === 'HEAD') response.end();
  else await pipeline(createReadStream(file), response);
}

/** Lets every node pull what the first node has. So each unpacks only what it needs, and `latest` is found too. */
export function serveImages(): void {
  createServer((request, response) =>
    answer(request, response).catch((error) => {
      console.error(`Could not serve ${request.url}: ${error}`);
      response.destroy();
    }),
  ).listen(registryPort, nodeIp);
}
