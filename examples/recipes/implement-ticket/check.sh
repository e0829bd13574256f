# Runs the lint, and prints the end of its output for the agent. Exits 4 if it fails.
log=$(mktemp)

# In a subshell, so that the lint has this shell's pipefail. An `||` after it would switch -e off inside.
set +e
(set -e; eval "$LINT") >"$log" 2>&1
status=$?
set -e
tail -c 30000 "$log"
echo "The check exited with $status."
[ "$status" = 0 ] || exit 4
