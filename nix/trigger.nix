# mkTrigger: from a name and a Trigger's spec as it is written in Nix to a whole manifest.
shape: name: written:
let
  inherit (import ./place.nix) fail top;
  inherit (import ./convert.nix { }) convert;
in
if !builtins.isString name || !builtins.isAttrs written then
  fail top "mkTrigger takes a name and an attribute set: mkTrigger \"nightly\" { ... }"
else {
  apiVersion = "sluice.dev/v1";
  kind = "Trigger";
  metadata = { inherit name; };
  spec = convert shape (top // { path = name; }) written;
}
