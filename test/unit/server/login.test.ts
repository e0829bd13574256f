import fastify from 'fastify';
import { expect, test, vi } from 'vitest';
import { signerOf } from '../../../src/identity/signer.ts';
import { callerOf, isPass, passOf, podOf, signedName, workerToken } from '../../../src/identity/workers.ts';
import { RUNNER_AUDIENCE, RUNNER_PATHS } from '../../../src/protocol/runner.ts';
import { proves, registerLogin } from '../../../src/server/runner/login.ts';

const keys = signerOf(() => 'key');
const caller = { run: { namespace: 'team', name: 'run', uid: 'u' }, worker: 'pod' };
const userOf = (namespace, pod) => ({
  username: `system:serviceaccount:${namespace}:default`,
  extra: pod && { 'authentication.kubernetes.io/pod-name': [pod] },
});
const review = { authenticated: true, audiences: [RUNNER_AUDIENCE], user: userOf('team', 'pod') };

test.each([
  ['of this Pod', {}, true],
  ['that is not valid', { authenticated: undefined }, false],
  ['for the API server', { audiences: ['https://kubernetes.default.svc'] }, false],
  ['of another Pod', { user: userOf('team', 'other') }, false],
  ['of no Pod', { user: userOf('team', undefined) }, false],
  ['of a Pod of that name in another namespace', { user: userOf('team-b', 'pod') }, false],
])('a token %s', (_, change, expected) => expect(proves({ ...review, ...change }, caller)).toBe(expected));

test("a Pod's signed name is no token, and a pass is for one process in one Pod", () => {
  expect(callerOf(signedName(caller, keys), keys)).toBeUndefined();
  expect(podOf(workerToken(caller, keys), keys)).toBeUndefined();
  const pass = passOf(caller, 'p', keys);
  const uses = [isPass(pass, caller, 'p', keys), isPass(pass, caller, 'q', keys)];
  expect([...uses, isPass(pass, { ...caller, worker: 'other' }, 'p', keys)]).toEqual([true, false, false]);
});

test("wrong logins from one address cost few reviews, and do not use up the runner's share", async ({
  onTestFinished,
}) => {
  const clock = vi.spyOn(Date, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const create = vi.fn(async (_kind, { spec }) => ({ status: spec.token === 'projected' ? review : {} }));
  const app = fastify();
  await registerLogin(app, { client: { create }, keys });
  const logIn = (remoteAddress, proof, bearer = signedName(caller, keys)) =>
    app.inject({
      method: 'POST',
      url: RUNNER_PATHS.login,
      remoteAddress,
      headers: { authorization: `Bearer ${bearer}` },
      body: { process: 'a-process', proof },
    });

  expect((await logIn('10.0.0.9', 'projected', 'team/run/u/pod/made-up')).statusCode).toBe(401);
  const wrong = await Promise.all(Array.from({ length: 20 }, () => logIn('10.0.0.9', 'made-up')));
  expect(new Set(wrong.map(({ statusCode }) => statusCode))).toEqual(new Set([401, 429]));
  expect(create).toHaveBeenCalledTimes(5);
  expect(callerOf((await logIn('10.0.0.2', 'projected')).json().token, keys)).toEqual(caller);
});
