# It creates Runs of its own, which are not in git and are not pruned.
apiVersion: sluice.dev/v1
kind: Trigger
metadata:
  name: nightly
spec:
  schedule:
    cron: "30 2 * * *"
  run:
    workflowRef:
      name: publish
    arguments:
      version: "nightly-{{ event.time }}"
      target: staging
      artifacts: artifacts
  keep:
    succeeded: 7
    failed: 7
