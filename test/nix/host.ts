import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { afterAll } from 'vitest';
import { prepareStart } from '../../src/evaluation/start.ts';
import { CHECKOUT_SCRIPT } from '../../src/pods/checkout.ts';
import { IDENTITY } from '../../src/runner/git-config.ts';
import { interpreterOf } from '../../src/runner/interpreter.ts';
import { createSandbox } from '../../src/sandbox/index.ts';
import { play } from '../../src/simulation/play.ts';
import { verdict } from './recipes.ts';
import { scratch } from './support.ts';

export const sandbox = createSandbox();
afterAll(() => sandbox.close());

const COMMIT = 'commit() { echo "$2" >"$1"; git add -- "$1"; git commit -qm "$1: $2"; }';

/** A folder with the repository `shop`, whose check fails for a file named `broken`. */
export function shop(setup = '') {
  const root = mkdtempSync(join(scratch, 'recipe '));
  const [repo, workspace] = [join(root, 'shop'), mkdtempSync(join(scratch, 'workspace-'))];
  mkdirSync(repo);
  writeFileSync(join(root, '.gitconfig'), IDENTITY);
  const base = {
    PATH: process.env.PATH,
    HOME: root,
    TMPDIR: root,
    REPO: root,
    SOURCE_REPO: root,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  /** Runs a script under the shell, and with the options, that a Pod gives it. */
  function exec(script, { cwd = repo, env = {}, reject = true } = {}) {
    const file = join(scratch, 'script');
    writeFileSync(file, script);
    const { argv, setup } = interpreterOf(script, { ...base, ...env });
    const options = { cwd, env: { ...base, ...env, ...setup }, extendEnv: false, reject, timeout: 100_000 };
    return execaSync(argv[0], [...argv.slice(1), file], options);
  }
  const sh = (script, cwd = repo) => exec(`${COMMIT}\n${script}`, { cwd }).stdout;
  sh(`git init -q -b main; echo '! ls broken' >check; chmod +x check; git add check; commit stock pears\n${setup}`);
  return { root, repo, workspace, exec, sh };
}

/**
 * Runs a workflow with the real engine, and its scripts with the host's git. `acts` has, by step, what is done at each
 * visit, the last repeating: an agent's work or a colleague's while a gate is open as shell, or the reviewers' verdicts.
 * A gate is approved, unless its act is `reject`.
 */
export async function runOnHost(spec, { root, workspace, exec, sh }, args, acts = {}, experiences = []) {
  const here = (text) => text.replaceAll('/workspace', workspace).replaceAll('/mnt/repo', join(root, 'shop'));
  const [route, prompts, streams, posted, logs, shown] = [[], {}, new Map(), [], {}, {}];
  const cloned = new Set();
  const isShared = spec.workspace || spec.steps.some((step) => step.checkout);

  function runScript({ step, visit, inputs }) {
    const files = { SLUICE_OUTPUT: join(root, 'output'), SLUICE_EXPERIENCES: join(root, 'experiences') };
    for (const file of Object.values(files)) writeFileSync(file, '');
    const env = { ...inputs.env, ...files };
    // Without a `workspace`, each Pod has a folder of its own.
    const cwd = isShared ? here(inputs.workingDir ?? '/workspace') : mkdtempSync(join(scratch, 'pod-'));
    const { exitCode, stdout, stderr } = exec(here(inputs.script), { cwd, env, reject: false });
    const [output, lines] = Object.values(files).map((file) => readFileSync(file, 'utf8'));
    posted.push(...lines.split('\n').filter(Boolean));
    streams.set(`${step}/${visit}`, { stdout, stderr });
    logs[step] = `${stdout}\n${stderr}`;
    return { exitCode, output: output || undefined, worker: `${step}/${visit}` };
  }

  function runAgent({ step, inputs: { agent, checkout, check, env } }, act) {
    prompts[step] = `${agent.instructions}\n${agent.prompt}`;
    const cwd = here(checkout?.path ?? '/workspace/repo');
    if (checkout && !cloned.has(cwd)) {
      const { url, ref, branch = '' } = checkout;
      const env = { CHECKOUT_URL: here(url), CHECKOUT_REF: ref, CHECKOUT_BRANCH: branch, CHECKOUT_PATH: cwd };
      const own = { CHECKOUT_KEY: 'checkout', SLUICE_OUTPUT: join(root, 'output') };
      exec(CHECKOUT_SCRIPT, { cwd: workspace, env: { ...env, ...own } });
      cloned.add(cwd);
    }
    if (act === 'crash') return { exitCode: 1, reason: 'HarnessFailed' };
    if (step === 'review') return { output: JSON.stringify(act ?? verdict('ACK')) };
    sh(act ?? '', cwd);
    return check && exec(here(check), { cwd, env, reject: false }).failed ? { exitCode: 1, reason: 'CheckFailed' } : {};
  }

  function perform(task) {
    if (!task.item && task.attempt <= 1) route.push(task.step);
    const act = acts[task.step]?.[task.visit - 1] ?? acts[task.step]?.at(-1);
    if (task.inputs.agent) return runAgent(task, Array.isArray(act) ? act[task.item] : act);
    if (!task.inputs.question) return runScript(task);
    prompts[task.step] = task.inputs.question;
    shown[task.step] = task.inputs.evidence;
    const acknowledged = act !== 'reject';
    if (acknowledged) logs[task.step] = sh(act ?? '');
    return { input: { acknowledged, option: acknowledged ? 'approve' : 'reject', comment: '', by: 'test' } };
  }

  // The engine asks for an outcome again until its time has come.
  const outcomes = new Map();
  const run = { name: 'run-1', namespace: 'default', uid: 'run-1' };
  const { state } = await play(await prepareStart(run, spec, args, sandbox), {
    sandbox,
    experiences: async () => experiences,
    readStream: async (worker, stream) => streams.get(worker)?.[stream] ?? '',
    outcomeOf(task) {
      const key = [task.step, task.visit, task.item, task.attempt].join('/');
      if (!outcomes.has(key)) outcomes.set(key, { exitCode: 0, reason: '', ...perform(task) });
      return { result: outcomes.get(key), ms: 1000 };
    },
  });
  const { phase, message } = state.ending;
  const story = JSON.stringify({ message, route, logs }, null, 1);
  return { phase, story, route: route.join(' '), prompts, shown, logs, posted, outputs: state.outputs?.values };
}
