# Runs a repository's ./check for each push to a branch. docs/tasks/gitea.md explains it.
apiVersion: sluice.dev/v1
kind: Workflow
metadata:
  name: ci
spec:
  description: "Check {{ args.branch }} at {{ args.ref }}"
  arguments:
    - { name: repo, required: true, description: The repository's URL }
    - { name: ref, required: true, description: The commit }
    - { name: branch, required: true, description: The branch that it was pushed to }
  concurrency: { group: "ci {{ args.repo }} {{ args.branch }}", onConflict: replace }
  steps:
    - name: check
      checkout: { url: "{{ args.repo }}", ref: "{{ args.ref }}", depth: 1, secretRef: { name: git-credentials } }
      script: ./check
---
apiVersion: sluice.dev/v1
kind: Trigger
metadata:
  name: on-push
spec:
  webhook: { provider: gitea, secretKeyRef: { name: hooks, key: secret } }
  when: event.type == "push" && event.body.ref.starts_with("refs/heads/")
  run:
    workflowRef: { name: ci }
    arguments:
      repo: "{{ event.body.repository.clone_url }}"
      ref: "{{ event.body.after }}"
      branch: "{{ event.body.ref | replace('refs/heads/', '', 1) }}"
  keep: { succeeded: 20, failed: 50 }
