import { isAlias, isScalar, isSeq, type Pair, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { isMap, type Path, quote } from '../../api/problem.ts';
import { plainValue } from './scalars.ts';
import type { Respelt, Spellings } from './spellings.ts';

/** Aliases of aliases grow exponentially. No object that the API server takes has this many values. */
const MOST_VALUES = 2_000_000;
const TYPED_TAG = /^tag:yaml\.org,2002:(int|float|bool|null)$/;

export interface Fault {
  offset: number;
  message: string;
}

/** Turns one YAML document into the JSON that kubectl would send, and remembers where each part was written. */
export class Converter {
  readonly faults: Fault[] = [];
  readonly #offsets = new WeakMap<object, Map<string | number, number>>();
  readonly #anchors = new Map<string, { value: unknown; size: number; node: ParsedNode }>();
  readonly #respelt = new WeakMap<object, Array<[string | number, Respelt]>>();
  #size = 0;

  readonly spellings: Spellings = (holder) => this.#respelt.get(holder) ?? [];

  convert(node: ParsedNode | null, inFlow = false): unknown {
    if (node === null) return null;
    if (inFlow && isScalar(node) && node.type === 'PLAIN' && node.source.includes('?')) {
      return this.#refuse(
        node,
        `kubectl cannot read "?" inside { } or [ ] without quotes. Quote ${quote(node.source)}.`,
      );
    }
    if (isAlias(node)) return this.#alias(node.source, node);
    const before = this.#size++;
    const value = isScalar(node) ? this.#scalar(node) : isSeq(node) ? this.#list(node) : this.#map(node);
    if (node.anchor) this.#anchors.set(node.anchor, { value, size: this.#size - before, node });
    return value;
  }

  /** Where the deepest part of `path` that exists was written. */
  offsetOf(value: unknown, [key, ...rest]: Path): number | undefined {
    if (key === undefined || typeof value !== 'object' || value === null) return undefined;
    const offset = this.#offsets.get(value)?.get(key);
    return offset === undefined ? undefined : (this.offsetOf(Reflect.get(value, key), rest) ?? offset);
  }

  #refuse(node: ParsedNode, message: string): undefined {
    this.faults.push({ offset: node.range[0], message });
  }

  #spelling(written: ParsedNode | null, value: unknown): Respelt[] {
    const node = isAlias(written) ? this.#anchors.get(written.source)?.node : written;
    const isTyped = typeof value === 'number' || typeof value === 'boolean';
    return isTyped && isScalar(node) && node.source !== String(value) ? [{ text: node.source, value }] : [];
  }

  #alias(name: string, node: ParsedNode): unknown {
    const anchored = this.#anchors.get(name);
    if (!anchored) return this.#refuse(node, `No anchor ${quote(name)} is complete here. If "*" is text, quote it.`);
    if (this.#size > MOST_VALUES) return undefined;
    this.#size += anchored.size;
    if (this.#size <= MOST_VALUES) return anchored.value;
    return this.#refuse(node, `The aliases expand to more than ${MOST_VALUES} values.`);
  }

  #scalar(node: Scalar.Parsed): unknown {
    if (node.tag === 'tag:yaml.org,2002:binary') return Buffer.from(node.source, 'base64').toString();
    const isTyped = node.tag === undefined ? node.type === 'PLAIN' : TYPED_TAG.test(node.tag);
    const value = isTyped ? plainValue(node.source) : node.source;
    return Number.isNaN(value) ? this.#refuse(node, `JSON has no number ${node.source}. Quote it.`) : value;
  }

  #list({ items, flow }: YAMLSeq.Parsed): unknown[] {
    const list = items.map((item) => this.convert(item, flow));
    this.#offsets.set(list, new Map(items.map((item, index) => [index, item.range[0]])));
    const respelt = items.flatMap((item, at) =>
      this.#spelling(item, list[at]).map((it): [number, Respelt] => [at, it]),
    );
    if (respelt.length > 0) this.#respelt.set(list, respelt);
    return list;
  }

  #map({ items, flow }: YAMLMap.Parsed): Record<string, unknown> {
    const fields = new Map<string, { value: unknown; offset: number; respelt: Respelt[] }>();
    const written = new Set<string>();
    for (const pair of items) {
      if (isScalar(pair.key) && pair.key.type === 'PLAIN' && pair.key.source === '<<') {
        // As in go-yaml v2, a merge also replaces the fields that stand before it.
        for (const [key, field] of this.#merged(pair)) fields.set(key, field);
        continue;
      }
      const key = this.#key(pair.key);
      const value = this.convert(pair.value, flow);
      if (key === undefined) continue;
      if (written.has(key)) this.#refuse(pair.key, `The key ${quote(key)} is given twice. Remove one.`);
      written.add(key);
      const ofKey = isScalar(pair.key) && pair.key.source !== key ? this.#spelling(pair.key, plainValue(key)) : [];
      const respelt = [...ofKey.map((it) => ({ ...it, isKey: true })), ...this.#spelling(pair.value, value)];
      fields.set(key, { value, offset: pair.key.range[0], respelt });
    }
    const entries = [...fields];
    const map = Object.fromEntries(entries.flatMap(([key, { value }]) => (value === null ? [] : [[key, value]])));
    this.#offsets.set(map, new Map(entries.map(([key, { offset }]) => [key, offset])));
    const respelt = entries.flatMap(([key, field]) => field.respelt.map((it): [string, Respelt] => [key, it]));
    if (respelt.length > 0) this.#respelt.set(map, respelt);
    return map;
  }

  #key(node: ParsedNode): string | undefined {
    const key = this.convert(node);
    if (key === null) return this.#refuse(node, 'A key is empty or null. Quote it.');
    if (typeof key !== 'object') return key?.toString();
    return this.#refuse(node, 'A list or map stands where a key belongs. Quote a template that begins with "{{".');
  }

  #merged({ key: node, value }: Pair<ParsedNode, ParsedNode | null>) {
    const sources = [this.convert(value)].flat();
    if (!sources.every((source) => source === undefined || isMap(source))) {
      this.#refuse(node, '"<<" takes a map or a list of maps.');
    }
    // The first of several maps wins.
    return sources
      .filter(isMap)
      .reverse()
      .flatMap((source) => Object.entries(source).map(([key, value]) => ({ source, key, value })))
      .map(({ source, key, value }) => {
        const respelt = this.spellings(source).flatMap(([at, it]) => (at === key ? [it] : []));
        return [key, { value, offset: this.offsetOf(source, [key]) ?? 0, respelt }] as const;
      });
  }
}
