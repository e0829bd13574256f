import type { RunIdentity } from '../../api/pinned.ts';

/** What holds references to blobs. A blob is kept for as long as any owner refers to it. */
export interface Owner {
  namespace: string;
  /** Unique among all owners, in every namespace. */
  name: string;
  /** The Run with whose record the references go. */
  uid?: string;
  /** They go as soon as that Run has ended. */
  endsWithRun?: true;
}

type Run = Pick<RunIdentity, 'namespace' | 'uid'>;

/** A Run's record. The Run's Pods and the record's readers can read what it holds. */
export const recordOf = ({ namespace, uid }: Run): Owner => ({ namespace, name: `record/${uid}`, uid });

/** A Run until it ends. It holds what its Pods upload and what it is lent, which only those Pods can read. */
export const whileRunning = ({ namespace, uid }: Run): Owner => ({
  namespace,
  name: `running/${uid}`,
  uid,
  endsWithRun: true,
});

/** The logs of a Run's record. They hold unmasked text, so no route serves them as blobs. */
export const logsOf = ({ namespace, uid }: Run): Owner => ({ namespace, name: `logs/${uid}`, uid });

/** A Run's agents' conversations. They hold unmasked text, so only the Run's Pods can read them. */
export const conversationsOf = ({ namespace, uid }: Run): Owner => ({ namespace, name: `conversations/${uid}`, uid });

/** Anything else, such as a cached path. It holds its references until it is released. */
export const entryOf = (namespace: string, id: string): Owner => ({ namespace, name: `entry/${namespace}/${id}` });

/** Whose blobs a Run's Pods may download. */
export const ownersFor = (run: Run): Owner[] => [recordOf(run), whileRunning(run), conversationsOf(run)];
