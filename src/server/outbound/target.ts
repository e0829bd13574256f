import type { Target } from '../../protocol/connections.ts';
import { HttpError } from '../errors.ts';

/** What a request to a proxy asks for, in the one spelling in which it is judged, recorded and passed on. */
export function targetOf(method: string | undefined, text = ''): Target & { path: string } {
  const isTunnel = method === 'CONNECT';
  const url = URL.parse(isTunnel ? `http://${text}` : text);
  // The answer to a TRACE is the request itself, with a proxy's credentials.
  if (url?.protocol !== 'http:' || method === 'TRACE')
    throw new HttpError(400, 'This proxy takes CONNECT, and requests for http:// URLs other than TRACE.');
  const host = url.hostname.replace(/\.$/, '');
  const port = Number(url.port || 80);
  if (!/^[-\w.:[\]]{1,255}$/.test(host) || port === 0) throw new HttpError(400, 'That is no host and port.');
  // As it was written: URL would resolve dot segments, which are the server's business.
  const path = isTunnel ? '' : text.replace(/^http:\/\/[^/?]*\/?/i, '/');
  return { host, port, path };
}
