import { readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { type Db, MongoClient, MongoServerError } from 'mongodb';
import { BUNDLED } from './bundled.ts';

const REPLICA_SET = 'sluice';

/** mongod listens only once it has recovered its journal, which can take long after a crash. */
const PATIENCE_MS = 10 * 60_000;

const AUTHENTICATION_FAILED = 18;
const UNAUTHORIZED = 13;
const ALREADY_INITIALIZED = 23;

const hasCode = (error: unknown, code: number) => error instanceof MongoServerError && error.code === code;

async function withAdmin(uri: URL, work: (admin: Db) => Promise<unknown>): Promise<void> {
  const client = new MongoClient(uri.href, { directConnection: true, serverSelectionTimeoutMS: PATIENCE_MS });
  try {
    await work(client.db('admin'));
  } finally {
    await client.close();
  }
}

async function untilPrimary(admin: Db): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await admin.command({ hello: 1 })).isWritablePrimary) {
    if (performance.now() > deadline) throw new Error('MongoDB did not become the primary of its replica set.');
    await setTimeout(100);
  }
}

/** The member is named localhost, so that it still finds itself when its Pod has a new address. */
async function initiate(admin: Db, port: string): Promise<void> {
  try {
    await admin.command({ replSetInitiate: { _id: REPLICA_SET, members: [{ _id: 0, host: `localhost:${port}` }] } });
  } catch (error) {
    if (!hasCode(error, ALREADY_INITIALIZED)) throw error;
  }
}

const userOf = (uri: URL) => ({ name: decodeURIComponent(uri.username), pwd: decodeURIComponent(uri.password) });

async function createFirstUser(uri: URL): Promise<void> {
  const { name, pwd } = userOf(uri);
  await withAdmin(new URL(`mongodb://${uri.host}`), async (admin) => {
    await initiate(admin, uri.port || '27017');
    await untilPrimary(admin);
    await admin.command({ createUser: name, pwd, roles: ['root'] });
  });
}

/** Logs in as the members of a replica set do, so that a lost password never locks the data away. */
async function changePassword(uri: URL, keyFile: string): Promise<void> {
  const { name, pwd } = userOf(uri);
  const key = encodeURIComponent(await readFile(keyFile, 'utf8'));
  await withAdmin(new URL(`mongodb://__system:${key}@${uri.host}/?authSource=local`), async (admin) => {
    await untilPrimary(admin);
    await admin.command({ updateUser: name, pwd });
  });
}

/**
 * Makes a mongod on localhost a replica set of one, whose user has the URI's name and password.
 * It can be repeated, also after being cut short, and returns once that user can write.
 */
export async function bootstrapMongo(uri: string, keyFile: string = BUNDLED.keyFile): Promise<void> {
  const target = new URL(uri);
  try {
    return await withAdmin(target, untilPrimary);
  } catch (error) {
    if (!hasCode(error, AUTHENTICATION_FAILED)) throw error;
  }
  try {
    await createFirstUser(target);
  } catch (error) {
    if (!hasCode(error, UNAUTHORIZED)) throw error;
    await changePassword(target, keyFile);
  }
}
