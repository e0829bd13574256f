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

export const EVALUATION = `nix eval --json --offline ${SCRATCH} ${FLAGS} \\
  --apply "$FLAKE_APPLY" -- "$FLAKE_URL#tix.workflows" >result.json
nix eval --raw --impure ${SCRATCH} --expr '${LIST_PACKAGES}' >packages
if [ -s packages ]; then echo '{ "packages": true }' >"$SLUICE_OUTPUT"; fi
cat result.json
`;

/** Prints a line for each package: its path, then its closure. The kubelet cannot mount a link into the store. */
export const BUILD = `while read -r package maker; do
  if ! nix-store --check-validity "$package" 2>/dev/null; then
    needs=$(nix-store ${SCRATCH} --query --requisites "\${maker%!*}")
    nix-store ${SCRATCH} --export $needs | nix-store --import >/dev/null
    nix-store --realise "$maker" </dev/null >&2
  fi
  closure=$(nix-store --query --requisites "$package")
  for path in $closure; do
    if [ -L "$path" ]; then
      echo "error: $path is a symbolic link, which cannot be mounted. Make it a folder of links." >&2
      exit 1
    fi
  done
  echo "$package" $closure
done <packages
`;
