# Lands a branch: check it, mend it if need be, ask a person, merge, and report whatever happened.
apiVersion: sluice.dev/v1
kind: Workflow
metadata:
  name: land
spec:
  description: "Land {{ args.branch }} on main"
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
    - name: check
      mounts: { repo: ro }
      script: &check |
        git clone -q -b {{ args.branch }} "$REPO/shop" shop && cd shop
        printf '{"commit": "%s"}' "$(git rev-parse HEAD)" >"$SLUICE_OUTPUT"
        ./check

    - name: fix
      script: |
        git clone -q -b {{ args.branch }} "$REPO/shop" shop && cd shop
        LC_ALL=C sort -o stock.txt stock.txt
        git commit -a -m "Sort the stock"
        git push -q
      next: [recheck]

    - name: recheck
      mounts: { repo: ro }
      script: *check
      # Its success retires the failure of `check`, whose edges are then read again.
      supersedes: [check]

    - name: approve
      gate:
        question: "Merge {{ args.branch }} ({{ steps.recheck.output.commit | default(steps.check.output.commit) }}) into main?"

    # The commit that was checked and approved, even if the branch has moved since.
    - name: merge
      script: |
        cd "$REPO/shop"
        git switch -q main
        git merge --ff-only {{ steps.recheck.output.commit | default(steps.check.output.commit) }}
      next: [report]

    - name: decline
      mounts: { repo: none }
      script: echo "{{ args.branch }} was not merged, and stays as it is."
      next: [report]

    - name: report
      alwaysRun: true
      mounts: { repo: ro }
      script: git -C "$REPO/shop" log --format='%h %s%d' -3 main

  edges:
    - { from: check, to: fix, condition: { script: exit_code == 1, description: the check found a fault } }
    - { from: check, to: approve, condition: { script: exit_code == 0, description: the branch is sound } }
    - { from: approve, to: merge, condition: { script: input.acknowledged, description: a person agreed } }
    - { from: approve, to: decline, condition: { script: "!input.acknowledged", description: a person refused } }
