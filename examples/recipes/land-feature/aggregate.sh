# Puts the branches on top of the target, in a clone. It exits 3 at a conflict, and goes on from there the next time.
source="$SOURCE_REPO/{{ args.folder }}" base={{ args['base-ref'] }} mode={{ args.rebase }}
export GIT_EDITOR=true

try() {
  if git "$@" 2>&1; then return; fi
  [ -n "$(git ls-files --unmerged)" ] || exit 1
  git status
  exit 3
}

may_rewrite() {
  [ "$mode" = auto ] || { [ "$mode" != never ]; return; }
  all=$(git rev-list --count "refs/sluice/base..$1") || exit 1
  [ "$all" = "$(git rev-list --count --no-merges "refs/sluice/base..$1" --not --glob='refs/published/*')" ]
}

add() { # NAME COMMIT
  part=part-$2
  git show-ref --quiet --verify "refs/heads/$part" || git branch "$part" "$2"
  if git merge-base --is-ancestor "$part" landing; then return; fi
  printf 'Adding %s\n' "$1"
  if may_rewrite "$2"; then try rebase landing "$part"; fi
  git checkout --quiet landing --
  try merge --message="Merge branch '$1' into $base" "$part"
}

git init --quiet --initial-branch=landing /workspace/repo
cd /workspace/repo
git config merge.conflictStyle diff3
git fetch --quiet --no-tags --prune "$source" '+refs/heads/*:refs/source/*' '+refs/remotes/*:refs/published/*'
target=$(git rev-parse --verify "refs/source/$base")
if ! git show-ref --quiet --verify refs/sluice/base; then
  git reset --quiet --hard "$target"
elif ! git merge-base --is-ancestor refs/sluice/base "$target"; then
  printf 'The history of %s has been rewritten. Start again.\n' "$base" >&2
  exit 1
fi
git update-ref refs/sluice/base "$target"

if [ -d .git/rebase-merge ]; then
  git add --all
  try rebase --continue
elif [ -f .git/MERGE_HEAD ]; then
  git add --all
  git commit --quiet --cleanup=strip
fi

if [ ! -e .git/aggregated ]; then
  {% for branch in args['feature-branch'] %}
  add {{ branch }} {{ steps.preflight.output.tips[loop.index0] }}
  {% endfor %}
  git checkout --quiet landing --
  : >.git/aggregated
fi

if ! git merge-base --is-ancestor "$target" HEAD; then
  printf 'Following %s, which has moved\n' "$base"
  if may_rewrite HEAD; then try rebase "$target"; else try merge --message="Merge branch '$base'" "$target"; fi
fi
git log --graph --format='%h %s' "$target..HEAD"
