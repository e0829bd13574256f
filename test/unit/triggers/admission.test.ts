import { expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { ANNOTATIONS } from '../../../src/api/names.ts';
import { signerOf } from '../../../src/identity/signer.ts';
import { triggerSubmitterOf } from '../../../src/identity/triggers.ts';
import { judgeUpdate, withoutStamps } from '../../../src/server/admission/changes.ts';
import { admitTrigger } from '../../../src/server/admission/triggers.ts';

const keys = signerOf(() => 'made-up');
const RIGHTS = { ann: ['create', 'get', 'delete'], bob: ['create'], eve: [] };
const ci = {
  arguments: [
    { name: 'sha', required: true },
    { name: 'depth', type: 'int' },
  ],
  steps: [{ name: 'a', script: 'true' }],
};
const services = {
  keys,
  installation: installation.parse({ namespace: 'sluice-system', image: 'sluice' }),
  client: {
    create: async (_kind, { spec }) => ({
      status: { allowed: RIGHTS[spec.user].includes(spec.resourceAttributes.verb) },
    }),
    get: async (_kind, { name }) => (name === 'ci' ? { metadata: {}, spec: ci } : undefined),
    request: async () => ({ items: [] }),
  },
};

const run = (args = {}, rest = {}) => ({ workflowRef: { name: 'ci' }, arguments: { sha: 'abc', ...args }, ...rest });
const daily = { schedule: { cron: '@daily' }, run: run() };
const hook = { webhook: { provider: 'gitea', secretKeyRef: { name: 'hooks', key: 'secret' } }, run: run() };
const onRuns = { runs: { events: ['Failed'] }, run: run() };

async function admit(username, spec, oldObject = undefined, metadata = {}) {
  const object = { metadata: { name: 'it', namespace: 'team', ...oldObject?.metadata, ...metadata }, spec };
  const result = await admitTrigger(
    { namespace: 'team', userInfo: { username, groups: [] }, object, oldObject },
    services,
  );
  return { ...result, stored: { spec, metadata: { ...object.metadata, annotations: result.annotations } } };
}

test.each([
  daily,
  { ...hook, when: 'event.body.ref == "main"', run: run({ depth: '{{ event.body.size }}' }) },
  { ...onRuns, when: 'event.run.arguments.env == "prod"', run: run({ sha: '{{ event.run.outputs.sha }}' }) },
])('%j is admitted', async (spec) => {
  const { refusal, warnings } = await admit('ann', spec);
  expect([refusal, warnings]).toEqual([undefined, []]);
});

const cron = (text, timeZone = undefined) => ({ ...daily, schedule: { cron: text, ...(timeZone && { timeZone }) } });

test.each([
  [{ run: run() }, 'spec: A Trigger needs one of'],
  [{ ...daily, ...hook }, 'spec.webhook: A Trigger has one source'],
  [{ schedule: { cron: '@daily' } }, 'spec.run: The field "run" is required'],
  [cron('* * * *'), 'spec.schedule.cron: "* * * *" is no cron expression'],
  [cron('61 * * * *'), 'Invalid value for minute: 61'],
  [cron('0 0 30 2 *'), 'never comes'],
  [cron('@every 1h'), 'is not one of @hourly'],
  [cron('CRON_TZ=UTC 0 0 * * *'), 'Put the zone into "timeZone"'],
  [cron('@daily', 'Europe/Berln'), 'Did you mean "Europe/Berlin"?'],
  [{ ...daily, when: 'event.body.ref == "main"' }, 'Unknown field of event "body"'],
  [{ ...onRuns, when: 'event.run.nmae == "a"' }, 'Did you mean "name"?'],
  [{ ...hook, when: 'args.sha == "a"' }, 'Unknown variable "args"'],
  [
    { ...hook, run: run({ sha: '{{ event.bdy.after }}' }) },
    'spec.run.arguments.sha: Line 1: there is no field of event',
  ],
  [{ ...hook, run: run({ sha: ['{{ args.sha }}'] }) }, 'spec.run.arguments.sha[0]: Line 1: there is no variable'],
  [{ ...hook, run: run({ shah: '{{ event.id }}' }) }, 'spec.run.arguments.shah: Unknown argument'],
  [{ ...hook, run: run({ sha: null }) }, 'The required argument "sha" is missing'],
  [{ ...hook, run: run({ depth: 'deep' }) }, 'spec.run.arguments.depth'],
  [{ ...hook, run: run({}, { retryOf: { name: 'old' } }) }, 'spec.run.retryOf: A Trigger starts fresh Runs'],
  [{ ...hook, run: { workflow: { steps: [{ name: 'a' }] } } }, 'spec.run.workflow.steps[0]'],
])('%j is refused', async (spec, expected) => expect((await admit('ann', spec)).refusal).toContain(expected));

test.each([
  ['eve', daily, 'create'],
  ['bob', onRuns, 'get'],
  ['bob', { ...daily, keep: { failed: 1 } }, 'delete'],
])('%s gains no right through %j', async (user, spec, verb) => {
  expect((await admit(user, spec)).refusal).toContain(`may not ${verb} them`);
});

test('the submitter is whoever last changed the spec, and nobody else can be named', async () => {
  const { stored } = await admit('ann', daily);
  const submitter = async (...request) => triggerSubmitterOf((await admit(...request)).stored, keys);
  const forged = { annotations: { [ANNOTATIONS.submitter]: 'bob' } };
  expect(await submitter('eve', daily, stored, forged)).toBe('ann');
  expect(await submitter('bob', cron('@hourly'), stored)).toBe('bob');
  expect(await submitter('bob', daily, undefined, stored.metadata)).toBe('bob');
  expect(triggerSubmitterOf({ ...stored, spec: { run: daily.run, schedule: daily.schedule } }, keys)).toBe('ann');

  const unsigned = { ...stored, spec: cron('@hourly') };
  expect(triggerSubmitterOf(unsigned, keys)).toBeUndefined();
  expect((await admit('eve', unsigned.spec, unsigned, forged)).refusal).toContain('may not create');
  expect(await submitter('ann', unsigned.spec, unsigned, forged)).toBe('ann');
});

test('whoever may edit a Trigger can suspend it, but not resume it', async () => {
  const suspended = await admit('eve', { ...daily, suspend: true }, (await admit('ann', daily)).stored);
  expect(suspended.refusal).toBeUndefined();
  expect((await admit('eve', daily, suspended.stored)).refusal).toContain('may not create');
});

test.each([
  [cron('@hourly'), true],
  [cron('@daily', 'Asia/Tokyo'), true],
  [{ ...daily, suspend: true }, true],
  [{ ...daily, suspend: false, run: run({ depth: 1 }) }, false],
])('a change to %j starts the schedule afresh: %s', async (spec, expected) => {
  const { annotations } = await admit('ann', spec, (await admit('ann', daily)).stored);
  expect(ANNOTATIONS.scheduledSince in annotations).toBe(expected);
});

test('a Trigger listens to Runs from when it gets "runs", whatever else is edited later', async () => {
  const onRuns = (...events) => ({ runs: { events }, run: daily.run });
  const sinceOf = async (...request) => (await admit('ann', ...request)).annotations[ANNOTATIONS.scheduledSince];
  expect(await sinceOf(onRuns('Failed'), (await admit('ann', daily)).stored)).toBeDefined();
  const { stored } = await admit('ann', onRuns('Failed'));
  expect(stored.metadata.annotations).toHaveProperty([ANNOTATIONS.scheduledSince]);
  stored.metadata.annotations[ANNOTATIONS.scheduledSince] = 'earlier';
  expect(await sinceOf(onRuns('Started'), stored)).toBe('earlier');
});

test('no user can give a Run the note of what started it, or take it away', () => {
  const annotations = { [ANNOTATIONS.startedBy]: 'note' };
  expect(withoutStamps(annotations)).toEqual({});
  const old = { metadata: { annotations }, spec: {} };
  expect(judgeUpdate(old, { metadata: {}, spec: {} }, { username: 'eve', groups: [] }, keys)).toEqual({ annotations });
});
