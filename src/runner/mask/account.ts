import { ACCOUNT_TOKEN_ENV } from '../../protocol/services.ts';
import { readText } from '../output.ts';

const TOKEN_BYTES = 64 * 1024;

/** The token of the step's ServiceAccount as it is now, since the kubelet renews it. Empty if there is none. */
export function accountToken(): string {
  const file = process.env[ACCOUNT_TOKEN_ENV];
  return file ? readText(file, TOKEN_BYTES) : '';
}
