import { SAVED_FOLDER, SAVED_TREES } from '../api/agent.ts';
import { CLONED_MARK } from '../protocol/diffs.ts';
import { BASE, CLONE_FUNCTIONS } from './clone.ts';

/** Steps can write to the workspace, so `enter` follows no link out of it, to where this Pod has its credentials. */
const FOLDER_FUNCTIONS = `
fail() { printf '%s\\n' "$1" >&2; exit 128; }

enter() {
  mkdir -p "$1"
  cd -P "$1"
  case $PWD/ in "$workspace"/*) ;; *) fail "$1 leads out of the workspace."; esac
}

enter_saved() {
  enter "$saved"
  [ -e .gitignore ] || [ -L .gitignore ] || echo '*' >.gitignore
  enter "$saved/$1/$CHECKOUT_KEY"
}

# Runs a command with what the current folder holds, if that is anything.
with_entries() {
  action=$1
  set --
  for entry in ./* ./.[!.]* ./..?*; do
    case $PWD\${entry#.} in "$saved" | "$workspace/lost+found") continue; esac
    if [ -e "$entry" ] || [ -L "$entry" ]; then set -- "$@" "$entry"; fi
  done
  [ $# = 0 ] || "$action" "$@"
}

remove() { [ -L "$1" ] || chmod -R u+rwX "$1" 2>/dev/null || true; rm -rf "$1"; }

copy_to_target() {
  find "$@" ! -type l ! -perm -400 -exec chmod u+rX {} \\; 2>/dev/null || true
  cp -a "$@" "$target"
}

save() {
  from=$PWD
  enter_saved "$kind"
  last=0
  for number in *; do
    case $number in *[!0-9]* | 0*) continue; esac
    [ "$number" -le $last ] || last=$number
  done
  into=$PWD/$((last + 1))
  mkdir "$into"
  remove "./$((last + 1 - ${SAVED_TREES}))"
  cd "$from"
  # Moving a folder takes the right to write to it.
  find "$@" -maxdepth 0 -type d ! -perm -200 -exec chmod u+w {} +
  mv "$@" "$into"
  printf 'What was in %s is saved in %s.\\n' "$CHECKOUT_PATH" "$into" >&2
}

# The folder itself is kept: a running Pod would not see one that was made again.
empty_folder() {
  kind=$1
  if [ -L "$CHECKOUT_PATH" ] || { [ -e "$CHECKOUT_PATH" ] && [ ! -d "$CHECKOUT_PATH" ]; }; then
    enter "\${CHECKOUT_PATH%/*}"
    save "./\${CHECKOUT_PATH##*/}"
  fi
  chmod u+rwx "$CHECKOUT_PATH" 2>/dev/null || true
  enter "$CHECKOUT_PATH"
  with_entries save
  target=$PWD
}
`;

/**
 * A claim has a line for the task in each Run from the topmost down. Two claims clash if one Run has them for different
 * steps, or for different items of one visit. Each is written before the others are read, so that none is missed.
 */
const CLAIM_FUNCTIONS = `
clashes_with() {
  while read -r their_run their_step their_visit their_item; do
    while read -r run step visit item; do
      [ "$run" = "$their_run" ] || continue
      [ "$step" = "$their_step" ] || return 0
      [ "$visit" != "$their_visit" ] || [ "$item" = "$their_item" ] || return 0
    done <"$CHECKOUT_CLAIMANT"
  done <"$1"
  return 1
}

claim() {
  enter_saved claims
  rm -f "$CHECKOUT_CLAIMANT"
  printf '%s\\n' "$CHECKOUT_CLAIM" >"$CHECKOUT_CLAIMANT"
  [ -z "$CHECKOUT_TEMPLATED" ] || echo templated >>"$CHECKOUT_CLAIMANT"
  for other in *; do
    [ "$other" != "$CHECKOUT_CLAIMANT" ] && [ -f "$other" ] || continue
    # Paths that are written out are checked at admission.
    grep -qx templated "./$other" "./$CHECKOUT_CLAIMANT" && clashes_with "$other" || continue
    rm "$CHECKOUT_CLAIMANT"
    fail "$CHECKOUT_PATH is the checkout of another step or item, in the Run \${other%.*}. Give each a folder of its own, as with \\"path: '{{ run.name }}'\\"."
  done
}
`;

const NO_ROOM = `The workspace also holds earlier trees, in ${SAVED_FOLDER}. If it is full, raise the Workflow's workspace.size.`;

/**
 * Runs in the workspace. `copy` and `restore` serve the retries of a visit that keeps an earlier visit's work, and run
 * no git there. A clone is made out of the steps' reach, since one of them could plant a hook while the credential is
 * in use.
 */
export const CHECKOUT_SCRIPT = `${FOLDER_FUNCTIONS}${CLAIM_FUNCTIONS}${CLONE_FUNCTIONS}
workspace=$(pwd -P)
saved=$workspace/${SAVED_FOLDER}
no_room() { fail "${NO_ROOM}"; }

if [ "$CHECKOUT_MODE" = copy ] && [ -d "$CHECKOUT_PATH" ] && [ ! -L "$CHECKOUT_PATH" ]; then
  enter_saved found
  remove tree
  mkdir tree
  target=$PWD/tree
  enter "$CHECKOUT_PATH"
  with_entries copy_to_target || no_room
  echo '{"kept":true}' >"$SLUICE_OUTPUT"
elif [ "$CHECKOUT_MODE" = restore ]; then
  found=$saved/found/$CHECKOUT_KEY/tree
  [ -d "$found" ] || fail "A retry starts from the copy in $found, which a step has removed."
  empty_folder failed
  enter "$found"
  with_entries copy_to_target || no_room
  echo '{"kept":true}' >"$SLUICE_OUTPUT"
else
  clone=$(mktemp -d)
  cd "$clone"
  clone
  unset GIT_USERNAME GIT_PASSWORD
  [ -z "$CHECKOUT_CLAIM" ] || claim
  if [ -n "$CHECKOUT_COMMIT" ]; then empty_folder failed; else empty_folder replaced; fi
  cp -RP "$clone/." "$target" || no_room
  : >"$target/.git/${CLONED_MARK}"
  echo "$commit"
  printf '{"commit":"%s"}\\n' "$commit" >"$SLUICE_OUTPUT"
fi
`;

/** Prints what has changed since the clone, new files included, without writing to the checkout. */
export const inspectScript = (goneCode: number, chars: number): string => `
[ -d "$CHECKOUT_PATH/.git" ] && cd "$CHECKOUT_PATH" && git --git-dir=.git rev-parse 2>/dev/null || exit ${goneCode}
export GIT_ALTERNATE_OBJECT_DIRECTORIES="$PWD/.git/objects" GIT_OBJECT_DIRECTORY=$(mktemp -d) GIT_INDEX_FILE=$(mktemp -u)
base=$(git rev-parse --quiet --verify ${BASE} || git hash-object -t tree /dev/null)
git read-tree "$base"
git add --all
git diff --cached --no-ext-diff --no-textconv --stat --patch "$base" | { head -c ${chars * 4}; cat >/dev/null; }
`;
