import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { loadWorkflow } from '../../../src/cli/commands/lint.ts';
import { parseYamlDocuments } from '../../../src/cli/manifests/documents.ts';
import { readManifests } from '../../../src/cli/manifests/index.ts';
import { formatMessage, lintFiles } from '../../../src/cli/manifests/lint.ts';

const folder = mkdtempSync(join(tmpdir(), 'sluice-lint-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(content: string | Buffer, name = 'a.yaml') {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function lint(...contents: string[]) {
  const { messages } = await lintFiles(contents.map((content, index) => save(content, `${'ab'[index]}.yaml`)));
  return messages.map((message) => formatMessage(message).replace(`${folder}/`, ''));
}

const read = (text: string) => parseYamlDocuments(text, 'a.yaml')[0].object;

const WORKFLOW = `apiVersion: sluice.dev/v1
kind: Workflow
metadata: { name: build }
spec:
  arguments:
    - { name: version, required: true }
  steps:
    - name: compile
      script: |
        echo é {{ args.version }}
`;

const run = (spec: string) =>
  `apiVersion: sluice.dev/v1\nkind: Run\nmetadata: { generateName: b- }\nspec:\n  ${spec}\n`;
const RUN = run('workflowRef: { name: build }\n  arguments:\n    version: "1.10"');

describe('reading', () => {
  test.each(
    Object.entries({
      yes: true,
      On: true,
      n: false,
      yEs: 'yEs',
      '"yes"': 'yes',
      '"x"# comment': 'x',
      '!!str 12': '12',
      '!!int "12"': 12,
      '0123456': 42798,
      '089': 89,
      '0o17': 15,
      '-0x1F': -31,
      '0b11': 3,
      '1_000': 1000,
      '1.10': 1.1,
      '1e3': 1000,
      '.5': 0.5,
      '12e4567': '12e4567',
      '1.2.3': '1.2.3',
      '12:30': '12:30',
      '2024-01-02': '2024-01-02',
    }),
  )('%s is %j, as for kubectl', (text, value) => {
    expect(read(`v: ${text}`)).toEqual({ v: value });
  });

  test('keys are scalars too, and null fields are absent', () => {
    expect(JSON.stringify(read('{ on: 1, 010: 2, __proto__: 3, a: ~, b: , c: [null] }'))).toBe(
      '{"8":2,"true":1,"__proto__":3,"c":[null]}',
    );
  });

  test('a merge replaces earlier fields and yields to later ones', () => {
    const { merged } = read('a: &a { p: 1, q: 1, r: 1 }\nb: &b { r: 2, s: 2 }\nmerged: { p: 0, <<: [*a, *b], q: 0 }');
    expect(merged).toEqual({ p: 1, q: 0, r: 1, s: 2 });
  });

  const bomb = Array.from({ length: 30 }, (_, at) => `k${at + 1}: &k${at + 1} [*k${at}, *k${at}]`).join('\n');

  test.each([
    ['a: 1\nb: 2\na: 3', 'a.yaml:3: The key "a" is given twice'],
    ['a: 1\nb: {{ args.x }}', 'a.yaml:2: A list or map stands where a key belongs. Quote a template'],
    ['a: 1\n---\nb: echo a: b', 'a.yaml:3: Not valid YAML'],
    ['a: &a [*a]', 'No anchor "a"'],
    ['a: ok?\ngate: { question: Ship it? }', /^a.yaml:2: .*Quote "Ship it\?"/],
    ['a: 1\nb: \u001b[31m', 'a.yaml:2: Not valid YAML: it holds the control character \\u001b'],
    ['a:\u00a01\nb: 2', 'no-break space'],
    ['a: .inf', 'JSON has no number .inf'],
    [`k0: &k0 x\n${bomb}`, 'aliases expand'],
  ])('refuses bad YAML %#', (text, says) => {
    expect(() => read(text)).toThrow(says);
  });

  test.each(
    Object.entries({
      'a BOM and CRLF': `\ufeff${WORKFLOW.replaceAll('\n', '\r\n')}`,
      'UTF-16': Buffer.from(`\ufeff${WORKFLOW}`, 'utf16le'),
      'empty documents': `---\n# nothing\n---\n${WORKFLOW}---\n`,
      JSON: JSON.stringify(read(WORKFLOW), null, '\t'),
      'a List': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [read(WORKFLOW)] }),
    }),
  )('a file with %s gives the same object', async (_, content) => {
    expect((await readManifests(save(content))).map(({ object }) => object)).toEqual([read(WORKFLOW)]);
  });
});

describe('lint', () => {
  test("passes sound files, scenarios and other projects' objects", async () => {
    const others = 'apiVersion: argoproj.io/v1alpha1\nkind: Workflow\n---\napiVersion: v1\nkind: ConfigMap\n---\n';
    expect(await lint(RUN, `${others}steps: { compile: [] }\n---\n${WORKFLOW}`)).toEqual([]);
  });

  test('gives the line of each fault, in order', async () => {
    expect(
      await lint(`${RUN}---\n${WORKFLOW}      next:\n        - compil\n      imag: x\n    - script: "true"\n`),
    ).toEqual([
      'a.yaml:21: error: spec.steps[0].imag: Unknown field "imag". Did you mean "image"?',
      'a.yaml:22: error: spec.steps[1].name: The field "name" is required. Add it.',
    ]);
  });

  test('checks a Run against a Workflow of another file', async () => {
    expect(await lint(RUN.replace('"1.10"', '1.10'), WORKFLOW)).toEqual([
      expect.stringMatching(/^a.yaml:7: error: spec.arguments.version: .* the number 1.1. Quote it/),
    ]);
  });

  test("reports an inline Workflow's faults and the arguments' once each", async () => {
    const inline = run('workflow: { steps: [{ name: a }] }\n  arguments: { x: b }');
    expect(await lint(inline)).toEqual([
      expect.stringContaining('a.yaml:5: error'),
      expect.stringContaining('a.yaml:6: error'),
    ]);
  });

  test.each([
    ['name: build', 'name: biuld', /^a.yaml:5: warning: .*none of these files.*Did you mean "build"/],
    ['name: build', 'name: build, revision: abc', /^a.yaml:5: warning: .*would wait/],
    ['generateName: b-', 'name: b, namespace: other', /^a.yaml:5: warning: .*none of these files/],
  ])('warns if the Workflow is absent: %s as %s', async (from, to, says) => {
    const workflow = WORKFLOW.replace('name: build', 'name: build, namespace: ci');
    expect(await lint(RUN.replace(from, to), workflow)).toEqual([expect.stringMatching(says)]);
  });

  test.each([
    ['sluice.dev/v1', 'sluice.dev/v1beta1', ':1: error: apiVersion: "sluice.dev/v1beta1" is not served'],
    ['sluice.dev/v1', 'v1', ':1: error: apiVersion'],
    ['sluice.dev/v1', 'sluice.io/v1', ':1: error: apiVersion'],
    ['kind: Workflow', 'kind: workflow', 'Did you mean "Workflow"?'],
    ['kind: Workflow\n', '', '"kind" is required'],
    ['name: build', 'name: My_Build', ':3: error: metadata.name: "My_Build" must be'],
    ['name: build', 'labels: {}', 'needs a "name"'],
    ['name: build', 'name: b, labels: { v: 1.0 }', 'metadata.labels.v: Expected a string'],
    ['spec:', 'specs:', 'Did you mean "spec"?'],
    [WORKFLOW, '# nothing\n', 'a.yaml: error: It holds no objects.'],
    [WORKFLOW, 'steps: [{ name: a, script: b }]', 'a.yaml:1: error: It is no manifest'],
    [WORKFLOW, 'text', 'a.yaml:1: error: Expected an object'],
  ])('refuses a bad envelope %#', async (from, to, says) => {
    expect(await lint(WORKFLOW.replace(from, to))).toEqual([expect.stringContaining(says)]);
  });
});

describe('loadWorkflow', () => {
  const two = `${WORKFLOW}---\n${WORKFLOW.replace('build', 'test')}`;

  test('finds the only one, a named one or an inline one', async () => {
    expect(await loadWorkflow(save(`${RUN}---\n${WORKFLOW}`))).toMatchObject({
      name: 'build',
      spec: read(WORKFLOW).spec,
    });
    expect(await loadWorkflow(save(two), 'test')).toMatchObject({ name: 'test' });
    const inline = await loadWorkflow(save(run('workflow: { steps: [{ name: a, script: b }] }')));
    expect(inline.spec).toEqual({ steps: [{ name: 'a', script: 'b' }] });
  });

  test.each([
    [two, undefined, '2 Workflows'],
    [two, 'tset', 'Did you mean "test"?'],
    [RUN, undefined, 'no Workflow'],
    [`${WORKFLOW}      next: [z]\n`, undefined, 'a.yaml:11: error: spec.steps[0].next[0]: Unknown step'],
  ])('says why it cannot %#', async (content, name, says) => {
    await expect(loadWorkflow(save(content), name)).rejects.toThrow(says);
  });
});
