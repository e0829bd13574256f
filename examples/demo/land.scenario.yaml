# sluice simulate examples/demo/land.yaml --scenario examples/demo/land.scenario.yaml
arguments:
  repo: repo
steps:
  check: [{ exitCode: 1, output: { commit: 1a2b3c4 } }]
  recheck: [{ output: { commit: 5d6e7f8 } }]
  approve: [{ secs: 30 }]
