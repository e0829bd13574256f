# Makes a git repository with a branch that does not pass the repository's check.
# It can be run again: a branch that exists keeps its commits, and gets one more.
apiVersion: sluice.dev/v1
kind: Workflow
metadata:
  name: seed
spec:
  description: "Make the branch {{ args.branch }}"
  arguments:
    - { name: repo, type: directory, required: true, mount: { pathVar: REPO, access: rw } }
    - { name: branch, type: str, default: feature }
  defaults:
    env:
      GIT_AUTHOR_NAME: Sluice demo
      GIT_AUTHOR_EMAIL: demo@example.com
      GIT_COMMITTER_NAME: Sluice demo
      GIT_COMMITTER_EMAIL: demo@example.com
  steps:
    - name: seed
      script: |
        mkdir -p "$REPO/shop" && cd "$REPO/shop"
        git init -q -b main
        if ! git rev-parse -q --verify main >/dev/null; then
          printf '%s\n' '#!/bin/sh' 'LC_ALL=C sort -c stock.txt && echo "stock.txt is sorted"' >check
          chmod +x check
          printf '%s\n' pears plums >stock.txt
          git add . && git commit -q -m "Open the shop"
        fi
        git show-ref -q --verify "refs/heads/{{ args.branch }}" || git branch {{ args.branch }} main
        git switch -q {{ args.branch }}
        item="apples, crate $(wc -l <stock.txt)"
        echo "$item" >>stock.txt
        git commit -q -m "Stock $item" stock.txt
        git switch -q main
        git log --format='%h %s%d' -2 {{ args.branch }}
