import type { InputPage } from '../protocol/debug.ts';
import { openChannel } from './channel.ts';
import type { Host } from './program.ts';

/** What a person types into `sluice debug`. It is echoed into the log, as a terminal would, so that it is recorded. */
export async function* typedInput(host: Host, secret: string): AsyncGenerator<Buffer> {
  const send = openChannel();
  for (let from = 0; ; ) {
    const { chunks } = (await send('input', { process: secret, from })) as InputPage;
    from += chunks.length;
    for (const chunk of chunks) {
      if (chunk === '') return;
      const data = Buffer.from(chunk, 'base64');
      host.log('stderr', data);
      yield data;
    }
  }
}
