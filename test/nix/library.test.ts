import { join } from 'node:path';
import { expect, test } from 'vitest';
import fields from '../../nix/fields.json' with { type: 'json' };
import { writeFiles } from '../../src/dev/files.ts';
import { projectRoot } from '../../src/dev/places.ts';
import { describeFailure } from '../../src/nix/evaluate.ts';
import { nix, scratch, TOOL } from './support.ts';

async function evaluate(workflow) {
  await writeFiles(scratch, { 'case.nix': `with import ${projectRoot}/nix; mkWorkflowFixture (${workflow})` });
  const { failed, stdout, stderr } = await nix(['eval', '--json', '--file', join(scratch, 'case.nix')]);
  return failed ? describeFailure(stderr).replace(`${scratch}/`, '') : JSON.parse(stdout);
}

const kebab = (key) => key.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** A value with every field of the shape. All text is "a", so that every reference finds its step. */
function filled(shape, spell) {
  if (shape.fields)
    return Object.fromEntries(Object.entries(shape.fields).map(([key, it]) => [spell(key), filled(it, spell)]));
  if (shape.items) return [filled(shape.items, spell)];
  return shape.values ? { 'own-key': filled(shape.values, spell), ownKey: filled(shape.values, spell) } : 'a';
}

test.each([kebab, String])('every field of the schema is taken, spelt by %o', async (spell) => {
  await writeFiles(scratch, { 'all.json': JSON.stringify(filled(fields, spell)) });
  expect(await evaluate('builtins.fromJSON (builtins.readFile ./all.json)')).toEqual(filled(fields, String));
});

test("mkTrigger takes every field of a Trigger's schema", async () => {
  await writeFiles(scratch, {
    'all.json': JSON.stringify(filled(fields.trigger, kebab)),
    'case.nix': `with import ${projectRoot}/nix; mkTrigger "nightly" (builtins.fromJSON (builtins.readFile ./all.json))`,
  });
  const { stdout, stderr } = await nix(['eval', '--json', '--file', join(scratch, 'case.nix')]);
  const manifest = { kind: 'Trigger', metadata: { name: 'nightly' }, spec: filled(fields.trigger, String) };
  expect(JSON.parse(stdout || '{}'), stderr).toMatchObject(manifest);
});

test("users' keys stay as they are, even where they look like fields", async () => {
  const spec = await evaluate(`{
    arguments.always-run = { default = { path-var = [ [ { max-visits = null; } ] ]; }; mount.path-var = "P"; };
    outputs.exit-code = "x";
    steps.user-input = {
      env = { timeout-secs = "1"; KEY.secret-key-ref = { name = "s"; key = "k"; }; };
      mounts.always-run = "ro";
      node-selector."node-role.kubernetes.io/ci" = "yes";
      resources.limits.ephemeral-storage = "1Gi";
      subgraph = { workflow = "w"; arguments.default-template.user-input = 1; };
    };
  }`);
  expect(spec).toEqual({
    arguments: [{ name: 'always-run', default: { 'path-var': [[{ 'max-visits': null }]] }, mount: { pathVar: 'P' } }],
    outputs: { 'exit-code': 'x' },
    steps: [
      {
        name: 'user-input',
        env: { 'timeout-secs': '1', KEY: { secretKeyRef: { name: 's', key: 'k' } } },
        mounts: { 'always-run': 'ro' },
        nodeSelector: { 'node-role.kubernetes.io/ci': 'yes' },
        resources: { limits: { 'ephemeral-storage': '1Gi' } },
        subgraph: { workflow: 'w', arguments: { 'default-template': { 'user-input': 1 } } },
      },
    ],
  });
});

test('the helpers give what one would write out, and null leaves a thing out', async () => {
  const spec = await evaluate(`{
    name = "label";
    description = null;
    arguments = [ (argument.int { name = "n"; }) null ];
    steps = {
      a = script { always-run = true; image = null; env.UNSET = null; } "true";
      b = user-input { allow-submitter = false; timeout-secs = 5; options.later.rejects = true; } "Go?";
      c = subgraph { arguments.n = 1; max-visits = 2; } "child";
      d.user-input.question = "Sure?";
      e = null;
    };
    edges = [ (chain [ "a" "b" "c" ]) (chain [ ]) (edgeIf [ "b" "c" ] "d" "true") ];
  }`);
  expect(spec).toEqual({
    arguments: [{ name: 'n', type: 'int' }],
    steps: [
      { name: 'a', script: 'true', alwaysRun: true, env: {} },
      {
        name: 'b',
        timeoutSecs: 5,
        gate: { question: 'Go?', allowSubmitter: false, options: [{ name: 'later', rejects: true }] },
      },
      { name: 'c', maxVisits: 2, subgraph: { workflow: 'child', arguments: { n: 1 } } },
      { name: 'd', gate: { question: 'Sure?' } },
    ],
    edges: [
      { from: 'a', to: 'b' },
      { from: 'b', to: 'c' },
      { from: ['b', 'c'], to: 'd', condition: { script: 'true' } },
    ],
  });
});

test("an agent's settings stand beside its step's, and its outputSchema stays as written", async () => {
  const schema = {
    $schema: 'x',
    additionalProperties: false,
    required: ['max-visits'],
    properties: { 'max-visits': { enum: [null, [1]], const: null }, name: { maxLength: 3 }, type: {} },
  };
  await writeFiles(scratch, { 'schema.json': JSON.stringify(schema) });
  const spec = await evaluate(`{
    tools.run_it = tool { description = "d"; timeout-secs = 5; arguments.dry-run = argument.bool { }; } "true";
    steps.a = agent {
      harness = "h#m"; tools = [ "run_it" ]; budget.cost-usd = 0.5; time-budget.stuck-secs = 9;
      output-schema = builtins.fromJSON (builtins.readFile ./schema.json);
    } "Go";
  }`);
  expect(spec).toEqual({
    tools: [
      {
        name: 'run_it',
        description: 'd',
        timeoutSecs: 5,
        arguments: [{ name: 'dry-run', type: 'bool' }],
        script: 'true',
      },
    ],
    steps: [
      {
        name: 'a',
        budget: { costUsd: 0.5 },
        timeBudget: { stuckSecs: 9 },
        agent: { harness: 'h#m', tools: ['run_it'], prompt: 'Go', outputSchema: schema },
      },
    ],
  });
});

const BUILD = 'steps.build.script = "true";';

test.each([
  ['{ stepz = [ ]; }', 'case.nix:1: stepz: There is no such attribute. Did you mean "steps"?'],
  [
    '{ name = "ci"; steps.a = script {\n\nalway-run = true; } "x"; }',
    'case.nix:3: ci.steps.a.alway-run: There is no such attribute. Did you mean "always-run"?',
  ],
  ['{ steps = [ { name = "a"; max_visits = 1; } ]; }', /steps\[0]\.max_visits: .* Did you mean "max-visits"/],
  ['{ steps.a.usr-input.question = "?"; }', 'Did you mean "user-input"?'],
  [
    '{ steps.a.retry = { limit = 1; colour = null; }; }',
    /retry\.colour: .* Choose from: backoff-secs, factor, limit, /,
  ],
  ['{ steps.a.env.K.secret-ref = { }; }', /steps\.a\.env\.K\.secret-ref: .* "secret-key-ref"/],
  ['{ steps.a = { always-run = true; alwaysRun = true; }; }', 'always-run: It is also given as "alwaysRun".'],
  ['{ steps.a.gate = { }; }', 'steps.a.gate: It needs "question".'],
  ['{ steps.a.name = "b"; }', 'steps.a: It is also named "b".'],
  ['{ steps.a = "true"; }', 'steps.a: Expected an attribute set, but got string.'],
  ['{ steps.a = script { }; }', 'steps.a: This is a function.'],
  ['{ steps.a = script "true"; }', 'script takes its settings first'],
  ['{ steps.a.script = ./case.nix; }', 'steps.a.script: This is a path.'],
  [
    `{ ${BUILD}\nedges = [ (edge "build" "biuld") ]; }`,
    'case.nix:2: edges[0].to: There is no step "biuld". Did you mean "build"?',
  ],
  [`{ ${BUILD} edges = [ (edge [ "build" "x" ] "build") ]; }`, 'edges[0].from[1]: There is no step "x".'],
  [`{ ${BUILD} edges = [ (edge { } "build") ]; }`, "edges[0].from: Expected a step's name, but got set."],
  [`{ ${BUILD} steps.a.next = [ "x" ]; }`, 'steps.a.next[0]: There is no step "x".'],
  [`{ ${BUILD} steps.a.supersedes = [ "x" ]; }`, 'steps.a.supersedes[0]: There is no step "x".'],
  [`{ ${BUILD} entry = [ "x" ]; }`, 'entry[0]: There is no step "x".'],
  [`{ steps.a.script = "\${${TOOL}}/bin/tool"; }`, /steps\.a: It uses .*tool\.drv.* "packages"/],
  ['[ ]', 'mkWorkflowFixture takes an attribute set, but got list.'],
])('%s is refused', async (workflow, message) => {
  expect(await evaluate(workflow)).toMatch(message);
});

test('a wait is written with its seconds or its time', async () => {
  const { steps } = await evaluate(`{
    steps.a = wait { next = [ "b" ]; } 600;
    steps.b = waitUntil { always-run = true; } "2030-01-31T09:00:00Z";
  }`);
  expect(steps).toEqual([
    { name: 'a', wait: { secs: 600 }, next: ['b'] },
    { name: 'b', wait: { until: '2030-01-31T09:00:00Z' }, alwaysRun: true },
  ]);
});
