# Short ways to write steps, tools, edges and arguments. Each gives plain values, which mkWorkflowFixture checks.
shape:
let
  inherit (builtins) attrNames elemAt genList intersectAttrs isAttrs length;
  inherit (import ./words.nix) spellingsOf;

  stepFields = shape.fields.steps.items.fields;

  withSettings = helper: make: settings:
    if isAttrs settings then make settings
    else throw "${helper} takes its settings first, even if there are none: ${helper} { } \"...\"";

  # The settings of a step and those of its `kind` are written side by side.
  stepOf = kind: main: withSettings kind (settings: value:
    let inner = intersectAttrs (spellingsOf stepFields.${kind}.fields) settings;
    in removeAttrs settings (attrNames inner) // { ${kind} = inner // { ${main} = value; }; });
in
rec {
  script = withSettings "script" (settings: text: settings // { script = text; });
  agent = stepOf "agent" "prompt";
  gate = stepOf "gate" "question";
  user-input = gate;
  subgraph = stepOf "subgraph" "workflow";
  wait = withSettings "wait" (settings: secs: settings // { wait = { inherit secs; }; });
  waitUntil = stepOf "wait" "until";
  tool = withSettings "tool" script;

  edge = from: to: { inherit from to; };
  edgeIf = from: to: condition: edge from to // { condition.script = condition; };
  chain = names:
    genList (index: edge (elemAt names index) (elemAt names (index + 1))) (if names == [ ] then 0 else length names - 1);

  argument = builtins.listToAttrs (map
    (type: { name = type; value = settings: settings // { inherit type; }; })
    [ "str" "int" "bool" "list" "enum" "directory" ]);
}
