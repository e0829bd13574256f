import type { StepFile } from '../api/environment.ts';
import type { Resources } from '../api/fields.ts';
import { LIMITS } from '../api/limits.ts';
import { amountOf } from '../api/quantity.ts';
import type { StepSettings } from '../api/workflow.ts';
import { digest } from '../pods/names.ts';
import type { PodInputs } from '../protocol/inputs.ts';
import { imageFault, notQuantity, requestsAboveLimits, tooMuchText } from '../validation/containers.ts';
import { podTemplatesOf } from '../workflow/pod-templates.ts';
import { EvaluationError } from './ports.ts';
import type { Render } from './renderer.ts';
import { renderServices } from './services.ts';

async function renderImage(render: Render, field: string, source: string): Promise<string> {
  // An earlier step's stdout ends with a newline.
  const image = (await render(field, source)).trim();
  const fault = imageFault(image);
  if (fault) throw new EvaluationError(`${field}: ${fault}`);
  return image;
}

async function renderResources(render: Render, field: string, source: Resources): Promise<Resources> {
  const resources: Required<Resources> = { requests: {}, limits: {} };
  for (const side of ['requests', 'limits'] as const) {
    for (const [name, template] of Object.entries(source[side] ?? {})) {
      const own = `${field}.${side}.${name}`;
      const quantity = (await render(own, String(template))).trim();
      if (amountOf(quantity) === undefined) throw new EvaluationError(`${own}: ${notQuantity(quantity)}`);
      resources[side][name] = quantity;
    }
  }
  const [excess] = requestsAboveLimits(resources);
  if (excess) throw new EvaluationError(`${field}.requests.${excess.name}: ${excess.message}`);
  return resources;
}

async function renderFiles(render: Render, source: StepFile[]): Promise<StepFile[]> {
  const files: StepFile[] = [];
  for (const [at, file] of source.entries()) {
    files.push(file.text === undefined ? file : { ...file, text: await render(`files[${at}].text`, file.text) });
  }
  const bytes = Buffer.byteLength(files.map(({ text = '' }) => text).join(''));
  if (bytes > LIMITS.fileTextBytes) throw new EvaluationError(`files: ${tooMuchText(bytes)}`);
  return files;
}

/** Undefined if the Pod depends on no template. */
export async function renderPod(settings: StepSettings, render: Render): Promise<PodInputs | undefined> {
  if (podTemplatesOf(settings).length === 0) return undefined;
  const { files, services } = settings;
  const container = async (prefix: string, { image, resources }: Pick<StepSettings, 'image' | 'resources'>) => ({
    ...(image && { image: await renderImage(render, `${prefix}image`, image) }),
    ...(resources && { resources: await renderResources(render, `${prefix}resources`, resources) }),
  });
  const rendered = {
    ...(await container('', settings)),
    ...(files && { files: await renderFiles(render, files) }),
    ...(services && { services: await renderServices(services, render, container) }),
  };
  return { variant: digest(JSON.stringify(rendered)), ...rendered };
}
