import { installation } from './api/installation.ts';
import { createLogger } from './controller/log.ts';
import { startOperator } from './operator.ts';
import { bootstrapMongo } from './record/bootstrap.ts';
import { listenForProbes } from './server/probe.ts';

/** Less than the Pod's grace period, so that the exit is our own. */
const SHUTDOWN_MS = 20_000;

function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set.`);
  return value;
}

async function serve(): Promise<void> {
  const settings = {
    installation: installation.parse(JSON.parse(variable('SLUICE_CONFIG'))),
    mongodbUri: variable('MONGODB_URI'),
    podName: variable('POD_NAME'),
    podIp: variable('POD_IP'),
  };
  log.level = settings.installation.logLevel;
  const signalled = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  await listenForProbes();
  const stop = await startOperator(settings, log);
  log.info('Serving');
  await signalled;
  log.info('Shutting down');
  setTimeout(() => process.exit(1), SHUTDOWN_MS);
  await stop();
  log.info('Stopped');
}

const log = createLogger('info');
const main = process.argv[2] === 'bootstrap-mongodb' ? () => bootstrapMongo(variable('MONGODB_URI')) : serve;
try {
  await main();
} catch (error) {
  log.error('The operator cannot go on', { error });
  process.exitCode = 1;
}
process.stdout.write('', () => process.exit());
