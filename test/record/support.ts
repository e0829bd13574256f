import { randomBytes } from 'node:crypto';
import { MongoClient } from 'mongodb';
import { inject, onTestFinished } from 'vitest';
import { openRecord } from '../../src/record/index.ts';

/** An empty database for one test: as Sluice opens it, and as `db` for what only an administrator would do. */
export function freshRecord() {
  const uri = new URL(inject('mongoUri'));
  uri.pathname = `/test-${randomBytes(6).toString('hex')}`;
  const [record, client] = [openRecord(uri.href), new MongoClient(uri.href)];
  onTestFinished(() => Promise.all([record.close(), client.close()]));
  return { uri: uri.href, record, db: client.db() };
}
