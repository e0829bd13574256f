import { once } from 'node:events';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { Dispatcher } from 'undici';
import type { Provider } from '../../api/catalogue.ts';
import { HttpError } from '../errors.ts';
import type { Answer } from '../transcripts/answer.ts';
import { headersOf, urlOf } from './address.ts';
import type { Dialect, Metered } from './dialect.ts';
import { errorInBody, type Fault, faultOf } from './faults.ts';
import { parseObject } from './json.ts';
import { Meter, NO_TOKENS } from './meter.ts';
import { direct } from './providers.ts';
import { type Prepared, pick } from './request.ts';

const ANSWER_HEADERS = [
  'content-type',
  'retry-after',
  'retry-after-ms',
  'x-should-retry',
  'request-id',
  'x-request-id',
];

/** A shorter key is a word that a local server ignores, such as "ollama", and a model may well write that word. */
const REAL_KEY_CHARS = 16;
/** An error holds nothing of the model's, so there a shorter one is hidden too. */
const KEY_CHARS_IN_ERRORS = 6;

export interface Exchange {
  provider: Provider;
  /** Default: straight to the provider. */
  dispatcher?: Dispatcher;
  dialect: Dialect;
  key: string | undefined;
  request: Prepared;
  query: string;
  headers: IncomingHttpHeaders;
  response: ServerResponse;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
  /** Is shown all that the provider answers. */
  answer?: Answer;
  /** Called when a stream begins to pass. */
  onAnswering?(): void;
}

/** What to charge, and the end of the answer, which waits until that is stored: more text, or a failure. */
export interface Outcome {
  status: number;
  tokens: Metered;
  rest: string | HttpError;
  fault?: Fault;
  isCut: boolean;
}

type Ending = Pick<Outcome, 'rest' | 'fault'>;

const asText = ({ event, data }: EventSourceMessage) =>
  `${event ? `event: ${event}\n` : ''}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`;

export const hideKey = (text: string, key = '', leastChars = REAL_KEY_CHARS) =>
  key.length < leastChars ? text : text.replaceAll(key, '[key]');

/** undici has a proxy's status only in its message. */
function causeOf({ code, name, message }: NodeJS.ErrnoException): string {
  const status = /^Proxy \D*(\d{3})/.exec(message)?.[1];
  return status ? `the proxy answered ${status}` : (code ?? name);
}

function begin({ response, key }: Exchange, { statusCode, headers }: Dispatcher.ResponseData): void {
  response.statusCode = statusCode;
  for (const [name, value] of Object.entries(pick(headers, ANSWER_HEADERS))) {
    response.setHeader(name, hideKey(String(value), key));
  }
}

/**
 * Passes events on as they come, and returns those that end the answer. The opening waits for the first content, so that
 * an error in its place can still become an HTTP error.
 */
async function stream(exchange: Exchange, answer: Dispatcher.ResponseData, meter: Meter): Promise<string> {
  const { response, key, signal } = exchange;
  let held = '';
  function open(): void {
    begin(exchange, answer);
    response.flushHeaders();
    exchange.onAnswering?.();
  }
  const parser = createParser({
    onComment: () => response.headersSent && response.write(':\n\n'),
    onEvent(event) {
      const data = parseObject(event.data);
      meter.readEvent(data, event.event);
      exchange.answer?.readEvent(data);
      held += hideKey(asText(event), key, meter.fault && KEY_CHARS_IN_ERRORS);
      if (!meter.hasContent || meter.isEnding || event.data === '[DONE]') return;
      if (!response.headersSent) open();
      response.write(held);
      held = '';
    },
  });
  const decoder = new TextDecoder();
  for await (const chunk of answer.body) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    if (meter.fault && meter.fault.kind !== 'refused') break;
    if (response.writableNeedDrain) await once(response, 'drain', { signal });
  }
  return held;
}

/** The gateway's own error for a fault, with a status on which a client does the right thing. */
function errorOf({ provider, key }: Exchange, { kind, status, message }: Fault): HttpError {
  const [who, said] = [`The provider "${provider.name}"`, hideKey(message, key, KEY_CHARS_IN_ERRORS)];
  if (kind === 'exhausted') return new HttpError(402, `${who} says that the credit or quota is used up: ${said}`);
  if (kind === 'oversized') return new HttpError(413, `${who} has a rate limit below this one request: ${said}`);
  if (kind === 'invalid') return new HttpError(400, `${who} cannot take this request: ${said}`);
  return new HttpError(status, `${who} sent an error in place of its answer: ${said}`);
}

/** Without TLS there is no tunnel, and so the proxy itself may answer. */
const isForwarded = ({ provider, dispatcher = direct }: Exchange) =>
  dispatcher !== direct && provider.baseUrl.startsWith('http:');

async function passError(exchange: Exchange, answer: Dispatcher.ResponseData): Promise<Ending> {
  const { statusCode, headers, body } = answer;
  const { provider, key } = exchange;
  if (statusCode === 401) {
    // Providers quote parts of a key that they refuse.
    await body.dump();
    const what = key ? 'refused the key in the catalogue' : 'has no key: it asks for one, so give it a keySecret';
    return { rest: new HttpError(401, `The provider "${provider.name}" ${what}.`) };
  }
  if (isForwarded(exchange) && !String(headers['content-type']).includes('json')) {
    // A proxy's error page may quote the request, with the proxy's credentials.
    await body.dump();
    const rest = new HttpError(statusCode, `The provider "${provider.name}" or the proxy answered ${statusCode}.`);
    return { rest, fault: faultOf(statusCode, {}, headers) };
  }
  // A server in trouble may not finish even its error.
  const text = hideKey(await body.text().catch(() => ''), key, KEY_CHARS_IN_ERRORS);
  const fault = faultOf(statusCode, errorInBody(text), headers);
  if (fault.kind !== 'busy' && fault.kind !== 'refused') return { rest: errorOf(exchange, fault), fault };
  begin(exchange, answer);
  return { rest: text, fault };
}

async function whole({ key, answer }: Exchange, { body }: Dispatcher.ResponseData, meter: Meter): Promise<string> {
  const text = await body.text();
  const data = parseObject(text);
  meter.readWhole(data);
  answer?.readWhole(data);
  return hideKey(text, key, meter.fault && KEY_CHARS_IN_ERRORS);
}

async function pass(exchange: Exchange, answer: Dispatcher.ResponseData, meter: Meter): Promise<Ending> {
  if (answer.statusCode >= 400) return passError(exchange, answer);
  const isStream = String(answer.headers['content-type']).startsWith('text/event-stream');
  const rest = await (isStream ? stream : whole)(exchange, answer, meter);
  const { fault } = meter;
  // Other errors stay as they are: a harness reads in them that it has to shorten its conversation, for one.
  if (fault && fault.kind !== 'refused') return { rest: errorOf(exchange, fault), fault };
  if (!exchange.response.headersSent) begin(exchange, answer);
  return { rest, fault };
}

/** Makes the call. However it ends, there is an outcome. */
export async function relay(exchange: Exchange): Promise<Outcome> {
  const { provider, dispatcher = direct, dialect, key, request, signal } = exchange;
  const meter = new Meter(dialect, request);
  const url = urlOf(provider, dialect, exchange.query);
  const content = { 'content-type': 'application/json', 'content-length': String(request.body.length) };
  const headers = { ...headersOf(provider, dialect, key, exchange.headers), ...content };
  let [status, wasSent] = [0, false];
  // Read only once there is a connection: a provider that cannot be reached charges nothing.
  async function* body() {
    wasSent = true;
    yield request.body;
  }

  const target = { origin: url.origin, path: url.pathname + url.search, method: 'POST' };
  const { rest, fault } = await dispatcher
    .request({ ...target, headers, body: Readable.from(body()), signal })
    .then((answer) => {
      status = answer.statusCode;
      return pass(exchange, answer, meter);
    })
    .catch((error: NodeJS.ErrnoException): Ending => {
      const what = wasSent ? 'broke off its answer' : 'cannot be reached';
      const way = dispatcher === direct ? '' : ' through the proxy';
      const code = causeOf(error);
      const rest = new HttpError(502, `The provider "${provider.name}" ${what}${way} (${code}).`);
      if (wasSent || signal.aborted) return { rest };
      return { rest, fault: { kind: 'unreachable', status: 0, code, message: rest.message } };
    });
  const tokens = wasSent && status < 300 ? meter.tokens : NO_TOKENS;
  return { status: fault?.status ?? status, tokens, rest, fault, isCut: meter.isCut };
}
