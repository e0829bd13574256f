// Sends signed pushes as GitHub does, from a Pod, so that no port-forward is in the way. It has to stay one file that
// needs only Node. It prints one line of JSON: a `Sent` for each delivery.
import { createHmac } from 'node:crypto';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Order {
  url: string;
  secret: string;
  count: number;
  perSec: number;
  /** Every delivery whose number is a multiple of this is sent a second time, as a sender's redelivery is. */
  repeatEvery?: number;
}

export interface Sent {
  sentAt: number;
  answeredAt: number;
  /** 0 if there was no answer. */
  status: number;
}

/** About the size of GitHub's push of one commit. */
const PADDING = 'x'.repeat(8000);

const { url, secret, count, perSec, repeatEvery }: Order = JSON.parse(process.env.ORDER ?? '');
const agent = new Agent({ keepAlive: true, maxSockets: 64 });

function deliver(number: number): Promise<Sent> {
  const repository = { id: 1, full_name: 'team/shop', description: PADDING };
  const body = JSON.stringify({ ref: 'refs/heads/main', after: `${number}`, repository, sender: { login: 'bench' } });
  const headers = {
    'content-type': 'application/json',
    'x-github-event': 'push',
    'x-github-delivery': `delivery-${number}`,
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  };
  const sentAt = Date.now();
  return new Promise((resolve) => {
    const end = (status = 0) => resolve({ sentAt, answeredAt: Date.now(), status });
    request(url, { method: 'POST', headers, agent, timeout: 60_000 }, (answer) => end(answer.resume().statusCode))
      .on('timeout', () => end())
      .on('error', () => end())
      .end(body);
  });
}

// Each is sent when it is due, whether or not the earlier ones have been answered.
const began = performance.now();
const [firsts, repeats]: [Array<Promise<Sent>>, Array<Promise<Sent>>] = [[], []];
for (let number = 0; number < count; number++) {
  const early = began + (number * 1000) / perSec - performance.now();
  if (early > 0) await sleep(early);
  firsts.push(deliver(number));
  if (repeatEvery && number % repeatEvery === 0) repeats.push(deliver(number));
}
await Promise.all(repeats);
console.log(JSON.stringify(await Promise.all(firsts)));
agent.destroy();
