/** What to write for a field that another workflow engine has. */
export interface Equivalent {
  /** A field of the object in which the advice applies. */
  beside: string;
  /** The field that would have held the same, and so counts as given. */
  standsFor?: string;
  mend: string;
}

const EDGE = '"edges: [{ from: a, to: b, condition: { script: exit_code == 0 } }]"';
const inStep = (mend: string, standsFor?: string): Equivalent => ({ beside: 'next', standsFor, mend });
const inWorkflow = (mend: string, standsFor?: string): Equivalent => ({ beside: 'edges', standsFor, mend });

const TABLE: Array<[fields: string, Equivalent]> = [
  [
    'depends dependencies dependsOn depends_on needs after runAfter requires',
    inStep('A step names what follows it: put "next: [THIS-STEP]" on each step that it waits for.', 'next'),
  ],
  ['when condition', inStep(`To pass the step over, write "if". To branch, put a condition on an edge: ${EDGE}.`)],
  ['run command commands cmd source shell', inStep('Write the commands under "script".', 'script')],
  ['container', inStep('Give the step itself "image" and "script".', 'script')],
  [
    'template templateRef',
    inStep('Write a "script", or take one of the Workflow\'s "stepTemplates" with "uses: NAME".', 'script'),
  ],
  ['withItems withParam withSequence', inStep('Write "forEach: { items: [a, b] }", and read {{ item }}.', 'forEach')],
  ['matrix strategy', inStep('Write "forEach: { matrix: { node: [22, 24] } }", and read {{ item.node }}.', 'forEach')],
  [
    'outputs',
    inStep('For files, write "artifacts: [{ name: NAME, path: PATH }]". For values, write JSON to $SLUICE_OUTPUT.'),
  ],
  ['retries retryStrategy', inStep('Write "retry: { limit: 3 }".', 'retry')],
  [
    'timeout timeout-minutes activeDeadlineSeconds',
    { beside: 'timeoutSecs', mend: 'Write "timeoutSecs", in seconds.' },
  ],
  [
    'continue-on-error continueOn allow_failure',
    inStep('List the exit codes to tolerate, as in "successExitCodes: [1]".'),
  ],
  ['suspend', inStep('Write "gate: { question: TEXT }", or for a duration "wait: { secs: N }".', 'gate')],
  [
    'caches cachePaths restore_cache save_cache',
    inStep('Write "cachedPaths: [{ path: FOLDER, key: NAME, keyFiles: [FILE] }]".'),
  ],
  [
    'resume session sessionId continueFrom conversation memory',
    { beside: 'prompt', mend: 'To go on with the conversation of a step, write "continue: STEP".' },
  ],
  [
    'reasoning reasoningEffort reasoning_effort thinking',
    { beside: 'harness', mend: 'Write "effort": low, medium or high.' },
  ],
  ['args', { beside: 'headers', mend: 'List the program and its arguments under "command", as in [npx, -y, SERVER].' }],
  ['env', { beside: 'headers', mend: 'Put it on the tool, beside "mcp".' }],
  ['type transport', { beside: 'headers', mend: 'Remove it: "command" means stdio, and "url" Streamable HTTP.' }],
  ['runs-on', inStep('Choose the tools with "image", and the node with "nodeSelector".')],
  ['when if', { beside: 'condition', standsFor: 'condition', mend: 'Write "condition: { script: exit_code == 0 }".' }],
  [
    'evidence attachments details diff',
    { beside: 'question', mend: 'Write "show: [{ title: TITLE, diff: STEP }]", or "text" in place of "diff".' },
  ],
  [
    'doom_loop doomLoop loopDetection loop_detection',
    { beside: 'prompt', mend: 'Write "spiral: { action: stop, repeats: 5 }".' },
  ],
  [
    'cancel-in-progress cancelInProgress',
    { beside: 'onConflict', mend: 'Write "onConflict: replace" to cancel the Runs that are under way.' },
  ],
  [
    'concurrencyPolicy resource_group synchronization',
    { beside: 'concurrency', mend: 'Write "concurrency: { group: NAME, onConflict: queue }", or "replace" or "skip".' },
  ],
  ['concurrency resource_group', inStep('For one step, write "leases: [{ resource: NAME }]".')],
  ['jobs templates tasks', inWorkflow('Write a list under "steps", each with a "name" and a "script".', 'steps')],
  [
    'entrypoint',
    inWorkflow('Write "entry: [STEP]", or nothing to start with the steps that follow no other.', 'entry'),
  ],
  [
    'inputs parameters params',
    inWorkflow('Write "arguments: [{ name: NAME }]", and read {{ args.NAME }}.', 'arguments'),
  ],
  ['env image', inWorkflow('Put it under "defaults" for every step, or on one step.')],
  ['onExit finally', inWorkflow('Give a step without edges "alwaysRun: true", and it runs last.')],
];

export function equivalentOf(key: string, fields: readonly string[]): Equivalent | undefined {
  return TABLE.find(([names, { beside }]) => fields.includes(beside) && names.split(' ').includes(key))?.[1];
}
