import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { installation } from '../../src/api/installation.ts';
import { projectRoot } from '../../src/dev/places.ts';
import { chartObjects } from '../e2e/support/chart.ts';

const nameOf = ({ kind, metadata }) => `${kind}/${metadata.namespace}/${metadata.name}`;

test('the plain file has what the chart installs by default', async () => {
  function comparable(objects) {
    // Helm sorts the keys of a configuration, and leaves the operator's defaults to it.
    for (const { metadata, spec } of objects.filter(({ kind }) => kind === 'Deployment')) {
      const [config] = spec.template.spec.containers[0].env;
      const given = JSON.parse(config.value);
      config.value = metadata.name === 'sluice' ? installation.parse(given) : given;
    }
    return Object.fromEntries(objects.map((object) => [nameOf(object), object]));
  }
  const plain = parseAllDocuments(readFileSync(join(projectRoot, 'install/sluice.yaml'), 'utf8'));
  expect(comparable(plain.map((document) => document.toJS()))).toEqual(comparable(await chartObjects({})));
});

test('the chart refuses a misspelt value, and flakes for a namespace that it does not serve', async () => {
  await expect(chartObjects({ replcas: 2 })).rejects.toThrow('replcas');
  const flakes = [{ url: 'x', namespace: 'b' }];
  await expect(chartObjects({ watchNamespace: 'a', flakes })).rejects.toThrow('watchNamespace is a');
});

test('a second installation, for another namespace, shares no object with the first', async () => {
  async function namesFor(team, installCrds) {
    const values = { watchNamespace: team, libraryNamespace: 'library', installCrds };
    return (await chartObjects(values, { namespace: `sluice-${team}` })).map(nameOf);
  }
  const [first, second] = await Promise.all([namesFor('a', true), namesFor('b', false)]);
  expect(second).toContain('Role/b/sluice-viewer');
  expect(first.filter((name) => second.includes(name))).toEqual([]);
});

test("a provider needs no key, and the operator may read only the others' Secrets", async () => {
  const local = { name: 'local', api: 'openai-chat', baseUrl: 'http://models', maxTokensField: 'max_tokens' };
  const paid = { ...local, name: 'paid', path: '/chat?v=1', keyHeader: 'api-key', keySecret: { name: 'paid-key' } };
  const price = { input: 1, output: 2, longContext: { aboveTokens: 272_000, input: 2, output: 3 } };
  const models = [{ name: 'm', provider: 'local', harnesses: [], namespaces: ['*'], contextTokens: 1_000_000, price }];
  const objects = await chartObjects({ agents: { providers: [local, paid], models } });
  const readable = objects.flatMap(({ rules = [] }) => rules).find((rule) => rule.resourceNames?.includes('paid-key'));
  expect(readable.resourceNames.filter((name) => !name?.startsWith('sluice'))).toEqual(['paid-key']);
  const { spec } = objects.find(({ kind, metadata }) => kind === 'Deployment' && metadata.name === 'sluice');
  const { agents } = installation.parse(JSON.parse(spec.template.spec.containers[0].env[0].value));
  expect(agents).toMatchObject({ providers: [local, paid], models });
});
