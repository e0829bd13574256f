# Runs the check on a copy of what would be committed, so that nothing that it builds can land. Exits 4 if it fails.
copy=$(mktemp -d) log=$(mktemp)
git clone --quiet --shared --no-checkout /workspace/repo "$copy"
cd "$copy"
git read-tree HEAD
git --work-tree=/workspace/repo add --all
git checkout-index --all --index

# In a subshell, so that the check has this shell's pipefail. An `||` after it would switch -e off inside.
set +e
(set -e; eval "$CHECK") >"$log" 2>&1
status=$?
set -e
tail -c 30000 "$log"
echo "The check exited with $status."
[ "$status" = 0 ] || exit 4
