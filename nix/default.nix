# Uses only builtins, so that a flake of workflows needs no nixpkgs.
let
  shape = builtins.fromJSON (builtins.readFile ./fields.json);
  lib = import ./helpers.nix shape // {
    mkWorkflowFixture = import ./workflow.nix (removeAttrs shape [ "trigger" ]);
    mkTrigger = import ./trigger.nix shape.trigger;
    panel = import ./committee/panel.nix lib;
    committee = import ./committee lib;
  };
in
lib
