# For the steps that write to the repository. A branch is always spelt refs/heads/NAME, so that its name cannot be
# taken for an option, a tag or a file.
base={{ args['base-ref'] }} aggregate={{ args['aggregate-branch'] }} dirty={{ args.dirty }}
cd "$SOURCE_REPO/{{ args.folder }}"
common=$(git rev-parse --path-format=absolute --git-common-dir)
worktrees=$(git worktree list --porcelain)

say() { printf '%s\n' "$*"; }
fail() { say "$*" >&2; exit 1; }
tip() { git show-ref --verify --hash "refs/heads/$1" 2>/dev/null; }
# A worktree that git cannot read does not count as clean.
changes() { git --no-optional-locks -C "$1" status --porcelain --untracked-files=normal || say unreadable; }
is_being_rebased() { grep -Fqsx "refs/heads/$1" "$common"/rebase-*/head-name "$common"/worktrees/*/rebase-*/head-name; }

worktree_of() {
  say "$worktrees" | while IFS= read -r line; do
    case $line in
      "worktree "*) path=${line#worktree } ;;
      "branch refs/heads/$1") say "$path" ;;
    esac
  done
}

# Sets $worktree to the folder that has the target checked out, if one does.
check_target() {
  if is_being_rebased "$base"; then fail "$base is being rebased. Finish or abort that."; fi
  worktree=$(worktree_of "$base")
  [ -n "$worktree" ] || return 0
  [ -w "$worktree" ] || fail "$base is checked out in $worktree, which is not writable within source-repo."
  own=$(git -C "$worktree" rev-parse --absolute-git-dir)
  for busy in MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD index.lock; do
    [ ! -e "$own/$busy" ] || fail "Git is in the middle of something in $worktree: there is a $busy."
  done
  [ "$dirty" != refuse ] || [ -z "$(changes "$worktree")" ] ||
    fail "$worktree has uncommitted work. Commit it, or set dirty to keep or stash."
}

# The aggregate branch may be replaced only if it is as a Run left it, or holds nothing of its own.
offered=refs/sluice/offered/$(say "$aggregate" | git hash-object --stdin)
aggregate_is_free() {
  old=$(tip "$aggregate") || return 0
  [ -z "$(worktree_of "$aggregate")" ] || return 1
  [ "$old" = "$(git rev-parse --quiet --verify "$offered")" ] || git merge-base --is-ancestor "$old" "refs/heads/$base"
}
