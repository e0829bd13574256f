import { connect } from 'node:net';
import { type Awaited, SERVICES_ENV } from '../protocol/services.ts';

const ANSWER_MS = 1000;

let silent: number[] | undefined;

function answersAt(host: string, port: number): Promise<boolean> {
  const socket = connect({ host, port, timeout: ANSWER_MS });
  return new Promise<boolean>((resolve) => {
    socket.on('connect', () => resolve(true));
    for (const event of ['error', 'timeout']) socket.on(event, () => resolve(false));
  }).finally(() => socket.destroy());
}

/** The services' ports that have not taken a connection yet. The kubelet could not probe one that listens on loopback only. */
export async function silentPorts(): Promise<number[]> {
  silent ??= (JSON.parse(process.env[SERVICES_ENV] ?? '[]') as Awaited[]).flatMap(({ port }) => port ?? []);
  const unless = async (port: number) =>
    (await answersAt('127.0.0.1', port)) || (await answersAt('::1', port)) ? [] : [port];
  silent = (await Promise.all(silent.map(unless))).flat();
  return silent;
}
