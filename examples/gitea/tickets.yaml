# Starts the recipe implement-ticket for a ticket with the label "agent". docs/tasks/gitea.md explains it.
apiVersion: sluice.dev/v1
kind: Trigger
metadata:
  name: on-ticket
spec:
  webhook: { provider: gitea, secretKeyRef: { name: hooks, key: secret } }
  # Gitea sends all of a ticket's labels, and not the one that changed. A condition has no loops, so this reads them as text.
  when: >-
    event.type == "issues" && event.body.action == "label_updated" && event.body.issue.state == "open"
    && event.body.issue.labels.to_string().contains("\"name\": \"agent\"")
  run:
    workflowRef: { name: implement-ticket }
    # Each further change of the labels is an event too.
    concurrency: { group: "ticket {{ args.url }} {{ args.branch }}", onConflict: skip }
    arguments:
      url: "{{ event.body.repository.clone_url }}"
      base: "{{ event.body.repository.default_branch }}"
      branch: "ticket-{{ event.body.issue.number }}"
      title: "{{ event.body.issue.title }}"
      ticket: "{{ event.body.issue.body }}"
      agent: HARNESS#MODEL
      reviewers: [HARNESS#MODEL]
  keep: { succeeded: 20, failed: 50 }
