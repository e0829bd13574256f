import { createSandbox } from '../../../src/sandbox/index.ts';
import { simulate } from '../../../src/simulation/simulate.ts';

/** Shared by the files of one worker. Its process ends with that worker. */
export const sandbox = createSandbox();

/** A workflow from lines such as `a -> b` or `a -> b if exit_code != 0`, with further fields by step. */
export function workflow(lines, fields = {}, rest = {}) {
  const edges = lines.map((line) => {
    const [, from, to, script] = /^(\S+) -> (\S+)(?: if (.*))?$/.exec(line);
    return { from, to, ...(script && { condition: { script } }) };
  });
  const names = new Set([...edges.flatMap((edge) => [edge.from, edge.to]), ...Object.keys(fields)]);
  const steps = [...names].map((name) => {
    const own = Object.hasOwn(fields, name) ? fields[name] : {};
    return { name, ...(!own.gate && { script: 'true' }), ...own };
  });
  return { steps, edges, ...rest };
}

export const play = (spec, steps = {}, cancelAtSecs = undefined) => simulate(spec, { steps }, sandbox, cancelAtSecs);

export const ofType = (events, type) => events.filter((event) => event.type === type);

const answers = new Map();

/** For generated graphs, whose conditions depend on so little that the real sandbox need answer each case only once. */
export const remembering = {
  render: sandbox.render,
  condition(source, scope) {
    const key = JSON.stringify([source, scope.exit_code, scope.reason, scope.visit, scope.input, scope.run?.failures]);
    if (!answers.has(key)) answers.set(key, sandbox.condition(source, scope));
    return answers.get(key);
  },
};
