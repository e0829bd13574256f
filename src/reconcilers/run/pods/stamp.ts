import type { Metadata } from '../../../api/fields.ts';
import { GROUP } from '../../../api/names.ts';

const RECORD_LENGTH = `${GROUP}/record-length`;

/** Notes on a Pod how many events its Run's record held, so that the Pod shows when a restored record has fewer. */
export function stamped<T extends { metadata: Pick<Metadata, 'annotations'> }>(pod: T, length: number): T {
  const annotations = { ...pod.metadata.annotations, [RECORD_LENGTH]: String(length) };
  return { ...pod, metadata: { ...pod.metadata, annotations } };
}

export const stampOf = ({ annotations }: Metadata): number => Number(annotations?.[RECORD_LENGTH]) || 0;
