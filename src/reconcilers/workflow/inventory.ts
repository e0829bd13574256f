import type { Inventory } from '../../api/flake.ts';
import { WORKFLOWS } from '../../api/kinds.ts';
import { LABELS } from '../../api/names.ts';
import type { Workflow } from '../../api/workflow.ts';
import { hasCode } from '../../controller/client.ts';
import { type Listing, type Plan, planInventory } from '../../nix/cluster/inventory.ts';
import { evaluationOf, retryDelayMs } from '../../nix/cluster/outcome.ts';
import { digest } from '../../pods/names.ts';
import { flakeUrlFault } from '../../validation/flake.ts';
import type { Context } from '../context.ts';
import { patchIfUnchanged } from '../status.ts';
import { type Asker, type Evaluations, unlessItExists } from './evaluations.ts';
import { NO_IMAGE } from './flake.ts';

const INVENTORY = 'inventory';

interface Search {
  flake: Inventory;
  asker: Asker;
  names?: string[];
  retries: number;
  retryAt: number;
}

/** Keeps Workflows for the chart's `flakes`. A pin's names never change, so each is read once in a term. */
export class Inventories {
  readonly #context: Context;
  readonly #evaluations: Evaluations;
  readonly #searches: Search[];
  readonly #noted = new Set<string>();

  constructor(context: Context, evaluations: Evaluations) {
    this.#context = context;
    this.#evaluations = evaluations;
    this.#searches = context.installation.flakes.map((flake, index) => {
      const asker = { namespace: flake.namespace, name: INVENTORY, id: `${INVENTORY}-${digest(index, flake.url)}` };
      return { flake, asker, retries: 0, retryAt: 0 };
    });
  }

  /** Returns when to look again, if no change will prompt that. */
  async reconcile(namespace: string, existing: () => Workflow[]): Promise<number | undefined> {
    const searches = this.#searches.filter(({ flake }) => flake.namespace === namespace);
    await this.#removeStrayRuns(namespace, searches);
    for (const search of searches) await this.#advance(search);
    const listings = searches.flatMap(({ flake, names }): Listing[] => (names ? [{ ...flake, names }] : []));
    // A flake that could not be read may have any name, so until then nothing changes.
    if (listings.length === searches.length) await this.#apply(namespace, planInventory(listings, existing()));
    const due = searches.map(({ retryAt }) => retryAt).filter((time) => time > this.#context.now());
    return due.length > 0 ? Math.min(...due) : undefined;
  }

  async #removeStrayRuns(namespace: string, searches: Search[]): Promise<void> {
    const wanted = searches.filter(({ names }) => !names).map(({ asker }) => asker.id);
    const ids = new Set(this.#evaluations.runs.list().map(({ metadata }) => metadata.labels?.[LABELS.evaluates] ?? ''));
    for (const id of ids) {
      if (id.startsWith(INVENTORY) && !wanted.includes(id)) await this.#evaluations.tidy({ namespace, id });
    }
  }

  async #advance(search: Search): Promise<void> {
    const { flake, asker } = search;
    const { installation, now, log } = this.#context;
    if (search.names || search.retryAt > now()) return;
    const fault = installation.nix.image ? flakeUrlFault(flake.url, flake.secretRef !== undefined) : NO_IMAGE;
    if (fault) return this.#note(flake.namespace, fault);
    const run = this.#evaluations.runFor(asker, { ...flake, names: [] }, [search.retries]);
    await this.#evaluations.tidy(asker, run.metadata.name);
    const transcript = await this.#evaluations.transcriptOf(run).catch((error) => {
      if (!hasCode(error, 400, 403, 404, 422)) throw error;
      return { steps: {}, message: error.message };
    });
    if (!transcript) return;
    const found = evaluationOf(transcript);
    if ('names' in found) {
      search.names = found.names;
      return this.#evaluations.tidy(asker);
    }
    // The failed Run stays until the next try, for people to find.
    log.warn('Could not list the workflows of a flake', { ...flake, run: run.metadata.name, error: found.message });
    search.retryAt = now() + retryDelayMs(found.isPassing ? search.retries : Number.POSITIVE_INFINITY);
    search.retries++;
  }

  async #apply(namespace: string, { create, update, remove, notes }: Plan): Promise<void> {
    const { client } = this.#context;
    for (const note of notes) this.#note(namespace, note);
    for (const workflow of create) await client.create(WORKFLOWS, workflow).catch(unlessItExists);
    for (const { workflow, spec } of update) {
      await patchIfUnchanged(client, WORKFLOWS, workflow.metadata, [{ op: 'add', path: '/spec', value: spec }]);
    }
    for (const { metadata } of remove) await client.delete(WORKFLOWS, metadata, { uid: metadata.uid });
  }

  #note(namespace: string, note: string): void {
    if (this.#noted.has(`${namespace}/${note}`)) return;
    this.#noted.add(`${namespace}/${note}`);
    this.#context.log.warn('Part of the chart value "flakes" has no effect', { namespace, note });
  }
}
