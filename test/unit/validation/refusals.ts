/** A refused object. The unit tests check it directly; a cluster test can send the same one through kubectl. */
export interface Refusal {
  name: string;
  kind: 'Workflow' | 'Run';
  spec: unknown;
  /** The one field at fault, as messages print it. */
  field: string;
  /** A part of the message. */
  says: string;
}

const a = { name: 'a', script: 'true' };
const b = { name: 'b', script: 'true' };
const ask = { question: 'Go?' };

const step = (fields: object, rest = {}) => ({ steps: [{ ...a, ...fields }], ...rest });
const gate = (fields: object, rest = {}) => ({ steps: [{ name: 'a', gate: { ...ask, ...fields }, ...rest }] });
const taking = (...declared: object[]) => ({ arguments: declared, steps: [a] });
const when = (script: string) => ({ steps: [a, b], edges: [{ from: 'a', to: 'b', condition: { script } }] });
const given = (declared: object, value: unknown) => ({
  workflow: taking({ name: 'x', ...declared }),
  arguments: { x: value },
});
const call = (fields: object, rest = {}) => ({
  steps: [{ name: 'a', subgraph: { workflow: 'w', ...fields }, ...rest }],
});
const each = (items: unknown, more = {}) => step({ forEach: { items, ...more } });
const directory = { type: 'directory' };
const transparent = { type: 'directory', mount: { mapping: 'transparent' } };

type Row = [name: string, spec: unknown, field: string, says: string];

// biome-ignore format: one case a line
const SHAPES: Row[] = [
  ['a misspelt field', { steps: [{ name: 'a', scirpt: 'true' }] }, 'steps[0].scirpt', 'Did you mean "script"?'],
  ['a misspelt required field', { step: [a] }, 'step', 'Did you mean "steps"?'],
  ['a field named constructor', step({ constructor: 1 }), 'steps[0].constructor', 'Unknown field'],
  ['no steps', { steps: [] }, 'steps', 'must not be empty'],
  ['a step without a name', { steps: [{ script: 'true' }] }, 'steps[0].name', 'required'],
  ['a name with a space', step({ name: 'a b' }), 'steps[0].name', '"a b" must be letters'],
  ['a boolean for a script', step({ script: true }), 'steps[0].script', 'Quote it'],
  ['a number for a variable', step({ env: { V: 1.1 } }), 'steps[0].env.V', 'the number 1.1. Quote it'],
  ['a bad variable name', step({ env: { 'A-B': 'x' } }), 'steps[0].env.A-B', 'must be letters'],
  ['a Secret without a key', step({ env: { V: { secretKeyRef: { name: 's' } } } }), 'steps[0].env.V.secretKeyRef.key', 'required'],
  ['a number among enum values', taking({ name: 'x', type: 'enum', values: ['a', 3] }), 'arguments[0].values[1]', 'Quote it'],
  ['an unknown type', taking({ name: 'x', type: 'lst', default: [] }), 'arguments[0].type', 'Did you mean "list"?'],
  ['one name for a list', { steps: [{ ...a, next: 'b' }, b], entry: ['a'] }, 'steps[0].next', 'brackets'],
  ['depends', step({ depends: 'b' }), 'steps[0].depends', 'put "next: [THIS-STEP]"'],
  ['needs', step({ needs: ['b'] }), 'steps[0].needs', 'put "next: [THIS-STEP]"'],
  ['when', step({ when: 'x' }), 'steps[0].when', 'write "if"'],
  ['matrix', step({ matrix: { a: [1] } }), 'steps[0].matrix', 'forEach: { matrix'],
  ['run', { steps: [{ name: 'a', run: 'make' }] }, 'steps[0].run', 'under "script"'],
  ['withItems', step({ withItems: [1], script: 'echo {{ item }}' }), 'steps[0].withItems', 'forEach: { items'],
  ['when on an edge', { steps: [a, b], edges: [{ from: 'a', to: 'b', when: 'x' }] }, 'edges[0].when', 'condition: { script'],
  ['jobs', { jobs: { a: {} } }, 'jobs', 'under "steps"'],
  ['text for a condition', { steps: [a, b], edges: [{ from: 'a', to: 'b', condition: 'exit_code == 0' }] }, 'edges[0].condition', 'Write condition: { script: "exit_code == 0" }.'],
  ['a number for retry', step({ retry: 3 }), 'steps[0].retry', 'Write retry: { limit: 3 }.'],
  ['a list for env', step({ env: [{ name: 'A', value: 'b' }] }), 'steps[0].env', 'Write env: { NAME: VALUE'],
  ['a map for arguments', step({}, { arguments: { parameters: [] } }), 'arguments', 'Write arguments: [{ name: … }].'],
  ['a word for an option', gate({ options: ['later'] }), 'steps[0].gate.options[0]', 'Write { name: "later" }.'],
  ['a dollar before a value', step({ script: 'echo ${{ run.name }}' }), 'steps[0].script', 'drop the "$"'],
  ['a quoted number', step({ maxVisits: '3' }), 'steps[0].maxVisits', 'Remove the quotes'],
  ['a fraction of a visit', step({ maxVisits: 1.5 }), 'steps[0].maxVisits', 'whole number'],
  ['too many retries', step({ retry: { limit: 101 } }), 'steps[0].retry.limit', 'the limit is 100'],
  ['a negative timeout', step({ timeoutSecs: -1 }), 'steps[0].timeoutSecs', 'the least is 0'],
];

// biome-ignore format: one case a line
const WORKFLOWS: Row[] = [
  ['two steps of one name', { steps: [a, a] }, 'steps[1].name', 'also the name of steps[0]'],
  ['a step of no kind', { steps: [{ name: 'a' }] }, 'steps[0]', 'one of "script", "agent", "gate"'],
  ['a step of two kinds', step({ gate: ask }), 'steps[0]', 'only one of'],
  ['a gate with an image', gate({}, { image: 'debian' }), 'steps[0].image', 'no effect'],
  ['a gate without a question', gate({ question: ' ' }), 'steps[0].gate.question', 'empty'],
  ['a gate that nobody may answer', gate({ approvers: { users: [] } }), 'steps[0].gate.approvers', 'nobody'],
  ['an option listed twice', gate({ options: [{ name: 'later', rejects: true }, { name: 'Later', rejects: true }] }), 'steps[0].gate.options[1].name', 'twice'],
  ['an option without a meaning', gate({ options: [{ name: 'hold' }] }), 'steps[0].gate.options[0].rejects', '"rejects: true"'],
  ['an approval that rejects', gate({ options: [{ name: 'approve', rejects: true }] }), 'steps[0].gate.options[0].rejects', 'fixed'],
  ['an unknown next step', { entry: ['a'], steps: [{ ...a, next: ['biuld'] }, { ...b, name: 'build' }] }, 'steps[0].next[0]', 'Did you mean "build"?'],
  ['an unknown entry', step({}, { entry: ['constructor'] }), 'entry[0]', 'Unknown step "constructor"'],
  ['an unknown source', { steps: [a, b], edges: [{ from: ['a', 'z'], to: 'b' }] }, 'edges[0].from[1]', 'Unknown step "z"'],
  ['an unknown target', step({}, { edges: [{ from: 'a', to: '__proto__' }] }), 'edges[0].to', 'Unknown step "__proto__"'],
  ['an unknown superseded step', step({ supersedes: ['z'] }), 'steps[0].supersedes[0]', 'Unknown step "z"'],
  ['a step that supersedes itself', step({ supersedes: ['a'] }), 'steps[0].supersedes[0]', 'itself'],
  ['an unreachable step', { steps: [a, b], entry: ['a'] }, 'steps[1]', '"b" is unreachable'],
  ['an unreachable loop', { steps: [a, { ...b, next: ['b'] }] }, 'steps[1]', '"b" is unreachable'],
  ['no entry', { steps: [{ ...a, next: ['b'] }, { ...b, next: ['a'] }] }, 'entry', 'entry: [a]'],
  ['next beside a condition on a tolerated code', { ...when('exit_code == 3'), steps: [{ ...a, successExitCodes: [3], next: ['b'] }, b] }, 'steps[0].next', 'both ways would run'],
  ['a plain edge beside a condition on a tolerated code', { steps: [{ ...a, successExitCodes: [3] }, b], edges: [{ from: 'a', to: 'b' }, ...when('exit_code == 3').edges] }, 'steps[0].successExitCodes', 'both ways would run'],
  ['a condition that does not parse', when('exit_code =='), 'edges[0].condition.script', ''],
  ['an unknown variable in a condition', when('exitcode == 0'), 'edges[0].condition.script', 'exit_code'],
  ['an unknown method', when('stdout.contians("x")'), 'edges[0].condition.script', 'contains'],
  ['an undeclared argument in a condition', when('args.nope == 1'), 'edges[0].condition.script', 'nope'],
  ['a template that does not parse', step({ script: 'echo {{ run.name' }), 'steps[0].script', ''],
  ['an undeclared argument in a template', step({ env: { V: '{{ args.nope }}' } }), 'steps[0].env.V', 'nope'],
  ['an unknown step in a template', gate({ question: '{{ steps.nope.stdout }}' }), 'steps[0].gate.question', 'nope'],
  ['an unknown filter', step({ script: 'echo {{ run.name | slugfy }}' }), 'steps[0].script', 'slugify'],
  ['steps in the description', step({}, { description: '{{ steps.a.stdout }}' }), 'description', 'steps'],
  ["steps in the Run's timeout", step({}, { timeoutSecs: '{{ steps.a.stdout }}' }), 'timeoutSecs', 'steps'],
  ['steps in a default', taking({ name: 'x', defaultTemplate: '{{ steps.a.stdout }}' }), 'arguments[0].defaultTemplate', 'steps'],
  ['from in an output', step({}, { outputs: { o: '{{ from }}' } }), 'outputs.o', 'from'],
  ['a duration with a unit', step({ retry: { limit: 1, backoffSecs: '5m' } }), 'steps[0].retry.backoffSecs', '"5m" is not a whole number'],
  ['a timeout of zero', step({}, { defaults: { timeoutSecs: 0 } }), 'defaults.timeoutSecs', 'at once'],
  ['two arguments of one name', taking({ name: 'x' }, { name: 'x' }), 'arguments[1].name', 'also the name'],
  ['an enum without values', taking({ name: 'x', type: 'enum' }), 'arguments[0].values', 'at least one'],
  ['an enum value listed twice', taking({ name: 'x', type: 'enum', values: ['a', 'a'] }), 'arguments[0].values[1]', 'twice'],
  ['values on a string', taking({ name: 'x', values: ['a'] }), 'arguments[0].values', 'type: enum'],
  ['a mount on a string', taking({ name: 'x', mount: {} }), 'arguments[0].mount', 'type: directory'],
  ['two defaults', taking({ name: 'x', default: 'a', defaultTemplate: 'b' }), 'arguments[0].defaultTemplate', 'not both'],
  ['a default of another type', taking({ name: 'x', default: 1.1 }), 'arguments[0].default', 'Quote it'],
  ['a default that reads itself', taking({ name: 'x', defaultTemplate: '{{ args.x }}' }, { name: 'z', defaultTemplate: '{{ args.x }}' }), 'arguments[0].defaultTemplate', 'refers to itself'],
  ['mounts of a string', { ...taking({ name: 'x' }), ...step({ mounts: { x: 'ro' } }) }, 'steps[0].mounts.x', 'not a directory'],
  ['a reserved variable', step({ env: { SLUICE_OUTPUT: 'x' } }), 'steps[0].env.SLUICE_OUTPUT', 'reserved'],
  ['a variable that is also a pathVar', { ...taking({ name: 'x', ...directory, mount: { pathVar: 'V' } }), defaults: { env: { V: 'x' } } }, 'defaults.env.V', 'pathVar'],
  ['a variable too long for Linux', step({ env: { V: 'x'.repeat(127 * 1024 + 1) } }), 'steps[0].env.V', 'the limit is 130048'],
  ['a bad quantity', step({ resources: { limits: { memory: '1GB' } } }), 'steps[0].resources.limits.memory', '"1GB"'],
  ['a misspelt resource', step({ resources: { limits: { memroy: '1Gi' } } }), 'steps[0].resources.limits.memroy', 'Did you mean "memory"?'],
  ['a request above its limit', step({ resources: { requests: { cpu: 1 }, limits: { cpu: '500m' } } }), 'steps[0].resources.requests.cpu', 'above the limit'],
  ['a RuntimeClass that is not allowed', step({ runtimeClass: 'unlisted' }), 'steps[0].runtimeClass', 'does not allow "unlisted"'],
  ['a bad node label', step({ nodeSelector: { zone: 'a b' } }), 'steps[0].nodeSelector.zone', 'label value'],
  ['a toleration of nothing', step({ tolerations: [{ value: 'x' }] }), 'steps[0].tolerations[0]', '"key"'],
  ['a bad workspace size', step({}, { workspace: { size: 'big' } }), 'workspace.size', '"big"'],
  ['a gate for each item', gate({}, { forEach: { items: ['x'] } }), 'steps[0].forEach', 'in a subgraph'],
  ['a cached gate', gate({}, { cache: { key: 'k' } }), 'steps[0].cache', 'never reused'],
  ['a gate with retries', gate({}, { retry: { limit: 1 } }), 'steps[0].retry', 'no effect'],
  ['a subgraph with variables', call({}, { env: { V: 'x' } }), 'steps[0].env', 'no Pod of its own'],
  ['a subgraph with tolerated codes', call({}, { successExitCodes: [3] }), 'steps[0].successExitCodes', 'no effect'],
  ['a bad template deep in the arguments of a subgraph', call({ arguments: { x: ['a', '{{ args.nope }}'] } }), 'steps[0].subgraph.arguments.x[1]', 'nope'],
  ['an item without forEach', step({ env: { V: '{{ item }}' } }), 'steps[0].env.V', 'Only a step with "forEach"'],
  ['an item among the items', each([{ id: '{{ item }}' }]), 'steps[0].forEach.items[0].id', 'not in its "items"'],
  ['a word for items', each('a b'), 'steps[0].forEach.items', 'Expected a list'],
  ['text for items', each('{{ run.name }},{{ run.namespace }}'), 'steps[0].forEach.items', 'gives text'],
  ['a string argument for items', { ...taking({ name: 'x' }), ...each("{{ args['x'] }}") }, 'steps[0].forEach.items', 'type: list'],
  ['too many items', each(Array(1001).fill('x')), 'steps[0].forEach.items', 'the limit is 1000'],
  ['items nested without end', each(JSON.parse('['.repeat(66) + ']'.repeat(66))), `steps[0].forEach.items${'[0]'.repeat(64)}`, 'Flatten'],
  ['more successes than items', each(['x'], { minSuccess: 2 }), 'steps[0].forEach.minSuccess', '2 of 1 items'],
  ['a bad cache key', step({ cache: { key: '{{ steps.nope.stdout }}' } }), 'steps[0].cache.key', 'nope'],
  ['a cache lifetime with a unit', step({ cache: { key: 'k', ttlSecs: '1d' } }), 'steps[0].cache.ttlSecs', '"1d"'],
  ["steps in the Workflow's lease", step({}, { leases: [{ resource: '{{ steps.a.stdout }}' }] }), 'leases[0].resource', 'steps'],
  ['a blank resource', step({ leases: [{ resource: ' ' }] }), 'steps[0].leases[0].resource', 'blank'],
  ['a long resource', step({}, { leases: [{ resource: 'x'.repeat(513) }] }), 'leases[0].resource', 'the limit is 512'],
  ['a wait with a unit', step({ leases: [{ resource: 'r', acquireTimeoutSecs: '5m' }] }), 'steps[0].leases[0].acquireTimeoutSecs', '"5m"'],
  ['a name for a package', step({ packages: ['jq'] }), 'steps[0].packages[0]', 'not a Nix store path'],
];

// biome-ignore format: one case a line
const RUNS: Row[] = [
  ['no Workflow', {}, '', 'needs "workflowRef'],
  ['two Workflows', { workflowRef: { name: 'w' }, workflow: step({}) }, '', 'not both'],
  ['a fault in an inline Workflow', { workflow: step({ next: ['z'] }) }, 'workflow.steps[0].next[0]', 'Unknown step'],
  ['packages without a flake', { workflow: step({ packages: [`/nix/store/${'a'.repeat(32)}-jq`] }) }, 'workflow.steps[0].packages', 'built from a flake'],
  ['a missing argument', { workflow: taking({ name: 'constructor', required: true }) }, 'arguments.constructor', 'is missing'],
  ['an unknown argument', { workflow: taking({ name: 'base-ref' }), arguments: { base_ref: 'x' } }, 'arguments.base_ref', 'Did you mean "base-ref"?'],
  ['a number for a string', given({}, 1.1), 'arguments.x', 'Quote it'],
  ['a boolean for a string', given({}, false), 'arguments.x', 'Quote it'],
  ['a number in a list', given({ type: 'list' }, ['a', 42798]), 'arguments.x', 'Item 2: Expected a string, but got the number 42798. Quote it'],
  ['a word for an int', given({ type: 'int' }, 'three'), 'arguments.x', '"three"'],
  ['an int beyond 2^53', given({ type: 'int' }, '9007199254740993'), 'arguments.x', '9007199254740993'],
  ['a word for a bool', given({ type: 'bool' }, 'maybe'), 'arguments.x', 'true or false'],
  ['a value outside its enum', given({ type: 'enum', values: ['auto', 'never'] }, 'nevr'), 'arguments.x', 'Did you mean "never"?'],
  ['a misspelt field of a directory', given(directory, { claim: 'c', subpath: 'a' }), 'arguments.x', 'Did you mean "subPath"?'],
  ['a subPath that leaves its claim', given(directory, { claim: 'c', subPath: 'a/../..' }), 'arguments.x', 'must stay in the claim'],
  ['an absolute subPath', given(directory, { claim: 'c', subPath: '/a' }), 'arguments.x', 'relative'],
  ['a transparent mount without a path', given(transparent, 'c'), 'arguments.x', 'needs a "path"'],
  ['a relative path', given(transparent, { claim: 'c', path: 'srv' }), 'arguments.x', 'absolute'],
  ['a mount on the root', given(transparent, { claim: 'c', path: '//' }), 'arguments.x', 'collides with /,'],
  ['a mount on the workspace', given(transparent, { claim: 'c', path: '/workspace/' }), 'arguments.x', 'collides with /workspace'],
  ['a mount over the runner', given(transparent, { claim: 'c', path: '/opt' }), 'arguments.x', 'collides with /opt/sluice'],
  ['two mounts in one place', { workflow: taking({ name: 'w', ...directory }, { name: 'x', ...transparent }), arguments: { w: 'c', x: { claim: 'c', path: '/mnt' } } }, 'arguments.x', 'collides with "/mnt/w"'],
];

const PAIR = 'codex#unlisted';
const agent = (fields: object, more = {}, rest = {}) => ({
  steps: [{ name: 'a', agent: { harness: '{{ run.name }}', prompt: 'Go.', ...fields }, ...more }],
  ...rest,
});
const tool = (fields: object, rest = {}) => ({
  steps: [a],
  tools: [{ name: 't', description: 'A tool.', script: 'true', ...fields }],
  ...rest,
});
const recovering = (fields: object) => step({ recover: true }, { recovery: { harness: '{{ run.name }}', ...fields } });
const cloning = (fields: object) => step({ checkout: { url: 'https://git.example/r', ...fields } });

// biome-ignore format: one case a line
const AGENTS: Row[] = [
  ['a pair without a model', agent({ harness: 'codex' }), 'steps[0].agent.harness', 'HARNESS#MODEL'],
  ['an unlisted pair', agent({ harness: PAIR }), 'steps[0].agent.harness', 'not in the catalogue'],
  ['an unlisted tier', agent({ escalate: [PAIR] }), 'steps[0].agent.escalate[0]', 'not in the catalogue'],
  ['an unlisted alternate', agent({ alternates: [PAIR] }), 'steps[0].agent.alternates[0]', 'not in the catalogue'],
  ['an unlisted pair for recovery', recovering({ harness: PAIR }), 'recovery.harness', 'not in the catalogue'],
  ['an empty prompt', agent({ prompt: ' ' }), 'steps[0].agent.prompt', 'empty'],
  ['a slip in a prompt', agent({ prompt: '{{ experience }}' }), 'steps[0].agent.prompt', 'Did you mean "experiences"?'],
  ['a slip in a tier', agent({ escalate: ['{{ args.x }}'] }), 'steps[0].agent.escalate[0]', 'no argument "x"'],
  ['an item in shared instructions', agent({}, {}, { instructions: '{{ item }}' }), 'instructions', 'forEach'],
  ['steps in the pair for recovery', recovering({ harness: '{{ steps.a.stdout }}' }), 'recovery.harness', 'no variable "steps"'],
  ['no time for a diagnosis', recovering({ timeoutSecs: 0 }), 'recovery.timeoutSecs', 'at once'],
  ['recover without recovery', step({ recover: true }), 'steps[0].recover', 'no "recovery"'],
  ['an unknown tool', agent({ tools: ['shel'] }), 'steps[0].agent.tools[0]', 'Did you mean "shell"?'],
  ['a tool declared twice', agent({ tools: ['read', 'read'] }), 'steps[0].agent.tools[1]', 'twice'],
  ['a tool named like a built-in', tool({ name: 'edit' }), 'tools[0].name', 'built-in'],
  ['two tools of one name', { steps: [a], tools: [...tool({}).tools, ...tool({}).tools] }, 'tools[1].name', 'tools[0]'],
  ["a tool's argument that hides the Workflow's", tool({ arguments: [{ name: 'x' }] }, { arguments: [{ name: 'x' }] }), 'tools[0].arguments[0].name', 'sees both'],
  ["a tool's enum without values", tool({ arguments: [{ name: 'x', type: 'enum' }] }), 'tools[0].arguments[0].values', 'needs "values"'],
  ["a slip in a tool's script", tool({ arguments: [{ name: 'branch' }], script: 'echo {{ args.brnch }}' }), 'tools[0].script', 'Did you mean "branch"?'],
  ["a tool's argument in a step", { ...tool({ arguments: [{ name: 'x' }] }), ...step({ script: 'echo {{ args.x }}' }) }, 'steps[0].script', 'no argument "x"'],
  ["a tool's reserved variable", tool({ env: { SLUICE_X: '1' } }), 'tools[0].env.SLUICE_X', 'reserved'],
  ["a tool's forbidden RuntimeClass", tool({ runtimeClass: 'kata' }), 'tools[0].runtimeClass', 'does not allow'],
  ["a tool's unknown mount", tool({ mounts: { x: 'ro' } }), 'tools[0].mounts.x', 'not a directory'],
  ['a tool that could never mount the workspace', tool({}, agent({ tools: ['t'] }, {}, { workspace: { accessModes: ['ReadWriteOncePod'] } })), 'workspace.accessModes', 'Use ReadWriteOnce'],
  ['an unknown type in a schema', agent({ outputSchema: { properties: { ok: { type: 'bool' } } } }), 'steps[0].agent.outputSchema', '/properties/ok/type must be equal to one of the allowed values: array, boolean'],
  ['a dead reference in a schema', agent({ outputSchema: { $ref: '#/$defs/x' } }), 'steps[0].agent.outputSchema', '#/$defs/x'],
  ['a bad pattern in a schema', agent({ outputSchema: { properties: { x: { pattern: '(' } } } }), 'steps[0].agent.outputSchema', 'regular expression'],
  ['a schema for no object', agent({ outputSchema: { type: 'string' } }), 'steps[0].agent.outputSchema', 'type: object'],
  ['a huge schema', agent({ outputSchema: { description: 'x'.repeat(40_000) } }), 'steps[0].agent.outputSchema', 'the limit is'],
  ['an empty budget', step({}, { budget: {} }), 'budget', 'limits nothing'],
  ["a step's empty budget", agent({}, { budget: {} }), 'steps[0].budget', 'limits nothing'],
  ['an empty time budget', step({ timeBudget: {} }), 'steps[0].timeBudget', 'no time'],
  ['minutes in a time budget', step({ timeBudget: { stuckSecs: '5m' } }), 'steps[0].timeBudget.stuckSecs', 'whole number'],
  ['a slip in a check', step({ check: 'lint {{ args.x }}' }), 'steps[0].check', 'no argument "x"'],
  ['a slip in a branch', cloning({ branch: '{{ run.nam }}' }), 'steps[0].checkout.branch', 'Did you mean "name"?'],
  ['an option for a ref', cloning({ ref: '--all' }), 'steps[0].checkout.ref', 'leading "-"'],
  ['a checkout outside the workspace', cloning({ path: '../tmp' }), 'steps[0].checkout.path', 'not within /workspace'],
  ['a budget on a gate', gate({}, { budget: { tokens: 1 } }), 'steps[0].budget', 'no model'],
  ['recover on a gate', gate({}, { recover: true }), 'steps[0].recover', 'no effect'],
  ['a check on a subgraph', call({}, { check: 'true' }), 'steps[0].check', 'no effect'],
];

const rows = (kind: Refusal['kind'], table: Row[]): Refusal[] =>
  table.map(([name, spec, field, says]) => ({
    name,
    kind,
    spec,
    field: field ? `spec.${field}` : 'spec',
    says,
  }));

export const REFUSALS: Refusal[] = [
  ...rows('Workflow', SHAPES),
  ...rows('Workflow', WORKFLOWS),
  ...rows('Workflow', AGENTS),
  ...rows('Workflow', [['a budget of nothing', step({}, { budget: { costUsd: 0 } }), 'budget.costUsd', 'above 0']]),
  ...rows('Run', RUNS),
  ...rows('Run', [["a Run's empty budget", { workflow: step({}), budget: {} }, 'budget', 'limits nothing']]),
];
