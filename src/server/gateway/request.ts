import type { Model } from '../../api/catalogue.ts';
import { HttpError } from '../errors.ts';
import type { Dialect } from './dialect.ts';
import { countOf, type Json, objectOf, objectsOf } from './json.ts';

const WITH_TOOLS = ['tool_choice', 'parallel_tool_calls'];

export interface Prepared {
  body: Buffer;
  maxOutput: number;
}

export interface Options {
  withoutTools?: boolean;
  /** Where the limit on output goes. Default: where the request has it. */
  outputField?: string;
}

export const pick = <T>(from: Record<string, T>, names: string[]): Record<string, T> =>
  Object.fromEntries(Object.entries(from).filter(([name]) => names.includes(name)));

/** A provider that fetches an address would be a way out for a step without network. */
function linksOut(parts: unknown): boolean {
  return (Array.isArray(parts) ? parts : [parts]).map(objectOf).some((part) => {
    const source = objectOf(part.source);
    const links = [source.url, part.file_url, objectOf(part.image_url).url ?? part.image_url];
    if (links.some((link) => typeof link === 'string' && !link.startsWith('data:'))) return true;
    return [part.content, part.output, source.content].some(
      (inner) => typeof inner === 'object' && inner && linksOut(inner),
    );
  });
}

function refusalOf(body: Json, dialect: Dialect, model: Model): string | undefined {
  if (body.model !== model.name) {
    return `This attempt may call only the model "${model.name}", not ${JSON.stringify(body.model ?? '').slice(0, 200)}.`;
  }
  const [field] = dialect.refused(body);
  if (field) return `The gateway cannot meter a request with this "${field}". Leave it out.`;
  if (linksOut(body.messages) || linksOut(body.input)) {
    return 'The gateway passes on no image or file by address. Put its data in the request.';
  }
  return undefined;
}

/** The request as the provider gets it: for the granted model, with capped output and nothing that usage would hide. */
export function prepare(body: Json, dialect: Dialect, model: Model, options: Options = {}): Prepared {
  const refusal = refusalOf(body, dialect, model);
  if (refusal) throw new HttpError(403, refusal);

  const keepTools = (offered: unknown): Json[] =>
    objectsOf(options.withoutTools ? [] : offered)
      .filter(dialect.isClientTool)
      .map((tool) => (tool.tools ? { ...tool, tools: keepTools(tool.tools) } : tool));
  const tools = keepTools(body.tools);
  const ownField = dialect.outputFields.findLast((field) => body[field]) ?? dialect.outputFields[0];
  const maxOutput = Math.min(countOf(body[ownField]) || Infinity, model.maxOutputTokens);
  const adjusted = dialect.adjust(body, maxOutput, keepTools);
  const hasTools = tools.length > 0 || objectsOf(adjusted.input).some((item) => objectsOf(item.tools).length > 0);
  const sent = {
    ...pick(body, dialect.fields),
    ...(tools.length > 0 && { tools }),
    ...(hasTools && pick(body, WITH_TOOLS)),
    ...adjusted,
    [options.outputField ?? ownField]: maxOutput,
  };
  return { body: Buffer.from(JSON.stringify(sent)), maxOutput };
}
