import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { MongoClient } from 'mongodb';
import { expect, onTestFinished, vi } from 'vitest';
import { installMongod } from '../../src/dev/tools/install.ts';
import { openRecord } from '../../src/record/index.ts';
import { freePorts } from '../support/ports.ts';

const patiently = (work) => vi.waitFor(work, { timeout: 90_000, interval: 100 });

/** The tests hold the elections, so that a busy machine starts none and nobody waits for one. */
const SETTINGS = { electionTimeoutMillis: 3_600_000, heartbeatIntervalMillis: 500, catchUpTimeoutMillis: 2000 };

function memberOf(mongod: string, folder: string, port: number) {
  const [host, data] = [`127.0.0.1:${port}`, join(folder, String(port))];
  mkdirSync(data);
  const flags = [`--dbpath=${data}`, `--port=${port}`, `--keyFile=${folder}/key`, '--bind_ip=127.0.0.1'];
  const more = ['--replSet=main', '--nounixsocket', '--wiredTigerCacheSizeGB=0.25', '--oplogSize=64'];
  const start = () =>
    execa(mongod, [...flags, ...more, '--setParameter=enableTestCommands=1'], { stdio: 'ignore', reject: false });
  const client = new MongoClient(`mongodb://root:made-up@${host}/?directConnection=true&heartbeatFrequencyMS=500`);
  const command = (body) => client.db('admin').command(body);
  const isSecondary = () => patiently(async () => expect((await command({ hello: 1 })).secondary).toBe(true));
  let server = start();
  return {
    host,
    client,
    command,
    isSecondary,
    failPoint: (name, mode, data = {}) => command({ configureFailPoint: name, mode, data }),
    async kill() {
      server.kill('SIGKILL');
      await server;
    },
    async restart() {
      server = start();
      await isSecondary();
    },
  };
}

/** Three real members on loopback, with authentication, as a user of `mongodb.existingSecret` has them. */
export async function startReplicaSet() {
  const [mongod, folder] = [await installMongod(), mkdtempSync(join(tmpdir(), 'sluice-replica-set-'))];
  writeFileSync(join(folder, 'key'), randomBytes(24).toString('hex'), { mode: 0o600 });
  const members = (await freePorts(3)).map((port) => memberOf(mongod, folder, port));
  const set = {
    primary: members[0],
    secondaries: () => members.filter((member) => member !== set.primary),

    /** A candidate that is behind the other gets no vote from it, so they take turns. */
    async elect(...candidates) {
      let turn = 0;
      const member = await patiently(async () => {
        const candidate = candidates[turn++ % candidates.length];
        await candidate.command({ replSetStepUp: 1 });
        return candidate;
      });
      await patiently(async () => expect((await member.command({ hello: 1 })).isWritablePrimary).toBe(true));
      set.primary = member;
    },

    /** The database, emptied, as a user with only the right that the docs ask for. New collections would be slow. */
    async freshRecord() {
      const uri = `mongodb://sluice:made-up@${members.map(({ host }) => host)}/sluice?replicaSet=main`;
      const [record, client] = [openRecord(uri), new MongoClient(uri)];
      onTestFinished(() => Promise.all([record.close(), client.close()]));
      // On a busy machine, making the collections takes longer than one operation may.
      await patiently(record.ping);
      for (const collection of await client.db().collections()) await collection.deleteMany();
      return { uri, record, db: client.db() };
    },

    async stop() {
      await Promise.all(members.map(({ client }) => client.close()));
      await Promise.all(members.map(({ kill }) => kill()));
      rmSync(folder, { recursive: true, force: true });
    },
  };
  try {
    await using first = new MongoClient(`mongodb://${set.primary.host}/?directConnection=true`);
    const admin = first.db('admin');
    // Alone, the first member elects itself at once.
    const all = members.map(({ host }, _id) => ({ _id, host }));
    const config = { _id: 'main', settings: SETTINGS };
    await patiently(() => admin.command({ replSetInitiate: { ...config, members: all.slice(0, 1) } }));
    await patiently(async () => expect((await admin.command({ hello: 1 })).isWritablePrimary).toBe(true));
    await admin.command({ createUser: 'root', pwd: 'made-up', roles: ['root'] });
    await set.primary.client.db('sluice').command({ createUser: 'sluice', pwd: 'made-up', roles: ['readWrite'] });
    await set.primary.command({ replSetReconfig: { ...config, version: 2, members: all }, force: true });
    await Promise.all(set.secondaries().map((member) => member.isSecondary()));
  } catch (error) {
    await set.stop();
    throw error;
  }
  return set;
}
