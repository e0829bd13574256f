import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { type Definition, METRICS, type Measure, PREFIX } from './definitions.ts';
import { labelCap } from './labels.ts';

export const CONTENT_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

function create(name: string, definition: Definition, registry: Registry): Counter | Gauge | Histogram {
  const options = { name: PREFIX + name, help: definition.help, labelNames: definition.labels, registers: [registry] };
  if (definition.type === 'histogram') return new Histogram({ ...options, buckets: definition.buckets });
  return definition.type === 'counter' ? new Counter(options) : new Gauge(options);
}

/** Keeps measures in prom-client. */
export class Series {
  readonly #registry = new Registry();
  readonly #metrics = new Map(Object.entries(METRICS).map(([name, it]) => [name, create(name, it, this.#registry)]));
  readonly #cap = labelCap();
  /** prom-client's `zero` would wipe a histogram that exists. */
  readonly #histograms = new Set<string>();

  /** CPU, memory and the event loop. */
  addProcess(): void {
    // At its default of 10 ms, the event loop's monitor wakes an idle operator 100 times a second.
    collectDefaultMetrics({ register: this.#registry, prefix: PREFIX, eventLoopMonitoringPrecision: 25 });
    // Gauges that are named like counters.
    for (const kind of ['handles', 'requests', 'resources']) {
      this.#registry.removeSingleMetric(`${PREFIX}nodejs_active_${kind}_total`);
    }
  }

  add(measures: Measure[]): void {
    for (const { name, labels: own, value } of measures) {
      const metric = this.#metrics.get(name);
      const labels = this.#cap(own);
      if (metric instanceof Counter) metric.inc(labels, value ?? 0);
      if (!(metric instanceof Histogram)) continue;
      const key = JSON.stringify([name, labels]);
      if (value !== undefined) metric.observe(labels, value);
      else if (!this.#histograms.has(key)) metric.zero(labels);
      this.#histograms.add(key);
    }
  }

  /** The text for a scrape, with these gauges and no others. */
  expose(gauges: Measure[]): Promise<string> {
    for (const metric of this.#metrics.values()) if (metric instanceof Gauge) metric.reset();
    for (const { name, labels, value = 0 } of gauges) {
      const metric = this.#metrics.get(name);
      if (metric instanceof Gauge) metric.set(labels, value);
    }
    return this.#registry.metrics();
  }
}
