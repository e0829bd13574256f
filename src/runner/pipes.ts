import { execFile } from 'node:child_process';
import { constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Stream } from '../protocol/runner.ts';

export interface Pipe {
  reader: Socket;
  /** The descriptor for the command. */
  writer: number;
}

export type Pipes = Record<Stream, Pipe>;

function open(path: string): Pipe {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  return { writer: openSync(path, constants.O_WRONLY), reader: new Socket({ fd, readable: true, writable: false }) };
}

export type Fifos = [stdout: string, stderr: string];

/** Node gives a child sockets, on which `> /dev/stderr` fails, and cannot make real pipes itself. */
export const fifosOf = (folder: string, suffix = ''): Fifos => [
  `${folder}/stdout${suffix}`,
  `${folder}/stderr${suffix}`,
];

export const openPipes = ([stdout, stderr]: Fifos): Pipes => ({ stdout: open(stdout), stderr: open(stderr) });

/** Without mkfifo, a program has to do with the sockets. */
export async function makePipes(fifos: Fifos): Promise<Pipes | undefined> {
  const failure = await new Promise((resolve) => execFile('mkfifo', fifos, resolve));
  return failure ? undefined : openPipes(fifos);
}
