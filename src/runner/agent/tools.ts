import { randomUUID } from 'node:crypto';
import type { Answer, ToolAnswer, ToolCall, ToolOffer } from '../../protocol/agent.ts';
import type { Send } from '../channel.ts';
import { type ExperienceLimits, experienceFault } from '../experiences.ts';
import { maskArguments } from '../mask/arguments.ts';
import { Secrets } from '../mask/secrets.ts';
import type { Host } from '../program.ts';
import { sleep } from '../util.ts';

/** A tool that the runner serves. What `call` throws is the model's to read. */
export interface Tool extends ToolOffer {
  call(input: Record<string, unknown>): Promise<Answer>;
}

export const capsule = (offer: ToolOffer, send: Send, secret: string, host: Pick<Host, 'secrets'>): Tool => ({
  ...offer,
  async call(input) {
    const given = maskArguments(host.secrets?.() ?? new Secrets(), input);
    const call: ToolCall = { process: secret, id: randomUUID(), tool: offer.name, ...given };
    for (;;) {
      const answer = (await send('tool', call)) as ToolAnswer;
      if (!('pending' in answer)) return answer;
      await sleep(50);
    }
  },
});

export const postExperience = (posted: string[], limits: ExperienceLimits): Tool => ({
  name: 'post_experience',
  description: 'Saves a short lesson from this task for later runs to read.',
  inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
  async call({ text }) {
    if (typeof text !== 'string' || !text.trim()) throw new Error('`text` must be a string that is not empty.');
    const fault = experienceFault(text.trim(), posted.length, limits);
    if (fault) throw new Error(`Not saved: ${fault}.`);
    posted.push(text.trim());
    return { isError: false, text: 'Saved.' };
  },
});
