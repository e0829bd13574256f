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
fetched() { git check-ref-format --allow-onelevel "$1" && git fetch --quiet $depth origin "$1" && commit_of FETCH_HEAD; }

# A shallow clone has the default branch alone.
fetch_named() {
  short=\${1#refs/heads/}
  short=\${short#origin/}
  tag=refs/tags/\${1#refs/tags/}
  ! is_hash "$1" && git check-ref-format "refs/heads/$short" || return 0
  git fetch --quiet $depth origin "+refs/heads/$short:refs/remotes/origin/$short" 2>/dev/null ||
    git fetch --quiet $depth origin "+$tag:$tag" 2>/dev/null || true
}

# Only the whole history has an answer for a short hash, for an ancestor, or from a server that gives no commit by hash.
deepen() {
  [ -n "$depth" ] || return 1
  depth=
  echo 'The commit is not within "depth", so the whole history is fetched.' >&2
  if [ -e .git/shallow ]; then git fetch --quiet --unshallow origin; else git fetch --quiet origin; fi
}

pinned_commit() { start=$(commit_of "$CHECKOUT_COMMIT" || fetched "$CHECKOUT_COMMIT"); }

# The credential helper answers for one host, whichever the submodules name. There is no SSH, so an address of that
# kind on the repository's own host is read as its URL is.
fetch_submodules() {
  set --
  case $CHECKOUT_URL in http://* | https://*)
    rest=\${CHECKOUT_URL#*://}
    server=\${CHECKOUT_URL%%://*}://\${rest%%/*}
    host=\${server##*[/@]}
    set -- -c "url.$server/.insteadOf=git@\${host%:*}:" -c "url.$server/.insteadOf=ssh://git@\${host%:*}/"
  esac
  git "$@" submodule --quiet update --init --recursive --checkout \${CHECKOUT_DEPTH:+--depth=$CHECKOUT_DEPTH} >&2
}

check_out_ref() {
  name=\${CHECKOUT_REF%%[~^]*}
  suffix=\${CHECKOUT_REF#"$name"}
  branch=\${name#refs/heads/}
  if [ "$name" = HEAD ] && [ -z "$suffix" ]; then return; fi
  [ -z "$depth" ] || [ "$name" = HEAD ] || fetch_named "$name"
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
  depth=\${CHECKOUT_DEPTH:+--depth=$CHECKOUT_DEPTH}
  git clone --quiet --no-hardlinks \${depth:+--no-local} $depth -- "$CHECKOUT_URL" .
  [ -z "$depth" ] || git remote set-branches origin '*'
  if [ -n "$CHECKOUT_REF" ] && ! check_out_ref && ! { deepen && check_out_ref; }; then
    [ -n "$CHECKOUT_COMMIT" ] || fail "The repository has no branch, tag or commit \\"$CHECKOUT_REF\\"."
    git checkout --quiet --detach
  fi
  if [ -n "$CHECKOUT_COMMIT" ]; then
    pinned_commit || { deepen && pinned_commit; } ||
      fail "The first attempt had the commit $CHECKOUT_COMMIT, which the repository no longer has."
    git reset --quiet --hard "$start" --
  fi
  [ -z "$CHECKOUT_BRANCH" ] || git checkout --quiet -B "$CHECKOUT_BRANCH"
  [ -z "$CHECKOUT_SUBMODULES" ] || fetch_submodules
  commit=$(commit_of HEAD || true)
  [ -z "$commit" ] || git update-ref ${BASE} HEAD
}
`;
