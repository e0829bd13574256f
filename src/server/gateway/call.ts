import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { type Catalogue, findPair, type Pair, pairsOf } from '../../api/catalogue.ts';
import { GATEWAY_PREFIX } from '../../protocol/agent.ts';
import type { Caller } from '../../protocol/runner-hub.ts';
import type { Grant, ModelCall, Tokens } from '../../protocol/usage.ts';
import type { CallStore } from '../../record/calls.ts';
import { HttpError } from '../errors.ts';
import { book } from './booking.ts';
import { budgetsOf, isLimited, spentBudget } from './budgets.ts';
import { DIALECTS } from './dialects.ts';
import { objectOf } from './json.ts';
import type { KeyOf } from './keys.ts';
import { costOf, estimateOf } from './meter.ts';
import type { DispatcherOf } from './providers.ts';
import { type Exchange, type Outcome, relay } from './relay.ts';
import { prepare } from './request.ts';

export interface Gateway {
  catalogue: Catalogue;
  calls: CallStore;
  keyOf: KeyOf;
  dispatcherOf: DispatcherOf;
}

export interface Client extends Pick<Exchange, 'response' | 'signal'> {
  caller: Caller;
  request: FastifyRequest;
  /** Throws unless the attempt may call a model now. */
  grant(): Promise<Grant>;
  spent(grant: Grant): void;
}

function pairOf(catalogue: Catalogue, { run }: Caller, { pair, accounts }: Grant): Pair {
  const hasCostBudget = budgetsOf(accounts).some(({ costUsd }) => costUsd !== undefined);
  const found = findPair(pairsOf(catalogue, run.namespace), pair, hasCostBudget);
  if ('error' in found) throw new HttpError(403, found.error);
  return found;
}

async function exchangeOf(
  { keyOf, dispatcherOf }: Gateway,
  client: Client,
  grant: Grant,
  { provider, model }: Pair,
): Promise<Exchange> {
  const {
    request: { method, url, headers, body },
    response,
    signal,
  } = client;
  const dialect = DIALECTS[provider.api];
  const [path, query] = url.slice(GATEWAY_PREFIX.length).split('?');
  if (method !== 'POST' || path !== dialect.path) {
    throw new HttpError(403, `For the model "${model.name}" the gateway serves only POST ${dialect.path}.`);
  }
  const request = prepare(objectOf(body), dialect, model, grant.withoutTools);
  const key = await keyOf(provider);
  return {
    provider,
    dispatcher: await dispatcherOf(provider.baseUrl),
    dialect,
    key,
    request,
    query: query === 'beta=true' ? '?beta=true' : '',
    headers,
    response,
    signal,
  };
}

/** Checks, books, makes and stores one call. Returns the end of its answer, which may now be let through. */
export async function callModel(gateway: Gateway, client: Client): Promise<Outcome['rest']> {
  const { run, worker } = client.caller;
  const grant = await client.grant();
  const pair = pairOf(gateway.catalogue, client.caller, grant);
  const exchange = await exchangeOf(gateway, client, grant, pair);

  const charge = (tokens: Tokens) => ({ tokens, costUsd: costOf(tokens, pair.model.price) });
  const accounts = grant.accounts.map(
    ({ run, runBudget: _run, defaultBudget: _default, stepBudget: _step, ...attempt }) => ({
      uid: run.uid,
      ...attempt,
    }),
  );
  const estimate: ModelCall = {
    id: randomUUID(),
    pair: grant.pair,
    accounts,
    ...charge(estimateOf(exchange.request)),
    status: 0,
    startedAt: Date.now(),
    ms: 0,
  };
  // Under a budget an agent's calls go one by one, so each is checked against all of its earlier ones.
  const lane = isLimited(grant.accounts) ? `${run.uid}/${worker}` : estimate.id;
  const booking = await book(gateway.calls, { namespace: run.namespace, lane }, estimate, client.signal);
  try {
    const spent = await spentBudget(grant.accounts, gateway.calls);
    if (spent) {
      client.spent(grant);
      throw new HttpError(402, spent);
    }
  } catch (error) {
    await booking.cancel();
    throw error;
  }

  const startedAt = Date.now();
  const { status, tokens, rest } = await relay(exchange);
  await booking.settle({ ...estimate, ...charge(tokens), status, startedAt, ms: Date.now() - startedAt });
  client.spent(grant);
  return rest;
}
