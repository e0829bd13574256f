# sluice simulate examples/ci/ci.yaml --scenario examples/ci/ci.scenario.yaml
arguments:
  repo: https://git.example/team/sluice.git
  registry: https://packages.example
