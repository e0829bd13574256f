import { z } from 'zod';

/** Without credentials, which belong in a Secret. */
const ENDPOINT = /^(https?:\/\/[^\s/@?#]+(\/[^\s?#]*)?)?$/;

const s3 = z.strictObject({
  bucket: z
    .string()
    .regex(/^([A-Za-z0-9][\w.-]*)?$/, "Give the bucket's name alone. A folder in it goes into blobs.s3.prefix.")
    .default('')
    .describe('An existing bucket, for blobs and for the logs of Runs that have ended. Empty means MongoDB.'),
  prefix: z
    .string()
    .regex(/^([\w-][\w.-]*(\/[\w-][\w.-]*)*\/?)?$/, 'Write the prefix as FOLDER or FOLDER/FOLDER.')
    .default('')
    .describe('The folder in the bucket under which Sluice keeps everything.'),
  endpoint: z
    .string()
    .regex(ENDPOINT, 'Write the endpoint as https://HOST:PORT, and put its keys into blobs.s3.existingSecret.')
    .default('')
    .describe("The store's URL. Empty means Amazon S3."),
  region: z.string().min(1).default('us-east-1').describe("The bucket's region."),
  virtualHosted: z
    .boolean()
    .default(false)
    .describe("Puts the bucket into the endpoint's host name instead of its path. Amazon S3 is always called so."),
  existingSecret: z
    .string()
    .default('')
    .describe(
      "A Secret in Sluice's namespace with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Empty means the AWS SDK's usual sources.",
    ),
});
export type S3Settings = z.infer<typeof s3>;

/** Where artifacts, cached paths and transcripts are kept, and how much of them: the chart's `blobs` values. */
export const blobSettings = z.strictObject({
  maxMiB: z.int().positive().max(65_536).default(4096).describe('The largest artifact or cached path.'),
  namespaceMiB: z.int().positive().default(10_240).describe('The most that one namespace may keep.'),
  s3: s3.prefault({}),
});
export type BlobSettings = z.infer<typeof blobSettings>;
