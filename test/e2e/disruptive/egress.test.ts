import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { outside } from '../../../src/dev/egress/rules.ts';
import { freshNamespace, kubectl } from '../support/cluster.ts';
import { operatorIsUp, system } from '../support/operator.ts';
import { startEchoServer } from '../support/policies.ts';
import { sluice, startRun } from '../support/runs.ts';

/** On the host's loopback. It remembers the paths that were asked for. */
async function webServer() {
  const paths = [];
  const server = createServer(({ url }, response) => response.end(`${paths.push(url) && 'reached'}\n`));
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: server.address().port, paths };
}

/** On the host's loopback. To it, every name is the host's. */
async function nameServer() {
  const questions = [];
  const socket = createSocket('udp4', (query, { port, address }) => {
    const question = query.subarray(12, query.indexOf(0, 12) + 5);
    questions.push(question.toString('latin1'));
    const answers =
      question.at(-3) === 1 ? [[192, 12, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, ...outside.host.split('.').map(Number)]] : [];
    const header = [query[0], query[1], 0x81, 0x80, 0, 1, 0, answers.length, 0, 0, 0, 0];
    socket.send(Buffer.from([...header, ...question, ...answers.flat()]), port, address);
  });
  onTestFinished(() => void socket.close());
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { port: socket.address().port, questions };
}

const get = (url) => `wget -qO- --tries=1 --timeout=10 http://${url} || echo refused`;
const fromOperator = async (url) => (await system(['exec', 'deployment/sluice', '--', 'sh', '-c', get(url)])).stdout;
const devUp = (...flags) => sluice('default', ['dev', 'up', '--bare', ...flags]);

test('--internet lets out the operator and open steps, and no other Pod, until the next `dev up` without it', async () => {
  await operatorIsUp();
  const [namespace, named, other, dns] = await Promise.all([freshNamespace(), webServer(), webServer(), nameServer()]);
  onTestFinished(async () => void (await devUp()));
  await devUp('--internet', `--host-port=${named.port}`, `--nameserver=${outside.host}:${dns.port}`);

  const tries = (who) =>
    [
      `${who}.example:${named.port}/${who}`,
      `${outside.host}:${named.port}/${who}`,
      `${outside.host}:${other.port}/${who}`,
    ]
      .map(get)
      .join('\n');
  const run = await startRun(namespace, 'out', { steps: [{ name: 'open', network: 'open', script: tries('open') }] });
  // A closed step is held back by its NetworkPolicy already, so a Pod without one shows more.
  await Promise.all([run.succeeds(), startEchoServer(namespace)]);
  const shut = await kubectl(['exec', '-n', namespace, 'echo', '--', 'sh', '-c', tries('shut')]);
  expect((await run.logs('open')).stdout).toBe('reached\nreached\nrefused\n');
  expect(shut.stdout).toBe('refused\nrefused\nrefused');
  expect(dns.questions.join()).not.toContain('shut');
  expect(await fromOperator(`provider.example:${named.port}/operator`)).toBe('reached');
  expect(await fromOperator('models.models:8080/control/requests')).toBe('[]');

  await devUp();
  expect(await fromOperator(`${outside.host}:${named.port}/later`)).toBe('refused');
  expect([named.paths, other.paths]).toEqual([['/open', '/open', '/operator'], []]);
});
