import { describe, expect, test } from 'vitest';
import { DEFAULT_NAMESPACE, OPERATOR } from '../../src/api/names.ts';
import { NOT_CLOSED } from '../../src/protocol/network.ts';
import { ACCOUNT_FOLDER } from '../../src/protocol/services.ts';
import { apply, eventually, freshNamespace, getJson } from './support/cluster.ts';
import { operatorPods } from './support/operator.ts';
import { reachScript, setEnforcement } from './support/policies.ts';
import { loadPostgres } from './support/postgres.ts';
import { startRun, stepOf } from './support/runs.ts';

/** Prints `["operator"]` in a closed Pod. */
async function reachAndImage() {
  const [[{ spec, status }], service] = await Promise.all([
    operatorPods(),
    getJson(DEFAULT_NAMESPACE, 'service', OPERATOR.service),
  ]);
  const targets = {
    operator: `tcp://${service.spec.clusterIP}:${OPERATOR.ports.api}`,
    metrics: `tcp://${status.podIP}:${OPERATOR.ports.health}`,
    node: `tcp://${status.hostIP}:53`,
  };
  return { reach: reachScript(targets, ['operator']), image: spec.containers[0].image };
}

describe.concurrent('beside a step', () => {
  test('PostgreSQL is ready on localhost at the first command, and goes with the step', async () => {
    const [namespace, image] = await Promise.all([freshNamespace(), loadPostgres()]);
    const db = { name: 'db', image: '{{ args.image }}', env: { POSTGRES_PASSWORD: 'test' }, ready: { port: 5432 } };
    // PostgreSQL opens its port a moment before it takes queries.
    const queries = {
      name: 'queries',
      image,
      command: ['bash', '-c', 'trap exit TERM; sleep 600 & wait'],
      ready: { command: ['pg_isready', '-h', 'localhost', '-U', 'postgres'] },
    };
    const script = `psql -h localhost -U postgres -Atqc 'create table t as select 6 * 7 as n' -c 'select n from t'`;
    const workflow = {
      arguments: [{ name: 'image' }],
      steps: [{ name: 'test', image, env: { PGPASSWORD: 'test' }, services: [db, queries], script }],
    };
    const run = await startRun(namespace, 'database', workflow, { image });
    await run.succeeds();
    expect((await run.logs('test')).stdout).toBe('42\n');
    await run.leavesNoPods();
  });

  test('a service waits for a late NetworkPolicy, and one that never gets ready fails the step with its log', async () => {
    const [namespace, { reach, image }] = await Promise.all([freshNamespace(), reachAndImage()]);
    await setEnforcement(namespace, false);
    const service = {
      name: 'brief',
      image,
      command: ['sh', '-c', `${reach}; ls /opt/sluice/proof`],
      ready: { port: 1234 },
    };
    const run = await startRun(namespace, 'unready', { steps: [{ name: 'a', services: [service], script: 'true' }] });
    await eventually(async () => expect(await run.events('AttemptWaiting')).toMatchObject([{ reason: NOT_CLOSED }]));
    await setEnforcement(namespace, true);
    expect(stepOf(await run.finished(), 'a')).toMatchObject({ reason: 'ServiceFailed' });
    const [{ result }] = await run.events('AttemptEnded');
    expect(result.message).toMatch(/^The service "brief" ended with code 2.*\n\["operator"\]\nls: .*No such file/);
    expect(await run.events('AttemptStarted')).toEqual([]);
  });

  test("a ServiceAccount opens the API server, with that account's rights, and nothing else", async () => {
    const [namespace, { reach }] = await Promise.all([freshNamespace(), reachAndImage()]);
    await apply(namespace, { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'deployer' } });
    const script = `cd ${ACCOUNT_FOLDER}; cat token; echo; cat namespace; echo
      wget -qO- --ca-certificate=ca.crt --header="Authorization: Bearer $(cat token)" --header='Content-Type: application/json' \\
        --post-data='{}' https://kubernetes.default.svc/apis/authentication.k8s.io/v1/selfsubjectreviews | grep -o 'system:serviceaccount:[a-z0-9:-]*'
      ${reach}`;
    const start = (name, serviceAccount) => startRun(namespace, name, { steps: [{ name, serviceAccount, script }] });
    const [run, lost] = await Promise.all([start('deploy', 'deployer'), start('lost', 'nobody')]);
    await run.succeeds();
    const lines = ['***', namespace, `system:serviceaccount:${namespace}:deployer`, '["operator"]', ''];
    expect((await run.logs('deploy')).stdout).toBe(lines.join('\n'));
    const message = expect.stringContaining('"nobody" not found');
    expect(stepOf(await lost.finished(), 'lost')).toMatchObject({ reason: 'StartFailed', message });
  });
});
