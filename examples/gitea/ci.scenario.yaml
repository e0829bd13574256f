# sluice simulate examples/gitea/ci.yaml --scenario examples/gitea/ci.scenario.yaml
arguments:
  repo: https://git.example/team/shop.git
  ref: 0123456789abcdef0123456789abcdef01234567
  branch: main
