import type { Resources } from '../api/fields.ts';
import type { Service } from '../api/services.ts';
import { EvaluationError } from './ports.ts';
import type { Render } from './renderer.ts';

/** Renders the two fields that a service has in common with its step. */
type RenderContainer = (prefix: string, service: Service) => Promise<{ image?: string; resources?: Resources }>;

export async function renderServices(
  services: Service[],
  render: Render,
  container: RenderContainer,
): Promise<Service[]> {
  async function text(field: string, source: string): Promise<string> {
    const value = await render(field, source);
    if (value.includes('\0')) throw new EvaluationError(`${field}: it cannot hold a NUL character.`);
    return value;
  }
  async function words(field: string, sources: string[]): Promise<string[]> {
    const rendered: string[] = [];
    for (const [at, source] of sources.entries()) rendered.push(await text(`${field}[${at}]`, source));
    return rendered;
  }

  const rendered: Service[] = [];
  for (const [at, service] of services.entries()) {
    const { command, args, ready } = service;
    const prefix = `services[${at}].`;
    const env = Object.entries(service.env ?? {});
    for (const entry of env)
      if (typeof entry[1] === 'string') entry[1] = await text(`${prefix}env.${entry[0]}`, entry[1]);
    rendered.push({
      ...service,
      ...(await container(prefix, service)),
      env: Object.fromEntries(env),
      ...(command && { command: await words(`${prefix}command`, command) }),
      ...(args && { args: await words(`${prefix}args`, args) }),
      ...(ready?.command && { ready: { ...ready, command: await words(`${prefix}ready.command`, ready.command) } }),
    });
  }
  return rendered;
}
