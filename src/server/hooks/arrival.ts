// Turns a request whose sender is proved into an event.
import { randomUUID } from 'node:crypto';
import type { Provider } from '../../api/trigger.ts';
import { forkOf, valueAt } from '../../evaluation/forks.ts';
import type { Arrival } from '../../protocol/deliveries.ts';
import { HttpError } from '../errors.ts';
import { formPayload, type HookRequest, headerOf, isForm } from './signatures.ts';

interface Sender {
  /** The headers that may have the delivery's id. The first that is there counts. */
  id: string[];
  /** The header with the event's type. A sender without one is no forge, and has a `type` in its body. */
  type?: string;
  /** The fields that may name who caused the event. */
  actor: string[];
}

const SENDERS: Record<Provider, Sender> = {
  github: { id: ['x-github-delivery'], type: 'x-github-event', actor: ['sender.login'] },
  gitea: { id: ['x-gitea-delivery'], type: 'x-gitea-event', actor: ['sender.login', 'sender.username'] },
  gitlab: {
    id: ['webhook-id', 'idempotency-key', 'x-gitlab-event-uuid'],
    type: 'x-gitlab-event',
    actor: ['user_username', 'user.username'],
  },
  standard: { id: ['webhook-id'], actor: [] },
  bearer: { id: ['idempotency-key'], actor: [] },
};

const PING = { result: 'Skipped', reason: 'Ping', message: 'The sender only tested the webhook.' } as const;

/** Whoever may read Runs reads their events, and could send one again if they had its signature. */
const CREDENTIAL = /authorization|cookie|signature|token|secret|password|jwt|api-?key/;

function textOf({ body }: HookRequest): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(body);
  } catch {
    throw new HttpError(400, 'The body is not UTF-8 text. Send it without compression.');
  }
}

/** The body as JSON text. JSON stays as it came, so that its numbers keep their digits. */
function jsonOf(request: HookRequest, isForge: boolean): string {
  const text = textOf(request);
  if (isForge) return (isForm(request) && formPayload(request)) || text;
  if (text.trim() === '') return '{}';
  // `curl --data` calls everything a form, and `fetch` calls it plain text.
  if (/json/i.test(headerOf(request, 'content-type')) || /^\s*\{/.test(text)) return text;
  return JSON.stringify(isForm(request) ? Object.fromEntries(new URLSearchParams(text)) : text);
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new HttpError(400, `The body is not JSON: ${(error as Error).message}`);
  }
}

const firstText = (values: unknown[]) => values.find((it): it is string => typeof it === 'string' && it !== '');

/** Throws an HttpError if the body cannot be read. */
export function arrivalOf(provider: Provider, request: HookRequest, secret: string): Arrival {
  const sender = SENDERS[provider];
  const json = jsonOf(request, sender.type !== undefined);
  const body = parsed(json);
  const id = firstText(sender.id.map((name) => headerOf(request, name))) ?? randomUUID();
  const type = firstText([sender.type ? headerOf(request, sender.type) : valueAt(body, 'type')]) ?? 'request';
  const actor = firstText(sender.actor.map((path) => valueAt(body, path)));
  const headers = Object.fromEntries(
    Object.entries(request.headers).filter(
      ([name, value]) => !CREDENTIAL.test(name) && !String(value).includes(secret),
    ),
  );
  const eventJson = `${JSON.stringify({ type, id, actor: actor ?? '', headers }).slice(0, -1)},"body":${json}}`;
  const isPing = provider === 'github' && type === 'ping';
  return { id, type, actor, eventJson, fork: forkOf(provider, body), ...(isPing && { outcome: PING }) };
}
