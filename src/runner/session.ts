import type { Poll } from '../protocol/runner.ts';
import { logIn, type Send } from './channel.ts';
import { probe } from './probe.ts';

/** Gives what a request for a command has to show. */
export type Standing = () => Pick<Poll, 'pass' | 'probed'>;

/** Logs in, and probes the replica that answered. Doing so again finds a replica that is still there. */
export async function openSession(send: Send, id: string, thorough: boolean): Promise<Standing> {
  const { pass, target } = await logIn(send, id);
  const began = performance.now();
  const outcome = target ? await probe(target, thorough) : 'unknown';
  return () => ({ pass, probed: { outcome, thorough, ageMs: Math.ceil(performance.now() - began) } });
}
