import { expect, test } from 'vitest';
import { LABELS } from '../../../src/api/names.ts';
import { PODS } from '../../../src/controller/kinds.ts';
import { World } from '../world.ts';
import { script, startRun, stepOf } from './support.ts';

/** The step's container of every Pod that is created from now on, by the Pod's name. */
function containersIn(world) {
  const containers = new Map();
  world.objects.on('change', ({ plural, type, object: { metadata, spec } }) => {
    if (plural === PODS.plural && type === 'ADDED') {
      containers.set(metadata.name, { step: metadata.labels[LABELS.step], ...spec.containers[0] });
    }
  });
  return containers;
}

test('each item runs in a Pod with its own image and resources, and no Pod is made in vain', async () => {
  const world = new World();
  const containers = containersIn(world);
  world.reports.set('test', {});
  const items = [22, 24, 22, 26, 24].map((node) => ({ node, gibs: node - 20 }));
  const run = await startRun(world, 'matrix', {
    steps: [
      script('test', {
        forEach: { items, parallelism: 3 },
        image: 'node:{{ item.node }}',
        resources: { limits: { memory: '{{ item.gibs }}Gi', cpu: 1 } },
      }),
    ],
  });
  await run.succeeds();
  const started = (await run.events('AttemptStarted')).sort((one, other) => one.item - other.item);
  expect(started.map(({ worker }) => containers.get(worker))).toMatchObject(
    items.map(({ node, gibs }) => ({
      image: `node:${node}`,
      resources: { limits: { memory: `${gibs}Gi`, cpu: '1' } },
    })),
  );
  expect(containers.size).toBe(items.length);
  await run.replays();
});

test('a step runs in the image that an earlier one names, and its checkout does not', async () => {
  const world = new World();
  const containers = containersIn(world);
  world.reports.set('build', { output: '{"image":"registry.example/app@sha256:abc\\n"}' }).set('use', {});
  const use = script('use', { image: '{{ steps.build.output.image }}', checkout: { url: 'https://git.example/a' } });
  const run = await startRun(world, 'built', { steps: [script('build', { next: ['use'] }), use] });
  await run.succeeds();
  const images = [...containers.values()].filter(({ step }) => step === 'use').map(({ image }) => image);
  expect(images).toEqual(['sluice', 'registry.example/app@sha256:abc']);
});

test.each([
  [{ image: '{{ args.it }}' }, 'two words', 'image: "two words" is not the name of an image'],
  [{ image: '{{ args.it }}' }, '', 'image: "" is not the name of an image'],
  [{ resources: { requests: { cpu: '{{ args.it }}' } } }, 'many', 'resources.requests.cpu: Expected a quantity'],
  [
    { resources: { requests: { cpu: '{{ args.it }}' }, limits: { cpu: 1 } } },
    '2',
    'The request of 2 is above the limit of 1',
  ],
])('%j with %j fails its step, and names the field', async (settings, it, message) => {
  const world = new World();
  const workflow = { arguments: [{ name: 'it' }], steps: [script('a', settings)] };
  const run = await startRun(world, 'bad', workflow, { arguments: { it } });
  expect(stepOf(await run.finished(), 'a')).toMatchObject({
    reason: 'TemplateError',
    message: expect.stringContaining(message),
  });
  expect(await run.events('PodCreated')).toEqual([]);
});
