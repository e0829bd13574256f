import { PassThrough } from 'node:stream';
import { deserializeMessage, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { LIMITS } from '../../api/limits.ts';
import type { Host } from '../program.ts';
import { type Fail, type Link, TOO_LARGE } from './link.ts';

const COMPLAINT_CHARS = 500;

/** Gives a function that takes a stream's pieces. Of a line that is too long it keeps nothing. */
function lineReader(take: (line: string) => void, onTooLong: () => void): (data: Buffer) => void {
  let pieces: Buffer[] = [];
  let bytes = 0;
  function add(piece: Buffer): void {
    const hadRoom = bytes <= LIMITS.mcpMessageBytes;
    bytes += piece.length;
    if (bytes <= LIMITS.mcpMessageBytes) return void pieces.push(piece);
    pieces = [];
    if (hadRoom) onTooLong();
  }
  return (data) => {
    let from = 0;
    for (let end = data.indexOf('\n'); end >= 0; from = end + 1, end = data.indexOf('\n', from)) {
      add(data.subarray(from, end));
      const line = Buffer.concat(pieces).toString();
      [pieces, bytes] = [[], 0];
      if (line.trim()) take(line);
    }
    add(data.subarray(from));
  };
}

function messageIn(line: string) {
  try {
    return deserializeMessage(line);
  } catch {
    return undefined;
  }
}

/**
 * Starts a server's program. The library's own transport would start it outside the runner's supervision, drop what
 * is no message unseen, and close for good after one that is too long.
 */
export function stdioLink(argv: string[], cwd: string | undefined, host: Host, fail: Fail): Link {
  const [input, stop] = [new PassThrough(), new AbortController()];
  const printed = { stdout: '', stderr: '' };
  function log(stream: keyof typeof printed, data: Buffer | string): void {
    host.log(stream, data);
    printed[stream] = (printed[stream] + data).slice(-COMPLAINT_CHARS);
  }
  const transport: Transport = {
    start: async () => {},
    send: async (message) => void input.write(serializeMessage(message)),
    close: async () => transport.onclose?.(),
  };
  function take(line: string): void {
    const message = messageIn(line);
    if (message) transport.onmessage?.(message);
    else log('stdout', `${line}\n`);
  }
  const exited = host.run({
    run: { argv },
    cwd,
    input,
    stdout: lineReader(take, () => fail(TOO_LARGE)),
    stderr: (data) => log('stderr', data),
    signal: stop.signal,
  });
  return {
    open: () => transport,
    exited,
    complaint() {
      const [junk, said] = [printed.stdout.trim(), printed.stderr.trim()];
      return `${junk && ` Its stdout had lines that are no MCP messages: ${junk}`}${said && ` It said: ${said}`}`;
    },
    async close() {
      input.end();
      stop.abort();
      await exited.catch(() => {});
    },
  };
}
