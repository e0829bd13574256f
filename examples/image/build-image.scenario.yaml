# sluice simulate examples/image/build-image.yaml --scenario examples/image/build-image.scenario.yaml
steps:
  build: [{ output: { image: "registry.example/greeter:1" } }]
