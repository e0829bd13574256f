import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { execa } from 'execa';
import { vi } from 'vitest';
import { installSeaweedFs } from '../../src/dev/tools/seaweedfs.ts';
import { freePorts } from './ports.ts';

export const S3_KEYS = { accessKeyId: 'made-up', secretAccessKey: 'made-up-s3-secret' };

/** A real S3 store on loopback, with one bucket. `admin` is for what only its administrator would do. */
export async function startSeaweedFs() {
  // So that no client ever asks this machine's surroundings for credentials.
  process.env.AWS_EC2_METADATA_DISABLED = 'true';
  const [program, folder] = await Promise.all([installSeaweedFs(), mkdtemp(join(tmpdir(), 'sluice-s3-'))]);
  const credentials = [{ accessKey: S3_KEYS.accessKeyId, secretKey: S3_KEYS.secretAccessKey }];
  const identities = [{ name: 'sluice', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
  await writeFile(join(folder, 's3.json'), JSON.stringify({ identities }));
  const ports = await freePorts(8);
  const flags = [
    ...['s3', 'master', 'volume', 'filer'].flatMap((part, at) => [
      `-${part}.port=${ports[at]}`,
      `-${part}.port.grpc=${ports[at + 4]}`,
    ]),
    ...['-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-master.telemetry=false', '-master.peers=none', '-s3.port.iceberg=0'],
    ...['-dir=.', '-s3', '-s3.config=s3.json', '-s3.localSocket=s3.sock', '-filer.localSocket=filer.sock'],
    ...['-volume.max=100', '-volume.minFreeSpace=0', '-master.volumeSizeLimitMB=1024'],
  ];
  const options = { cwd: folder, env: { HOME: folder }, extendEnv: false, stdio: 'ignore', reject: false };
  const server = execa(program, ['server', ...flags], options);
  const [endpoint, bucket] = [`http://127.0.0.1:${ports[0]}`, 'sluice'];
  const admin = new S3Client({ endpoint, region: 'us-east-1', forcePathStyle: true, credentials: { ...S3_KEYS } });
  const patiently = (command) => vi.waitFor(() => admin.send(command()), { timeout: 120_000, interval: 200 });
  async function stop() {
    admin.destroy();
    server.kill('SIGKILL');
    await server;
    await rm(folder, { recursive: true, force: true });
  }
  try {
    await patiently(() => new CreateBucketCommand({ Bucket: bucket }));
    await patiently(() => new PutObjectCommand({ Bucket: bucket, Key: 'ready', Body: Buffer.alloc(65_536) }));
  } catch (error) {
    await stop();
    throw error;
  }
  return { endpoint, port: ports[0], bucket, admin, stop };
}
