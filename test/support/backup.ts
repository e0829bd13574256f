/** Copies every document of a database, as mongodump would. */
export async function backUp(db) {
  const collections = await db.collections();
  return new Map(await Promise.all(collections.map(async (it) => [it.collectionName, await it.find().toArray()])));
}

/** Puts a copy back, of all collections or of some. They come back without their indexes. */
export async function restore(db, backup, only = undefined) {
  const present = (await db.collections()).map((it) => it.collectionName);
  for (const name of only ?? new Set([...present, ...backup.keys()])) {
    await db.collection(name).drop();
    if (backup.get(name)?.length) await db.collection(name).insertMany(backup.get(name));
  }
}
