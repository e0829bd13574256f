/** Copies a namespace's documents, as mongodump would those of all. */
export async function backUp(db, namespace) {
  const filter = { $or: [{ namespace }, { _id: namespace }] };
  const copy = async (collection) => [collection.collectionName, await collection.find(filter).toArray()];
  return { filter, collections: new Map(await Promise.all((await db.collections()).map(copy))) };
}

/** Puts a copy back in place of what is there, at one instant: all of its collections, or only some. */
export function restore(db, { filter, collections }, names = [...collections.keys()]) {
  return db.client.withSession((session) =>
    session.withTransaction(async () => {
      for (const name of names) {
        const documents = collections.get(name) ?? [];
        await db.collection(name).deleteMany(filter, { session });
        if (documents.length > 0) await db.collection(name).insertMany(documents, { session });
      }
    }),
  );
}
