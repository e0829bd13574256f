import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { installPrometheus } from '../../../src/dev/tools/prometheus.ts';
import { byName, chartObjects } from './chart.ts';

export const ALL_ON = { serviceMonitor: { enabled: true }, alerts: { enabled: true }, dashboard: { enabled: true } };

/** The chart's objects as Helm renders them, by `KIND/NAME`. */
export const rendered = async (monitoring: object) => byName(await chartObjects({ monitoring }));

/** Lasts as long as the test. */
function folderWith(files: Record<string, object>) {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-prometheus-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(content));
  return folder;
}

export async function promtool(args: string[], { files = {}, input = '' }) {
  return execa((await installPrometheus()).promtool, args, { cwd: folderWith(files), input, timeout: 60_000 });
}

async function freeAddress() {
  await using probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  return `127.0.0.1:${probe.address().port}`;
}

/** A Prometheus that scrapes these URLs on loopback every two seconds, until the test ends. */
export async function startPrometheus(job: string, urls: URL[], rules: object) {
  const targets = urls.map(({ host, pathname }, at) => ({
    targets: [host],
    labels: { __metrics_path__: pathname, instance: `replica-${at}` },
  }));
  const config = {
    global: { scrape_interval: '2s', evaluation_interval: '2s' },
    rule_files: ['rules.yml'],
    scrape_configs: [{ job_name: job, honor_labels: true, static_configs: targets }],
  };
  const address = await freeAddress();
  const flags = ['--config.file=prometheus.yml', '--storage.tsdb.path=data', `--web.listen-address=${address}`];
  const server = execa((await installPrometheus()).prometheus, flags, {
    cwd: folderWith({ 'prometheus.yml': config, 'rules.yml': rules }),
    reject: false,
    timeout: 600_000,
  });
  onTestFinished(async () => {
    server.kill();
    await server;
  });

  async function ask(path: string, parameters = {}) {
    const response = await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(parameters)}`);
    if (!response.ok) throw new Error(`${JSON.stringify(parameters)}: ${await response.text()}`);
    return (await response.json()).data;
  }
  const values = async (query: string) => (await ask('query', { query })).result.map(({ value }) => Number(value[1]));
  return { ask, values };
}
