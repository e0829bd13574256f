# Commits what is left, and prints the change for the reviewers.
fail() { printf '%s\n' "$1" >&2; exit 1; }
[ {{ args.quorum }} -ge 1 ] && [ {{ args.quorum }} -le {{ args.reviewers | length }} ] ||
  fail "The quorum has to be from 1 to the number of reviewers."

cd /workspace/repo
base=$(git rev-parse --verify refs/sluice/base)

# git works from a repository of its own, where no hook, setting or attribute of an agent's can run or hide a change.
own=$(mktemp -d)
git init --quiet --bare --template= --object-format="$(git rev-parse --show-object-format)" "$own"
git rev-parse --verify HEAD >"$own/HEAD"
[ ! -f .git/shallow ] || cp .git/shallow "$own"
mkdir "$own/info"
echo '* !diff' >"$own/info/attributes"
export GIT_DIR="$own" GIT_WORK_TREE="$PWD" GIT_OBJECT_DIRECTORY="$PWD/.git/objects" GIT_INDEX_FILE="$PWD/.git/index"

git add --all
git diff --cached --quiet || git -c maintenance.auto=false commit --quiet --message="$TITLE"
GIT_DIR=.git git -c core.hooksPath=/dev/null update-ref HEAD "$(git rev-parse HEAD)"
git merge-base --is-ancestor "$base" HEAD || fail "The work no longer builds on $base."
if git diff --quiet --ignore-submodules=none "$base" HEAD; then fail "Nothing has changed, so there is nothing to review."; fi

# A step with a credential or a writable mount takes the bundle, since an agent could have planted a hook in .git.
git bundle create --quiet ../change.bundle "$base..HEAD"
printf '{"base": "%s", "commit": "%s"}' "$base" "$(git rev-parse HEAD)" >"$SLUICE_OUTPUT"

git log --reverse --format='%h %s' "$base..HEAD"
git diff --ignore-submodules=none --stat --patch "$base" HEAD >../change.diff
head -c 100000 ../change.diff
[ "$(wc -c <../change.diff)" -le 100000 ] || printf '\n[Cut short. All of it is in /workspace/change.diff.]\n'
