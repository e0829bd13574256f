# Git exits 2 for conflict markers, but also for stray white space. Anything else means that it could not look.
cd /workspace/repo
found=$(mktemp)
git diff --check HEAD >"$found" || [ $? = 2 ]
if grep 'leftover conflict marker' "$found"; then exit 1; fi
