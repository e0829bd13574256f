import { z } from 'zod';
import { objectName, resources } from './fields.ts';

export const STORE_PATH = /^\/nix\/store\/[0-9a-z]{32}-[\w+.?=-]+$/;

/** Where a store's claim has the folders that steps mount as /nix/store. */
export const CLOSURES = 'closures';

export const flakeSource = z.strictObject({
  url: z.string().min(1).max(2048).describe('A flake reference, pinned to a commit or by `narHash`.'),
  secretRef: z
    .strictObject({ name: objectName.describe('A Secret in the same namespace, with `username` and `password`.') })
    .optional()
    .describe("The credential for the URL's host. Only the step that fetches has it."),
});
export type FlakeSource = z.infer<typeof flakeSource>;

export const flakeSpec = flakeSource.extend({
  name: z.string().min(1).max(253).optional().describe("The name under `tix.workflows`. Default: the Workflow's own."),
});

/** The chart's `flakes`: each of their workflows is kept as a Workflow in that namespace. */
export const inventories = z.array(flakeSource.extend({ namespace: objectName })).default([]);
export type Inventory = z.infer<typeof inventories>[number];

/** The chart's `nix`. */
export const nixSettings = z
  .strictObject({
    image: z.string().default('').describe("The Dockerfile's `nix` target. Without it no flake is evaluated."),
    resources: resources.default({ requests: { cpu: '100m', memory: '256Mi' } }).describe('For the Pods that run Nix.'),
    scratchSize: z.string().default('5Gi').describe('The volume for sources, which lasts for one evaluation.'),
    storeSize: z.string().default('10Gi').describe('The volume for the packages of one flake in one namespace.'),
    storageClass: z.string().default('').describe("For both. Empty means the cluster's default class."),
    storeAccessMode: z
      .enum(['ReadWriteOnce', 'ReadWriteMany'])
      .default('ReadWriteOnce')
      .describe('ReadWriteOnce keeps the steps that use a store on one node.'),
    substituters: z.array(z.string()).default([]).describe('Binary caches. Without any, all is built from source.'),
    trustedPublicKeys: z.array(z.string()).default([]).describe('The keys that those caches sign with.'),
    timeoutSecs: z.int().positive().default(600).describe('For fetching, and again for evaluating.'),
    buildTimeoutSecs: z.int().positive().default(3600).describe("For building one Workflow's packages."),
  })
  .prefault({});
export type NixSettings = z.infer<typeof nixSettings>;

export const flakeStatus = z.strictObject({
  revision: z.string().optional().describe('The commit that was evaluated.'),
  narHash: z.string().optional().describe("The hash of the flake's files."),
  definition: z.record(z.string(), z.unknown()).optional().describe('The spec that the flake gave, which Runs use.'),
  store: z
    .strictObject({
      claim: z.string().describe('The claim that holds the Nix store.'),
      closures: z.record(z.string(), z.array(z.string())).describe('For each package, the store paths that it needs.'),
      folders: z.array(z.string()).optional().describe("The claim's folders that each hold one step's closure."),
    })
    .optional()
    .describe("Where the steps' packages were built."),
  run: z.string().optional().describe('The latest Run that evaluated the flake. Its record has the logs.'),
  retries: z.int().optional().describe('How often the evaluation of this generation has been started again.'),
  retryAt: z.string().optional().describe('When the next try is due.'),
});
export type FlakeStatus = z.infer<typeof flakeStatus>;

/** The commit in a reference, as `?rev=COMMIT` or as in `github:OWNER/REPO/COMMIT`. */
export const COMMIT_IN_URL =
  /(?<=[?&]rev=)[0-9a-f]{40}(?=&|$)|(?<=^(?:github|gitlab|sourcehut):[^?]+\/)[0-9a-f]{40}(?=\?|$)/;
