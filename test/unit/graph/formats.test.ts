import { describe, expect, test } from 'vitest';
import { edgeCaption, stepCaption } from '../../../src/views/graph/captions.ts';
import { dot } from '../../../src/views/graph/dot.ts';
import { mermaid } from '../../../src/views/graph/mermaid.ts';
import { runPicture, workflowPicture } from '../../../src/views/graph/picture.ts';
import { Story } from '../../../src/views/graph/story.ts';
import { svg } from '../../../src/views/graph/svg.ts';
import { eventsOf, script, when } from '../cli/support.ts';
import { bumpy, landing } from './support.ts';

const pictureOf = async (workflow, scenario) => runPicture(new Story(await eventsOf(workflow, scenario)), 0);

describe("a Run's picture", () => {
  test('has visits, attempts, the rendered pair, and what became of each condition', async () => {
    const { title, steps, edges } = await pictureOf(landing, bumpy);
    expect(title).toBe('simulation: Succeeded after 11s');
    expect(steps.map(stepCaption)).toEqual([
      ['✓ build', '✗✗✓ · 5s · exit 0'],
      ['✓ check ×2', '1s · exit 0'],
      ['✓ fix', 'codex#gpt-5', '1s · exit 0'],
      ['✓ approve', '1s · approve'],
      ['✓ merge', '1s · exit 0'],
      ['- decline', 'skipped'],
      ['✓ report', '1s · exit 0'],
    ]);
    expect(edges.map(edgeCaption).filter(Boolean)).toEqual([
      '✓ exit_code == 1',
      '✓ exit_code == 0',
      '✗ a person refused',
    ]);
  });

  test('tells failures apart by what became of them, and counts items', async () => {
    const steps = [
      { name: 'ask', gate: { question: 'Go?' } },
      script('mended'),
      script('mend', { supersedes: ['mended'] }),
      script('fan', { forEach: { items: [1, 2, 3] } }),
    ];
    const edges = [when('ask', 'mended', 'exit_code == 1'), when('mended', 'mend', 'exit_code == 1')];
    const failing = [{ exitCode: 1 }];
    const scenario = { steps: { ask: failing, mended: failing, fan: [{ items: [{}, {}, { exitCode: 1 }] }] } };
    const picture = await pictureOf({ steps, edges }, scenario);
    expect(picture.steps.map(({ look }) => look)).toEqual(['rejected', 'superseded', 'succeeded', 'failed']);
    expect(picture.steps[3].facts[0]).toBe('2✓ 1✗');
  });

  test('is coloured in each format', async () => {
    const picture = await pictureOf(landing, bumpy);
    expect(mermaid(picture)).toContain('s5("- decline<br/>skipped"):::skipped');
    expect(mermaid(picture)).toContain('s3 -.->|"✗ a person refused"| s5');
    expect(dot(picture)).toContain('"check" -> "fix" [label="✓ exit_code == 1", color="#1a7f37"];');
    expect(svg(picture).match(/class="step succeeded"/g)).toHaveLength(6);
    expect(svg(picture).match(/class="edge /g)).toHaveLength(6);
  });
});

describe("users' text stays text", () => {
  const text = '"]<b>&lt;\\N`$$#9;%%\u001b\uffff';
  const steps = [script('end'), script('constructor')];
  const picture = workflowPicture('<a>"', { steps, edges: [when('end', 'constructor', 'true', text)] });

  test.each([
    [mermaid, '|"#34;#93;#60;b#62;#38;lt#59;#92;N#96;#36;#36;#35;9#59;#37;#37;#92;u001b\ufffd"|'],
    [dot, 'label="\\"]<b>&amp;lt;\\\\N`$$#9;%%\\\\u001b\ufffd"'],
    [svg, '>&#34;]&#60;b&#62;&#38;lt;\\N`$$#9;%%\\u001b\ufffd</text>'],
    [svg, '<title>&#60;a&#62;&#34;</title>'],
  ])('%#', (format, expected) => expect(format(picture)).toContain(expected));
});

test('a graph too large to lay out is refused at once, and still has its other formats', () => {
  const steps = Array.from({ length: 1000 }, (_, at) => script(`s${at}`, { next: at < 999 ? [`s${at + 1}`] : [] }));
  const picture = workflowPicture('long', { steps });
  expect(() => svg(picture)).toThrow('--format dot');
  expect(dot(picture)).toContain('"s998" -> "s999"');
});
