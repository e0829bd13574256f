import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { likelyNext } from '../../../src/engine/lookahead.ts';
import { fold } from '../../../src/engine/state.ts';
import { replay, replayEdited } from '../../../src/simulation/replay.ts';
import { noAttempt } from '../../../src/views/attempts.ts';
import { Progress } from '../../../src/views/text/progress.ts';
import { explainStep } from '../../../src/views/why/explain.ts';
import { mcpOffers } from '../../../src/workflow/mcp.ts';
import { plain } from '../cli/support.ts';
import { ofType, play, sandbox } from './support.ts';

const listing = (name, names, call = 1) => ({
  entry: { name },
  call,
  tools: names.map((own) => ({ name: own, description: '', inputSchema: {} })),
});

describe('the names of tools', () => {
  test.each([
    [[listing('git', ['get-log', 'a.b/c'])], [], ['git__get-log', 'git__a_b_c']],
    [
      [listing('a', ['b__c', 'x-y', 'x_y']), listing('a__b', ['c'])],
      [],
      ['a__b__c', 'a__x-y', 'a__x_y_2', 'a__b__c_2'],
    ],
    [[listing('git', ['push'])], ['git__push'], ['git__push_2']],
    [[listing('e'.repeat(48), ['list_issues'])], [], [`${'e'.repeat(38)}__list_issues`]],
  ])('%#', (listings, capsules, names) => {
    expect(mcpOffers(listings, capsules).map(({ name }) => name)).toEqual(names);
  });

  test('always differ, and fit every provider behind the longest prefix', () => {
    const word = fc.string({ unit: fc.constantFrom('a', '_', '-', '.', '😀', 'a'.repeat(30)), maxLength: 4 });
    const entry = fc.stringMatching(/^a[a_-]{0,47}$/);
    const property = fc.property(fc.array(fc.tuple(entry, fc.array(word))), (servers) => {
      const listings = servers.map(([name, names], at) => listing(name, names, at + 1));
      const names = mcpOffers(listings, []).map(({ name }) => `mcp__sluice__${name}`);
      expect(new Set(names).size).toBe(servers.flatMap(([, own]) => own).length);
      for (const name of names) expect(name).toMatch(/^[\w-]{1,64}$/);
    });
    fc.assert(property);
  });
});

const server = (name, command = ['serve']) => ({ name, mcp: { command }, allow: ['find'] });
const agent = (tools) => ({ harness: 'h#m', prompt: 'Go.', tools });
const ports = { sandbox, readStream: async () => '' };

test('every attempt of every item has its own servers, and a replay agrees', async () => {
  const step = {
    name: 'a',
    agent: agent(['one', 'two']),
    forEach: { items: [1, 2] },
    retry: { limit: 1, backoffSecs: 5 },
  };
  const workflow = { tools: [server('one'), server('two'), server('unused')], steps: [step] };
  const { phase, events } = await play(workflow, { a: [{ attempts: [{ exitCode: 1 }, {}] }] });
  expect(phase).toBe('Succeeded');
  const of = (type) => ofType(events, type).filter(({ item }) => item === 1);
  expect(of('McpServerDue').map(({ call, tool, at }) => [call, tool, at])).toEqual([
    [1, 'one', 0],
    [2, 'two', 0],
    [3, 'one', 6000],
    [4, 'two', 6000],
  ]);
  expect(of('CallEnded').map(({ result }) => result.reason)).toEqual(['', '', '', '']);
  expect((await replay(events, ports)).divergence).toBeUndefined();
  expect(await replayEdited(events, workflow, ports)).toEqual({ differences: [], assumed: [], phase });
});

test("a fault in a server's template fails its agent, which does not start", async () => {
  const workflow = { tools: [server('one', ['{{ steps.a.stdout }}'])], steps: [{ name: 'a', agent: agent(['one']) }] };
  const { phase, events } = await play(workflow);
  expect([phase, ofType(events, 'AttemptStarted')]).toEqual(['Failed', []]);
  expect(ofType(events, 'VisitEnded')[0].result.message).toMatch(
    /server "one" .* could not start\. mcp\.command\[0\]: /,
  );
});

describe('a step after another', async () => {
  const steps = [
    { name: 'first', script: '', next: ['a'] },
    { name: 'a', agent: agent(['one']) },
  ];
  const played = (await play({ tools: [server('one')], steps })).events;
  const isStart = (step, call) => (it) => it.type === 'AttemptStarted' && it.step === step && it.call === call;
  const call = { step: 'a', visit: 1, call: 2, at: 1000 };
  const events = played.toSpliced(
    played.findIndex(isStart('a')) + 1,
    0,
    { type: 'ToolCalled', ...call, id: 'x', tool: 'one__find', arguments: { q: 1 }, mcp: { server: 1, tool: 'find' } },
    { type: 'McpCallAnswered', ...call, isError: false, text: 'Found\nit.' },
  );

  test('has one early Pod for its server, and none once that runs', () => {
    const wantsAt = (...what) => likelyNext(fold(events.slice(0, events.findIndex(isStart(...what)) + 1)));
    expect(wantsAt('first')).toEqual([{ step: 'a', role: 'tool.one' }, { step: 'a' }]);
    expect([wantsAt('a', 1), wantsAt('a')]).toEqual([[{ step: 'a' }], []]);
  });

  test('tells of its server and its calls', () => {
    const progress = new Progress();
    const told = plain(events.flatMap((event) => progress.lines(event))).map((line) => line.trim());
    expect(told.filter((line) => line.includes('a:'))).toEqual([
      '1s ▶ a:1 starts the MCP server one',
      '1s - a:1 offers 1 tool: find',
      '1s ▶ a:2 calls one__find {"q":1}',
      '1s ✓ a:2 was answered: Found it.',
      '2s ✓ a:1 succeeded [1s]',
    ]);
    expect(noAttempt(events, call).message).toContain('whose logs are those of a:1');
    const why = JSON.stringify(explainStep(events, 'a'));
    expect(why).toMatch(
      /started the MCP server one \(call 1\).*offered 1 tool: find.*\(call 2\), which was answered: Found it\."/,
    );
  });
});
