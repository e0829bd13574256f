import recorded from '../../cases/conditions.json' with { type: 'json' };

export const scope = {
  ...recorded.scope,
  reason: '',
  step_name: 'verify',
  visit: 1,
  run: { name: 'ci', namespace: 'team', failures: [], phase: 'Succeeded' },
  outputJson: '{"id": 9007199254740993, "ratio": 1.0, "none": null, "__proto__": 1, "items": [{"ok": true}]}',
};
