# Finds what would stop the merge before any model is paid, and pins the branches.
set -- {{ args['feature-branch'] }}
[ $# -gt 0 ] || fail "Name at least one feature-branch."
[ {{ args.quorum }} -ge 1 ] && [ {{ args.quorum }} -le {{ args.reviewers | length }} ] ||
  fail "The quorum has to be from 1 to the number of reviewers."
git check-ref-format "refs/heads/$aggregate" || fail "$aggregate cannot be a branch's name. Set aggregate-branch."
for branch in "$base" "$@"; do
  tip "$branch" >/dev/null || fail "There is no branch $branch."
  [ "$branch" != "$aggregate" ] || fail "$branch cannot also be the aggregate-branch."
done
aggregate_is_free || fail "$aggregate is checked out, or has someone's commits. Set another aggregate-branch."
check_target

# Takes the locks that the real updates will take, and lets go of them.
target=$(tip "$base")
[ -w "$common/objects" ] || fail "User $(id -u) cannot write to $common/objects."
for branch in "$base" "$aggregate"; do
  printf 'start\nupdate refs/heads/%s %s\nprepare\nabort\n' "$branch" "$target" | git update-ref --stdin >/dev/null ||
    fail "$branch cannot be written."
done

uncommitted=$(mktemp) changed=$(mktemp)
if [ "$dirty" = keep ] && [ -n "$worktree" ]; then
  git -C "$worktree" diff --name-only --no-renames HEAD -- >"$uncommitted"
  git -C "$worktree" ls-files --others --exclude-standard >>"$uncommitted"
fi

tips='' news=0
for branch; do
  commit=$(tip "$branch")
  git merge-base "$target" "$commit" >/dev/null || fail "$branch shares no history with $base."
  git diff --name-only --no-renames "$target...$commit" >"$changed"
  if grep -Fx -f "$uncommitted" "$changed" >&2; then
    fail "$branch changes these files, and so does uncommitted work in $worktree. Commit it, or set dirty to stash."
  fi
  folder=$(worktree_of "$branch")
  if [ -d "$folder" ] && [ -n "$(changes "$folder")" ]; then
    [ "$dirty" != refuse ] || fail "$folder has uncommitted work on $branch. Commit it, or set dirty to keep."
    say "The uncommitted work in $folder stays there, and does not land."
  fi
  count=$(git rev-list --count "$target..$commit")
  say "$branch is at $commit, $count ahead of $base."
  tips="$tips${tips:+, }\"$commit\"" news=$((news + count))
done
[ "$news" -gt 0 ] || fail "There is nothing to land: $base has it all."
say "{\"tips\": [$tips]}" >"$SLUICE_OUTPUT"
