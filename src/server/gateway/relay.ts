import { once } from 'node:events';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { Dispatcher } from 'undici';
import type { Provider } from '../../api/catalogue.ts';
import type { Tokens } from '../../protocol/usage.ts';
import { HttpError } from '../errors.ts';
import type { Dialect } from './dialect.ts';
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

export interface Exchange {
  provider: Provider;
  /** Default: straight to the provider. */
  dispatcher?: Dispatcher;
  dialect: Dialect;
  key: string;
  request: Prepared;
  query: string;
  headers: IncomingHttpHeaders;
  response: ServerResponse;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
}

/** What to charge, and the end of the answer, which waits until that is stored: more text, or a failure. */
export interface Outcome {
  status: number;
  tokens: Tokens;
  rest: string | HttpError;
}

const asText = ({ event, data }: EventSourceMessage) =>
  `${event ? `event: ${event}\n` : ''}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`;

const hideKey = (text: string, key: string) => text.replaceAll(key, '[key]');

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

/** Passes events on as they come, and returns those that end the answer. */
async function stream({ response, key, signal }: Exchange, body: AsyncIterable<Buffer>, meter: Meter): Promise<string> {
  let ending = '';
  const parser = createParser({
    onComment: () => response.write(':\n\n'),
    onEvent(event) {
      meter.readEvent(parseObject(event.data));
      const text = hideKey(asText(event), key);
      if (meter.isEnding || event.data === '[DONE]') ending += text;
      else response.write(text);
    },
  });
  const decoder = new TextDecoder();
  response.flushHeaders();
  for await (const chunk of body) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    if (response.writableNeedDrain) await once(response, 'drain', { signal });
  }
  return ending;
}

/** Without TLS there is no tunnel, and so the proxy itself may answer. */
const isForwarded = ({ provider, dispatcher = direct }: Exchange) =>
  dispatcher !== direct && provider.baseUrl.startsWith('http:');

async function pass(exchange: Exchange, answer: Dispatcher.ResponseData, meter: Meter): Promise<Outcome['rest']> {
  const { statusCode, headers, body } = answer;
  if (statusCode === 401) {
    // Providers quote parts of a key that they refuse.
    await body.dump();
    return new HttpError(401, `The provider "${exchange.provider.name}" refused the key in the catalogue.`);
  }
  if (statusCode >= 400 && isForwarded(exchange) && !String(headers['content-type']).includes('json')) {
    // A proxy's error page may quote the request, with the proxy's credentials.
    await body.dump();
    return new HttpError(statusCode, `The provider "${exchange.provider.name}" or the proxy answered ${statusCode}.`);
  }
  begin(exchange, answer);
  if (String(headers['content-type']).startsWith('text/event-stream')) return stream(exchange, body, meter);
  const text = await body.text();
  meter.readWhole(parseObject(text));
  return hideKey(text, exchange.key);
}

/** Makes the call. However it ends, there is an outcome. */
export async function relay(exchange: Exchange): Promise<Outcome> {
  const { provider, dispatcher = direct, dialect, key, request, signal } = exchange;
  const meter = new Meter(dialect, request);
  const url = new URL(provider.baseUrl.replace(/(\/v1)?\/*$/, '') + dialect.path + exchange.query);
  const content = { 'content-type': 'application/json', 'content-length': String(request.body.length) };
  const headers = { ...pick(exchange.headers, dialect.headers), ...content, ...dialect.credentials(key) };
  let [status, wasSent] = [0, false];
  // Read only once there is a connection: a provider that cannot be reached charges nothing.
  async function* body() {
    wasSent = true;
    yield request.body;
  }

  const target = { origin: url.origin, path: url.pathname + url.search, method: 'POST' };
  const rest = await dispatcher
    .request({ ...target, headers, body: Readable.from(body()), signal })
    .then((answer) => {
      status = answer.statusCode;
      return pass(exchange, answer, meter);
    })
    .catch((error: NodeJS.ErrnoException) => {
      const what = wasSent ? 'broke off its answer' : 'cannot be reached';
      const way = dispatcher === direct ? '' : ' through the proxy';
      return new HttpError(502, `The provider "${provider.name}" ${what}${way} (${causeOf(error)}).`);
    });
  return { status, tokens: wasSent && status < 300 ? meter.tokens : NO_TOKENS, rest };
}
