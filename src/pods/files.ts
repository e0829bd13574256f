import { posix } from 'node:path';
import type { V1Volume, V1VolumeMount, V1VolumeProjection } from '@kubernetes/client-node';
import type { StepFile } from '../api/environment.ts';
import { GROUP } from '../api/names.ts';
import type { GivenFile } from '../protocol/environment.ts';

const VOLUME = 'files';
const FOLDER = '/opt/sluice/files';

const annotationOf = (at: number) => `${GROUP}/file-${at}`;

export const absolutePath = (path: string): string => posix.resolve('/workspace', path);

/**
 * In a writable volume a mount would leave folders that only root can change, and a copy would leave a Secret for later
 * steps and artifacts. So there the runner makes a link, for as long as the command runs.
 */
const isLinked = (path: string) => /^\/(workspace|tmp|mnt)\//.test(absolutePath(path));

/** Optional, because the runner can say at once what is missing, while the kubelet would wait without a word. */
function projectionOf({ secretKeyRef, configMapKeyRef }: StepFile, at: number): V1VolumeProjection {
  const path = String(at);
  const from = ({ name, key }: { name: string; key: string }) => ({ name, optional: true, items: [{ key, path }] });
  if (secretKeyRef) return { secret: from(secretKeyRef) };
  if (configMapKeyRef) return { configMap: from(configMapKeyRef) };
  return { downwardAPI: { items: [{ path, fieldRef: { fieldPath: `metadata.annotations['${annotationOf(at)}']` } }] } };
}

export const fileVolumes = (files: StepFile[] = []): V1Volume[] =>
  files.length > 0 ? [{ name: VOLUME, projected: { sources: files.map(projectionOf) } }] : [];

export function fileMounts(files: StepFile[] = []): V1VolumeMount[] {
  const mount = { name: VOLUME, mountPath: FOLDER, readOnly: true };
  const own = files.flatMap(({ path }, at) =>
    isLinked(path) ? [] : { ...mount, mountPath: absolutePath(path), subPath: String(at) },
  );
  return files.length > 0 ? [mount, ...own] : [];
}

export const fileAnnotations = (files: StepFile[] = []): Record<string, string> =>
  Object.fromEntries(files.flatMap(({ text }, at) => (text === undefined ? [] : [[annotationOf(at), text]])));

/** Those whose content the runner masks, with commas between them. */
export const secretFiles = (files: StepFile[] = []): string | undefined =>
  files.flatMap(({ secretKeyRef }, at) => (secretKeyRef ? `${FOLDER}/${at}` : [])).join(',') || undefined;

export function givenFiles(files: StepFile[] | undefined): GivenFile[] | undefined {
  return files?.map(({ path, secretKeyRef, configMapKeyRef }, at) => {
    const { name, key } = secretKeyRef ?? configMapKeyRef ?? {};
    const kind = secretKeyRef ? 'Secret' : 'ConfigMap';
    return {
      source: `${FOLDER}/${at}`,
      missing: `The file ${JSON.stringify(path)} needs the key "${key}" of the ${kind} "${name}", which does not exist.`,
      link: isLinked(path) ? absolutePath(path) : undefined,
    };
  });
}
