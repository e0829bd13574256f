import { z } from 'zod';

export const MOST_CACHED_PATHS = 10;

const text = z.string().min(1).max(4096);

const cachedPath = z.strictObject({
  path: text.describe('A folder; a template. A relative one starts at /workspace, and `~` is the home folder.'),
  key: text.describe('A template for the name of the entries that can stand in for one another.'),
  keyFiles: z
    .array(text)
    .max(20)
    .optional()
    .describe('Files or globs whose content before the command joins the key; templates.'),
  scope: text
    .optional()
    .describe(
      'A template for whose entries these are, such as a branch. Default: those of Runs with the same arguments.',
    ),
  fallbackScopes: z
    .array(text)
    .max(5)
    .optional()
    .describe('With `scope`: further scopes to restore from, and never to save to; templates.'),
});
export type CachedPath = z.infer<typeof cachedPath>;

export const cachedPathFields = {
  cachedPaths: z
    .array(cachedPath)
    .max(MOST_CACHED_PATHS)
    .optional()
    .describe('Folders that are restored before the command and saved after a success, such as dependencies.'),
};
