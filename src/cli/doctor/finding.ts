import { clusterFlags, type GlobalOptions, shellLine } from '../options.ts';

/** What one check concluded. A check that could not be made is `skipped`, and never `ok`. */
export interface Finding {
  check: string;
  status: 'ok' | 'warning' | 'fault' | 'skipped';
  /** In one word, for scripts. */
  reason: string;
  message: string;
  advice?: string;
  /** Shell commands that carry out the advice, in order. */
  commands?: string[];
}

export type Verdict = Omit<Finding, 'check'>;

/** Where the command line is pointed, with the Runs' namespace resolved. */
export type Target = GlobalOptions & { namespace: string };

export const ok = (message: string): Verdict => ({ status: 'ok', reason: 'Passed', message });

export const skipped = (reason: string, message: string): Verdict => ({ status: 'skipped', reason, message });

const advised =
  (status: 'warning' | 'fault') =>
  (reason: string, message: string, advice: string, commands: string[] = []): Verdict => ({
    status,
    reason,
    message,
    advice,
    ...(commands.length > 0 && { commands }),
  });

export const warning = advised('warning');
export const fault = advised('fault');

export const blockedBy = (check: string): Verdict => skipped('Blocked', `It depends on the check "${check}".`);

export const forbidden = (right: string): Verdict => skipped('Forbidden', `You may not ${right}.`);

/** A kubectl command that reaches the same cluster. */
export const kubectl = (target: Target, ...words: string[]): string =>
  shellLine(['kubectl', ...words, ...clusterFlags(target)]);

/** The same, in the operator's namespace. */
export const kubectlAtHome = (target: Target, ...words: string[]): string =>
  kubectl(target, ...words, '-n', target.sluiceNamespace);

/** Ends another program's words with a full stop. */
export const sentence = (text: string): string => text.trim().replace(/(?<![.!?])$/, '.');
