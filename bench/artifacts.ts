import type { V1Pod } from '@kubernetes/client-node';
import { PODS } from '../src/controller/kinds.ts';
import { retry } from '../src/dev/retry.ts';
import { median, type Row, range, secs } from './figures.ts';
import { footprint, freshOperator } from './operator.ts';
import type { Stage } from './stage.ts';

const MIB = Number(process.env.BENCH_ARTIFACT_MIB ?? 1024);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
/** The most that the operator's peak may differ by between the two sizes. */
const SLACK_MIB = 32;

/** Other content each time, so that the store cannot share it. Repeating a random block is quicker than making it all. */
const fill = (mib: number) =>
  `mkdir /tmp/data; head -c 1048583 /dev/urandom >/tmp/block
  for i in $(seq ${mib}); do cat /tmp/block; done >/tmp/data/big; truncate -s ${mib}M /tmp/data/big`;
const arrived = (mib: number) => `test "$(stat -c %s /tmp/data/big)" = ${mib * 2 ** 20}`;

/** From the end of one command to the start of the next, by their own clocks. */
async function throughSluice(stage: Stage, mib: number): Promise<number> {
  const stamp = 'echo "[$(date +%s%3N)]" >"$SLUICE_OUTPUT"';
  const place = { path: '/tmp/data' };
  const steps = [
    { name: 'from', script: `${fill(mib)}\n${stamp}`, artifacts: [{ name: 'data', ...place }], next: ['to'] },
    { name: 'to', script: `${stamp}\n${arrived(mib)}`, inputs: [{ step: 'from', artifact: 'data', ...place }] },
  ];
  const outputs = { ms: '{{ steps.to.output[0] - steps.from.output[0] }}' };
  return Number((await stage.run({ workflow: { steps, outputs } })).outputs?.ms);
}

/** GNU tar over a plain connection between two gVisor Pods of the steps' image, from the first byte to the last. */
async function throughTar(stage: Stage, image: string, name: string): Promise<number> {
  const { client, namespace } = stage;
  async function start<T>(role: string, script: string, ready: (pod: V1Pod) => T | undefined): Promise<T> {
    const metadata = { namespace, name: `${name}-${role}` };
    const volumeMounts = [{ name: 'tmp', mountPath: '/tmp' }];
    const containers = [{ name: 'work', image, command: ['bash', '-ec', script], volumeMounts }];
    const volumes = [{ name: 'tmp', emptyDir: {} }];
    await client.create(PODS, {
      metadata,
      spec: { runtimeClassName: 'gvisor', restartPolicy: 'Never', containers, volumes },
    });
    return retry(async () => {
      const found = ready((await client.get<V1Pod>(PODS, metadata)) ?? {});
      if (found === undefined) throw new Error(`Gave up on the Pod ${metadata.name}.`);
      return found;
    }, 600_000);
  }
  // The connection is tar's own stdout and stdin, so that no other program copies the bytes.
  const send = `${fill(MIB)}\nexec nc -l -p 9000 -e /usr/bin/tar -c -b 2048 -C /tmp/data .`;
  const address = await start('from', send, ({ status }) => status?.podIP);
  const receive = `mkdir /tmp/data; until exec 3</dev/tcp/${address}/9000; do sleep 0.2; done 2>/dev/null
    began=$(date +%s%3N); tar -x -B -b 2048 -C /tmp/data <&3; ms=$(($(date +%s%3N) - began))
    ${arrived(MIB)}; echo $ms >/dev/termination-log`;
  const end = await start('to', receive, ({ status }) => status?.containerStatuses?.[0]?.state?.terminated);
  if (end.exitCode !== 0 || !end.message) throw new Error(`The baseline ended with exit code ${end.exitCode}.`);
  return Number(end.message);
}

export async function artifacts(stage: Stage): Promise<Row[]> {
  await freshOperator(stage);
  const { items } = await stage.client.list<V1Pod>(PODS, { labelSelector: 'app.kubernetes.io/component=operator' });
  const image = items[0]?.spec?.containers[0]?.image ?? '';
  await throughSluice(stage, MIB / 4);
  const small = await footprint(stage);
  const times = { tar: [] as number[], sluice: [] as number[] };
  for (const round of range(ROUNDS)) {
    await stage.quiet();
    times.tar.push(await throughTar(stage, image, `tar-${round}`));
    await stage.quiet();
    times.sluice.push(await throughSluice(stage, MIB));
  }
  const large = await footprint(stage);
  const [tar, sluice] = [median(times.tar), median(times.sluice)];
  return [
    {
      work: `An artifact of ${MIB} MiB, from one step to the next`,
      measured: `${(sluice / tar).toFixed(2)} × tar between two Pods (${secs(sluice)} against ${secs(tar)})`,
      target: 'at most 2.5 ×',
      isMet: sluice / tar <= 2.5,
    },
    {
      work: "The operator's peak memory meanwhile",
      measured: `${large.peakMib.toFixed(0)} MiB, against ${small.peakMib.toFixed(0)} MiB for ${MIB / 4} MiB`,
      target: `at most ${SLACK_MIB} MiB more`,
      isMet: large.peakMib <= small.peakMib + SLACK_MIB,
    },
  ];
}
