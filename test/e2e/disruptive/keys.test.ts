import { once } from 'node:events';
import { connect } from 'node:tls';
import { expect, test } from 'vitest';
import { DEFAULT_NAMESPACE, OPERATOR, webhookConfigurationName } from '../../../src/api/names.ts';
import { issueServing } from '../../../src/identity/certificates.ts';
import { TICKET_MARK } from '../../../src/protocol/records.ts';
import { eventually, getJson, kubectl } from '../support/cluster.ts';
import { forward } from '../support/forward.ts';

const DAY = 24 * 3600 * 1000;
const servername = `${OPERATOR.service}.${DEFAULT_NAMESPACE}.svc`;
const inSystem = (args, options = {}) => kubectl(['-n', DEFAULT_NAMESPACE, ...args], options);
const storedKeys = async () => (await getJson(DEFAULT_NAMESPACE, 'secret', OPERATOR.keys)).data;

async function replicas() {
  const selector = Object.entries(OPERATOR.podLabels).map((label) => label.join('='));
  const { items } = await getJson(DEFAULT_NAMESPACE, 'pods', '-l', selector.join());
  return items
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .map(({ metadata, status }) => ({ name: metadata.name, restarts: status.containerStatuses[0].restartCount }));
}

async function servedBy(pod, port, ca) {
  using tunnel = await forward(`pod/${pod}`, port);
  const socket = connect({ host: '127.0.0.1', port: tunnel.port, ca, servername });
  await once(socket, 'secureConnect');
  const cert = socket.getPeerX509Certificate().toString();
  socket.destroy();
  return cert;
}

function admitWorkflow() {
  const spec = { steps: [{ name: 'a', script: 'true' }] };
  const input = JSON.stringify({ apiVersion: 'sluice.dev/v1', kind: 'Workflow', metadata: { name: 'probe' }, spec });
  return kubectl(['create', '-n', 'default', '--dry-run=server', '-f', '-'], { input });
}

test('a certificate that is due is renewed on every replica, with no restart and no refusal', async () => {
  await inSystem(['rollout', 'status', `deployment/${OPERATOR.service}`, '--timeout=120s']);
  const [before, pods] = [await storedKeys(), await replicas()];
  const authority = { cert: atob(before['ca.crt']), key: atob(before['ca.key']) };
  const names = [
    servername,
    `${servername}.cluster.local`,
    `${OPERATOR.service}.${DEFAULT_NAMESPACE}`,
    OPERATOR.service,
  ];
  const due = await issueServing(authority, names, Date.now() - 70 * DAY);
  const patch = { stringData: { 'tls.crt': due.cert, 'tls.key': due.key } };
  await inSystem(['patch', 'secret', OPERATOR.keys, '--patch', JSON.stringify(patch)]);

  const refusals = [];
  await eventually(async () => {
    await admitWorkflow().catch((error) => refusals.push(error.stderr));
    const current = atob((await storedKeys())['tls.crt']);
    expect([due.cert, atob(before['tls.crt'])]).not.toContain(current);
    for (const { name } of pods) {
      expect(await servedBy(name, OPERATOR.ports.admission, authority.cert)).toBe(current);
      expect(await servedBy(name, OPERATOR.ports.api, authority.cert)).toBe(current);
    }
  });
  await admitWorkflow();
  expect(refusals).toEqual([]);
  expect(await replicas()).toEqual(pods);
});

test('the keys, the ticket Secret, the caBundle and the paths come back after they are wiped', async () => {
  const before = await storedKeys();
  const configuration = `mutatingwebhookconfiguration/${webhookConfigurationName(DEFAULT_NAMESPACE)}`;
  await inSystem(['delete', 'secret', OPERATOR.keys, OPERATOR.ticketSecret, '--wait=false']);
  const wipe = [0, 1, 2].flatMap((index) =>
    ['caBundle', 'service/path'].map((field) => ({ op: 'remove', path: `/webhooks/${index}/clientConfig/${field}` })),
  );
  await kubectl(['patch', configuration, '--type=json', '--patch', JSON.stringify(wipe)]);

  expect(await eventually(storedKeys)).toEqual(before);
  await eventually(admitWorkflow);
  const askForTicket = () => inSystem(['delete', 'secret', OPERATOR.ticketSecret, '--dry-run=server']);
  await eventually(() => expect(askForTicket()).rejects.toThrow(TICKET_MARK));
});
