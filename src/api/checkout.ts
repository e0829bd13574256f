import { posix } from 'node:path';
import { DEFAULT_CHECKOUT_PATH, SAVED_FOLDER } from './agent.ts';
import { quote } from './problem.ts';
import { isWithin } from './text.ts';

const WORKSPACE = '/workspace';

export const CHECKOUT_FIELDS = ['url', 'ref', 'branch', 'path'] as const;
export type CheckoutField = (typeof CHECKOUT_FIELDS)[number];

export const checkoutPath = (written = ''): string => posix.resolve(WORKSPACE, written.trim() || DEFAULT_CHECKOUT_PATH);

/** What is wrong with a field's written or rendered value. */
export function checkoutFault(field: CheckoutField, text: string): string | undefined {
  const value = text.trim();
  if (field === 'url' && value === '') return 'It is empty. Name a git repository.';
  // git would take a leading dash for an option.
  if (/^-|\p{Cc}/u.test(value) || value.length > 4096) {
    return 'git takes no leading "-", no control character and at most 4096 characters here.';
  }
  if (field !== 'path') return undefined;
  if (isWithin(checkoutPath(value), checkoutPath(SAVED_FOLDER))) {
    return `Sluice keeps replaced checkouts in ${SAVED_FOLDER}. Write another path, such as "repo".`;
  }
  if (isWithin(checkoutPath(value), WORKSPACE)) return undefined;
  return `${quote(value)} is not within ${WORKSPACE}. Write a relative path, such as "repo".`;
}
