import type { CacheUse } from '../../protocol/cached-paths.ts';
import type { Result } from '../../protocol/result.ts';
import { brief } from '../text/format.ts';
import type { Cause } from './causes.ts';

function found({ hit, savedBy, faults }: CacheUse): string {
  if (hit === 'exact') return `was an exact hit, from the Run ${savedBy}`;
  if (hit === 'older') return `was restored from an entry with other key files, from the Run ${savedBy}`;
  return faults?.[0]?.startsWith('It was not restored') ? 'could not be used' : 'was a miss';
}

/** A reused result's are those of the Run that it came from. */
export const cacheCauses = ({ cachedPaths = [], reused }: Result): Cause[] =>
  (reused ? [] : cachedPaths).map((use) => ({
    text: `The cached path ${brief(use.path)} ${found(use)}${use.saved ? ', and was saved' : ''}.`,
    ...(use.faults && { causes: use.faults.map((fault) => ({ text: brief(fault, 500) })) }),
  }));
