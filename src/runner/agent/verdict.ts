import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import type { AgentSpec } from '../../protocol/agent.ts';
import { causeOf } from '../util.ts';

export type Verdict = { output?: string; fault?: undefined } | { output?: undefined; fault: string };

export function instructionsOf({ instructions, outputSchema }: AgentSpec): string {
  const request =
    outputSchema &&
    `A program reads your final message. It must be one JSON object, with no other text, that matches this JSON Schema:\n${JSON.stringify(outputSchema)}`;
  return [instructions, request].filter(Boolean).join('\n\n');
}

function objectIn(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function unfenced(message: string): string {
  const text = message.trim();
  return text.startsWith('```') && text.endsWith('```') ? text.slice(3, -3).replace(/^json/i, '').trim() : text;
}

function validator(schema: object): (message: string) => Verdict {
  const isDraft7 = '$schema' in schema && String(schema.$schema).includes('draft-07');
  const ajv = new (isDraft7 ? Ajv : Ajv2020)({ strict: false, validateFormats: false, logger: false });
  const validate = ajv.compile({ ...schema, $schema: undefined, $async: undefined });
  return (message) => {
    const output = unfenced(message);
    const value = objectIn(output);
    if (!value) return { fault: `The final message is not one JSON object: ${JSON.stringify(output.slice(0, 200))}` };
    if (validate(value)) return { output };
    return {
      fault: `The verdict does not match outputSchema: ${ajv.errorsText(validate.errors, { dataVar: 'output' })}.`,
    };
  };
}

function reader({ rawOutput, outputSchema }: AgentSpec): (message: string) => Verdict {
  if (rawOutput) return (message) => ({ output: JSON.stringify(unfenced(message)) });
  try {
    return outputSchema ? validator(outputSchema) : () => ({});
  } catch (error) {
    throw new Error(`its outputSchema is not a JSON Schema: ${causeOf(error)}`);
  }
}

/** Turns a final message into `output`. A bad schema throws here, before a model is paid to meet it. */
export function judgeFor(spec: AgentSpec, maxBytes: number): (message: string) => Verdict {
  const read = reader(spec);
  return (message) => {
    const verdict = read(message);
    const size = Buffer.byteLength(verdict.output ?? '');
    return size > maxBytes ? { fault: `The verdict has ${size} bytes, and the limit is ${maxBytes}.` } : verdict;
  };
}
