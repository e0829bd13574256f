/** Marks where a clone began, so that a diagnosis sees committed work too. */
export const BASE = 'refs/sluice/base';

/**
 * Shell functions that clone into the current folder. Left to itself, git would take a tag before a branch that
 * exists only at the origin. A full hash is always a commit, so that no branch can stand in for one.
 */
export const CLONE_FUNCTIONS = `
has() { git show-ref --verify --quiet "$1"; }
commit_of() { git rev-parse --quiet --verify "$1^{commit}" 2>/dev/null; }
is_hash() { case $1 in *[!0-9a-fA-F]*) return 1; esac; [ \${#1} = 40 ] || [ \${#1} = 64 ]; }
fetched() { git check-ref-format --allow-onelevel "$1" && git fetch --quiet origin "$1" && commit_of FETCH_HEAD; }

check_out_ref() {
  name=\${CHECKOUT_REF%%[~^]*}
  suffix=\${CHECKOUT_REF#"$name"}
  branch=\${name#refs/heads/}
  if [ "$name" = HEAD ] && [ -z "$suffix" ]; then return; fi
  if is_hash "$name"; then
    start=$(commit_of "$name" || fetched "$name") || return 1
  elif has "refs/remotes/origin/$branch"; then
    start=refs/remotes/origin/$branch
    if [ -z "$suffix" ]; then git checkout --quiet -B "$branch" --track "$start" -- || exit; return; fi
  else
    start=$(commit_of "$name" || fetched "$name") || return 1
  fi
  start=$(commit_of "$start$suffix") || return 1
  git checkout --quiet --detach "$start" -- || exit
}

clone() {
  git clone --quiet --no-hardlinks -- "$CHECKOUT_URL" .
  if [ -n "$CHECKOUT_REF" ] && ! check_out_ref; then
    [ -n "$CHECKOUT_COMMIT" ] || fail "The repository has no branch, tag or commit \\"$CHECKOUT_REF\\"."
    git checkout --quiet --detach
  fi
  if [ -n "$CHECKOUT_COMMIT" ]; then
    start=$(commit_of "$CHECKOUT_COMMIT" || fetched "$CHECKOUT_COMMIT") ||
      fail "The first attempt had the commit $CHECKOUT_COMMIT, which the repository no longer has."
    git reset --quiet --hard "$start" --
  fi
  [ -z "$CHECKOUT_BRANCH" ] || git checkout --quiet -B "$CHECKOUT_BRANCH"
  commit=$(commit_of HEAD || true)
  [ -z "$commit" ] || git update-ref ${BASE} HEAD
}
`;
