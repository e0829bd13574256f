import { didYouMean } from '../../../api/suggest.ts';
import { shellLine } from '../../options.ts';
import { fault, kubectlAtHome, ok, sentence, skipped, type Target, type Verdict, warning } from '../finding.ts';
import { hasSucceeded, messageIn, PROBE_TOKENS, type Probe } from '../probes.ts';
import type { Settings } from '../surroundings.ts';
import { judgeFailure } from './start.ts';

type Catalogue = Settings['agents'];

export interface Callee {
  name: string;
  pair: string;
  provider?: Catalogue['providers'][number];
  /** Set if the model is not to be called. */
  verdict?: Verdict;
}

function calleeOf(model: Catalogue['models'][number], { providers }: Catalogue, namespace: string): Callee {
  const { name, harnesses, namespaces } = model;
  const provider = providers.find((it) => it.name === model.provider);
  const callee = { name, pair: `${harnesses[0]}#${name}`, provider };
  if (harnesses.length > 0 && (namespaces.includes(namespace) || namespaces.includes('*'))) return callee;
  return {
    ...callee,
    verdict: skipped('NotOffered', `The catalogue does not offer it to the namespace "${namespace}".`),
  };
}

/** The models to call: all of the catalogue's, or those that are `wanted`, each as a name or as a pair. */
export function calleesOf(catalogue: Catalogue | undefined, namespace: string, wanted?: string[]): Callee[] {
  const all = catalogue?.models.map((model) => calleeOf(model, catalogue, namespace)) ?? [];
  if (!wanted) return all;
  return [...new Set(wanted)].map((written) => {
    const name = written.slice(written.indexOf('#') + 1);
    const namesakes = all.filter((callee) => callee.name === name);
    const found = namesakes.find(({ verdict }) => !verdict) ?? namesakes[0];
    if (!found && catalogue) {
      const names = all.map((callee) => callee.name);
      throw new Error(`The catalogue has no model ${JSON.stringify(name)}.${didYouMean(name, names)}`);
    }
    if (name !== written) return { ...found, name: written, pair: written };
    if (found) return found;
    throw new Error(`The catalogue cannot be read, so name the harness too: --model 'HARNESS#${name}'.`);
  });
}

/** Harnesses repeat a failed call for minutes. */
export const keepsFailing = ({ calls }: Probe): boolean => calls.filter((status) => !isAnswered(status)).length >= 3;

const isAnswered = (status: number) => status >= 200 && status < 300;

/** A field manager of the key's own leaves the Secret's other entries alone. */
function storeKey({ provider }: Callee, target: Target): string[] {
  if (!provider?.keySecret) return [];
  const { name, key } = provider.keySecret;
  const draft = kubectlAtHome(target, 'create', 'secret', 'generic', name, '--dry-run=client', '-o', 'yaml');
  const flags = ['--server-side', '--force-conflicts', `--field-manager=key-${key}`];
  const apply = kubectlAtHome(target, 'apply', ...flags, '-f', '-');
  return [`${draft} ${shellLine([`--from-file=${key}=`])}"$KEY_FILE" | ${apply}`];
}

export function judgeModel(probe: Probe, callee: Callee, target: Target): Verdict {
  if (hasSucceeded(probe)) return ok(`It answered ${callee.pair}, for ${probe.status?.usage?.tokens ?? 0} tokens.`);
  const { provider } = callee;
  const said = messageIn(probe);
  const quoted = /failed with HTTP (\d+): (.*)/s.exec(said);
  const status = probe.calls.at(-1) ?? (quoted ? Number(quoted[1]) : undefined);
  const who = provider ? `The provider "${provider.name}"` : 'The provider';
  const baseUrl = `its baseUrl${provider ? `, ${provider.baseUrl},` : ''}`;
  const detail = probe.status?.phase === 'Failed' ? ` ${sentence(quoted?.[2] ?? said)}` : '';
  const commands = storeKey(callee, target);
  const store = `Store a valid key in the provider's keySecret${commands.length > 0 ? ', with KEY_FILE set to a file that holds it' : ''}.`;

  if (/The provider "[^"]*" has no key/.test(said)) return fault('KeyMissing', detail.trim(), store, commands);
  if (status === 401) return fault('KeyRefused', `${who} refuses the key.`, store, commands);
  if (status === 0 || /The provider "[^"]*" cannot be reached/.test(said)) {
    const advice = `Check that ${baseUrl} is right, and that the operator can reach it and trusts its certificate.`;
    return fault('ProviderUnreachable', detail.trim() || `${who} cannot be reached.`, advice);
  }
  if (status === 404 || (status === 400 && /model.*(not (found|exist))|(invalid|unknown) model/i.test(detail))) {
    const advice = `Give the model the name that the provider has for it, and check that ${baseUrl} ends before /v1.`;
    return fault('ModelUnknown', `${who} does not know the model (HTTP ${status}).${detail}`, advice);
  }
  if (status !== undefined && !isAnswered(status)) {
    const advice =
      "Check the account's credit, limits and access to the model, or try again once the provider is well.";
    return fault('ProviderRefused', `${who} answers with HTTP ${status}.${detail}`, advice);
  }
  if (probe.status?.reason === 'BudgetExceeded') {
    const message = `It answered, but was charged more than the probe's ${PROBE_TOKENS} tokens.`;
    return warning('OverBudget', message, 'A call is charged an estimate unless the provider reports its usage.');
  }
  if (['StartFailed', 'HarnessFailed'].includes(probe.status?.reason ?? '') && !/^The (Pod|cluster) /.test(said)) {
    const advice = `Check that the chart's agents.image has the harness of ${callee.pair}, and that the provider speaks its api.`;
    return fault('HarnessFailed', sentence(said), advice);
  }
  return judgeFailure(probe, 'agents.image');
}
