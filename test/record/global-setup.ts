import { startMongod } from './mongod.ts';

export default async function setup(project) {
  const { uri, stop } = await startMongod();
  project.provide('mongoUri', uri);
  return stop;
}
