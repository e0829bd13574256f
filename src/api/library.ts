import type { Installation } from './installation.ts';
import type { Workflow } from './workflow.ts';

/** `isShared` marks a Workflow that comes from the library namespace, and not from the Run's own. */
export type Found = Workflow & { isShared?: true };

/** With `inLibrary` it passes over the Run's namespace, so that the library's Workflows always get each other. */
export type Find = (name: string, inLibrary?: boolean) => Promise<Found | undefined>;

/** Finds a Workflow by name for a namespace: its own first, and then the library's. */
export function finder(
  get: (ref: { namespace: string; name: string }) => Promise<Workflow | undefined>,
  namespace: string,
  { libraryNamespace }: Pick<Installation, 'libraryNamespace'>,
): Find {
  return async (name, inLibrary) => {
    const own = inLibrary ? undefined : await get({ namespace, name });
    if (own || libraryNamespace === undefined || libraryNamespace === namespace) return own;
    const shared = await get({ namespace: libraryNamespace, name });
    return shared && { ...shared, isShared: true };
  };
}
