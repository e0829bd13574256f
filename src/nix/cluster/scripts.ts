import { CLOSURES } from '../../api/flake.ts';
import { EVALUATE } from '../../api/flake-url.ts';

// These scripts are constant: all that comes from users reaches them in environment variables.

const FLAGS = EVALUATE.flags.map((flag) => `'${flag}'`).join(' ');

/** A store that lasts for one evaluation. Nix's cache, which says what was fetched, is beside it. */
const SCRATCH = '--store /workspace/root';
export const CACHE = '/workspace/cache';

/**
 * Runs none of the flake's code. Its lock file can still copy any file of this Pod into the store, so the
 * credential stays in the environment. Git offers it to the flake's own host only, wherever the inputs are.
 */
export const FETCH = `export GIT_TERMINAL_PROMPT=0
if [ -n "$FLAKE_ORIGIN" ]; then
  FLAKE_USERNAME=$(printf %s "\${FLAKE_USERNAME:-git}" | tr -d '\\r\\n')
  FLAKE_PASSWORD=$(printf %s "$FLAKE_PASSWORD" | tr -d '\\r\\n')
  export FLAKE_USERNAME FLAKE_PASSWORD GIT_CONFIG_COUNT=1
  export GIT_CONFIG_KEY_0="credential.$FLAKE_ORIGIN.helper"
  export GIT_CONFIG_VALUE_0='!printf "username=%s\\npassword=%s\\n" "$FLAKE_USERNAME" "$FLAKE_PASSWORD"; :'
fi
nix flake archive --json ${SCRATCH} ${FLAGS} -- "$FLAKE_URL" >/dev/null
nix flake metadata --json ${SCRATCH} ${FLAGS} -- "$FLAKE_URL"
`;

/** A line for each package: its path, then what makes it, which for a source folder is the path again. */
const LIST_PACKAGES = `with builtins;
  let
    line = path: makers:
      path + " " + (if makers == [ ] then path else (head makers).drvPath + "!" + (head makers).output) + "\\n";
    lines = workflow: attrValues (mapAttrs line workflow.packages);
  in concatStringsSep "" (concatMap lines (attrValues (fromJSON (readFile /workspace/result.json)).workflows))`;

/** A line for each set of packages that some step has: its folder, as `closureFolder` names it, then the packages. */
const LIST_SETS = `with builtins;
  let
    listAt = key: set: if isList (set.\${key} or null) then set.\${key} else [ ];
    distinct = names: attrNames (listToAttrs (map (name: { inherit name; value = null; }) names));
    setOf = step: concatStringsSep " " (distinct (listAt "packages" step));
    steps = concatMap (workflow: listAt "steps" workflow.spec) (attrValues (fromJSON (readFile /workspace/result.json)).workflows);
    line = set: "${CLOSURES}/" + substring 0 32 (hashString "sha256" set) + " " + set + "\\n";
  in concatStringsSep "" (map line (filter (set: set != "") (distinct (map setOf steps))))`;

export const EVALUATION = `nix eval --json --offline ${SCRATCH} ${FLAGS} \\
  --apply "$FLAKE_APPLY" -- "$FLAKE_URL#tix.workflows" >result.json
nix eval --raw --impure ${SCRATCH} --expr '${LIST_PACKAGES}' >packages
if [ -s packages ]; then echo '{ "packages": true }' >"$SLUICE_OUTPUT"; fi
cat result.json
`;

/** Where gVisor refuses its `close_range`, Nix closes every possible descriptor, one by one, for each builder. */
const FEW_DESCRIPTORS = '[ "$(ulimit -n)" -le 4096 ] || ulimit -Sn 4096';

/**
 * Prints a line for each package, with its path and then its closure, and a line for each folder that a step can mount.
 * Such a folder holds hard links, which take no space. It appears whole, and replaces the empty one that the kubelet
 * makes when a step asks for it too soon.
 */
export const BUILD = `${FEW_DESCRIPTORS}
while read -r package maker; do
  if ! nix-store --check-validity "$package" 2>/dev/null; then
    needs=$(nix-store ${SCRATCH} --query --requisites "\${maker%!*}")
    nix-store ${SCRATCH} --export $needs | nix-store --import >/dev/null
    nix-store --realise "$maker" </dev/null >&2
  fi
  closure=$(nix-store --query --requisites "$package")
  echo "$package" $closure
done <packages

nix eval --raw --impure ${SCRATCH} --expr '${LIST_SETS}' >sets
mkdir -p /nix/${CLOSURES}
while read -r folder set; do
  if [ -z "$(ls -A "/nix/$folder" 2>/dev/null)" ]; then
    closure=$(nix-store --query --requisites $set)
    partial=$(mktemp -d "/nix/$folder.XXXXXX")
    cp -al $closure "$partial"
    chmod 755 "$partial"
    mv -T "$partial" "/nix/$folder"
  fi
  echo "$folder"
done <sets
`;
