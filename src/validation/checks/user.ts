import { error } from '../../api/problem.ts';
import { rootFault } from '../../api/user.ts';
import type { Subject } from '../subject.ts';

export function* rootIsAllowed({ spec: { defaults }, settings, policy: { root } }: Subject) {
  if (!root) return;
  const inheritedFault = defaults?.user === 'root' && rootFault(root, defaults.runtimeClass);
  for (const { value, path } of settings) {
    if ((value.user ?? defaults?.user) !== 'root') continue;
    const fault = rootFault(root, value.runtimeClass ?? defaults?.runtimeClass);
    // A fault of the defaults is reported once, there.
    if (fault && (value.user || !inheritedFault)) yield error([...path, value.user ? 'user' : 'runtimeClass'], fault);
  }
}
