import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { bootstrapMongo } from '../../src/record/bootstrap.ts';
import { bundledUri } from '../../src/record/bundled.ts';
import { startMongod } from './mongod.ts';

test('a new password of any characters replaces a lost one, and the data stays', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-key-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const keyFile = join(folder, 'key');
  writeFileSync(keyFile, 'madeupkey', { mode: 0o600 });
  const { uri, port, stop } = await startMongod(undefined, [`--keyFile=${keyFile}`]);
  onTestFinished(stop);
  async function withNotes(address, work) {
    await using client = new MongoClient(address);
    return await work(client.db('sluice').collection('notes'));
  }
  await withNotes(uri, (notes) => notes.insertOne({ _id: 'kept' }));

  const next = bundledUri('p@ss:/%41 $(é)?#', '127.0.0.1', port);
  await bootstrapMongo(next, keyFile);
  expect(await withNotes(next, (notes) => notes.findOne())).toEqual({ _id: 'kept' });
  await expect(withNotes(uri, (notes) => notes.findOne())).rejects.toThrow('Authentication failed');
});
