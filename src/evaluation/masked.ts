// Conditions and templates see the real text of a stream. What they leave in the readable record comes from a second
// evaluation over the masked text, so that no filter or slice can carry a part of a secret there.
import { isDeepStrictEqual } from 'node:util';
import type { Fact } from '../protocol/events.ts';
import type { Inputs } from '../protocol/inputs.ts';
import { bounded } from './inputs.ts';
import { EvaluationError, type Ports } from './ports.ts';

export const HIDDEN = '***';
export const WITHHELD =
  'It fails on the real text of a stream, and the cause is not shown since it could quote a masked value.';

/** Keeps the field that a template's error begins with. */
const withheld = (message: string) => `${/^[\w.[\]-]+: /.exec(message)?.[0] ?? ''}${WITHHELD}`;

/** Ports that give the real text, with the streams in which that differed and the values that did. */
export function unmasking(ports: Ports): { real: Ports; maskedStreams: Set<string>; secrets: Set<string> } {
  const { readUnmasked } = ports;
  const [maskedStreams, secrets] = [new Set<string>(), new Set<string>()];
  const readStream: Ports['readStream'] = async (worker, stream) => {
    if (!readUnmasked) return ports.readStream(worker, stream);
    const { text, secrets: found } = await readUnmasked(worker, stream);
    if (found.length > 0) maskedStreams.add(stream);
    for (const secret of found) secrets.add(secret);
    return text;
  };
  return { real: { ...ports, readStream }, maskedStreams, secrets };
}

const orFault = <T>(evaluation: Promise<T>): Promise<T | EvaluationError> =>
  evaluation.catch((error) => (error instanceof EvaluationError ? error : Promise.reject(error)));

type Rendering<T> = (ports: Ports) => Promise<T>;

/** Renders over the real text and, if any of that is masked, over the masked text too. */
async function both<T>(ports: Ports, render: Rendering<T>, hasMaskedArguments = false) {
  const { real: realPorts, secrets } = unmasking(ports);
  const real = await orFault(render(realPorts));
  const shown = secrets.size > 0 || hasMaskedArguments ? await orFault(render(ports)) : undefined;
  if (!(real instanceof EvaluationError)) return { real, shown, secrets: [...secrets] };
  if (!shown) throw real;
  if (shown instanceof EvaluationError) throw shown;
  throw new EvaluationError(withheld(real.message));
}

const errorOf = (fact: Fact | EvaluationError) => ('error' in fact ? fact.error : undefined);

/** A Run's outputs are there to be passed on, and so are real. Only their error is masked. */
export async function outputsUnmasked(ports: Ports, render: Rendering<Fact>): Promise<Fact> {
  const { real, shown } = await both(ports, render);
  if (real.type !== 'OutputsRendered' || !real.error || !shown) return real;
  return { ...real, error: errorOf(shown) ?? withheld(real.error) };
}

/** `real`, with its texts as people may read them. `shown` lacks those that do not render from the masked text. */
function withTextsOf(real: Inputs, shown: Inputs): Inputs {
  const { script, check, question, env, agent, checkout, mcp } = real;
  return {
    ...real,
    ...(script && { script: shown.script ?? HIDDEN }),
    ...(check && { check: shown.check ?? HIDDEN }),
    ...(question && { question: shown.question ?? HIDDEN }),
    ...(env && { env: shown.env ?? Object.fromEntries(Object.keys(env).map((name) => [name, HIDDEN])) }),
    ...(agent && {
      agent: { ...agent, prompt: shown.agent?.prompt ?? HIDDEN, instructions: shown.agent?.instructions ?? HIDDEN },
    }),
    ...(checkout && { checkout: { ...checkout, url: shown.checkout?.url ?? HIDDEN } }),
    ...(mcp && { mcp: shown.mcp ?? { timeoutSecs: mcp.timeoutSecs } }),
  };
}

/** A task's inputs, with masked texts. What the command gets instead is under `real`. */
export async function renderMasked(
  ports: Ports,
  render: Rendering<Inputs>,
  hasMaskedArguments = false,
): Promise<Inputs> {
  const { real, shown, secrets } = await both(ports, render, hasMaskedArguments);
  if (!shown) return real;
  if (real.pod && (shown instanceof EvaluationError || real.pod.variant !== shown.pod?.variant)) {
    throw new EvaluationError(
      "The Pod's image, resources, files or services depend on a masked value, and anyone who reads the Pod would see it.",
    );
  }
  const masked = withTextsOf(real, shown instanceof EvaluationError ? {} : shown);
  const differing = (['script', 'env', 'agent', 'check', 'checkout', 'mcp'] as const)
    .filter((field) => !isDeepStrictEqual(real[field], masked[field]))
    .map((field) => [field, real[field]]);
  return differing.length > 0 ? bounded({ ...masked, real: { ...Object.fromEntries(differing), secrets } }) : masked;
}
