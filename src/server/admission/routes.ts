import { isDeepStrictEqual } from 'node:util';
import type { FastifyInstance } from 'fastify';
import type { Run } from '../../api/run.ts';
import { messageOf } from '../../controller/errors.ts';
import { submitterStamp } from '../../identity/submitter.ts';
import { policyOf, workflowPolicyOf } from '../../validation/index.ts';
import { HttpError } from '../errors.ts';
import type { Services } from '../services.ts';
import { judgeUpdate, withoutStamps } from './changes.ts';
import { withAnsweredGates } from './gates.ts';
import { type AdmissionPaths, publicPath } from './paths.ts';
import { type AdmissionRequest, type AdmissionResult, admissionReview, responseTo, submitted } from './review.ts';
import { surroundingsOf } from './surroundings.ts';
import { judgeTicket, readTicketSecret } from './tickets.ts';
import { admitTrigger } from './triggers.ts';
import { checkNewRun, checkNewWorkflow, resultOf } from './validate.ts';

type Judge = (request: AdmissionRequest, services: Services) => Promise<AdmissionResult>;

const admitWorkflow: Judge = async ({ namespace, object, oldObject }, services) => {
  const workflow = submitted.parse(object);
  // A Workflow that got past admission must still take labels and lose finalizers.
  if (oldObject && isDeepStrictEqual(workflow.spec, submitted.parse(oldObject).spec)) return {};
  const policy = workflowPolicyOf(services.installation, namespace);
  return resultOf(await checkNewWorkflow(workflow, surroundingsOf(services, namespace), policy));
};

const admitRun: Judge = async ({ operation, namespace, dryRun, userInfo, object, oldObject }, services) => {
  const { keys } = services;
  const run = submitted.parse(object);
  if (operation === 'UPDATE') {
    return judgeUpdate(await withAnsweredGates(oldObject as Run, run, services.record.events), run, userInfo, keys);
  }
  const policy = policyOf(services.installation, namespace);
  const findings = await checkNewRun(run, surroundingsOf(services, namespace), { policy, dryRun });
  const stamp = submitterStamp({ ...run.metadata, namespace }, userInfo.username, keys);
  return { ...resultOf(findings), annotations: { ...withoutStamps(run.metadata.annotations), ...stamp } };
};

const admitTicket: Judge = async (request, { client, installation, keys }) =>
  judgeTicket(request, await readTicketSecret(client, installation.namespace), Date.now(), keys);

const JUDGES = { workflows: admitWorkflow, runs: admitRun, ticket: admitTicket, triggers: admitTrigger };

export function registerAdmission(app: FastifyInstance, services: Services, paths: AdmissionPaths): void {
  // Before the body is read, and for every path, so that a stranger learns nothing.
  app.addHook('onRequest', async ({ url }) => {
    if (!(await paths.admits(url.split('?')[0] ?? '')))
      throw new HttpError(403, 'This port answers only the API server.');
  });
  for (const [kind, judge] of Object.entries(JUDGES)) {
    app.post(`${publicPath(kind)}/:secret?`, async ({ body }) => {
      const { request } = admissionReview.parse(body);
      const result = await judge(request, services).catch((error: unknown) => {
        services.log.error('Cannot check a request', { kind, namespace: request.namespace, error });
        return { refusal: `Sluice could not check this request; try again. ${messageOf(error)}` };
      });
      return responseTo(request.uid, result);
    });
  }
}
