# Posts to a chat when a gate opens or a Run fails. docs/tasks/notifications.md explains it.
#   kubectl create secret generic chat --from-literal=url=WEBHOOK_URL
apiVersion: sluice.dev/v1
kind: Workflow
metadata:
  name: post-to-chat
spec:
  arguments:
    - { name: text, required: true, description: "It is shown as it is, and mentions nobody" }
    - { name: link, default: "", description: A URL to put below the text }
    - { name: service, type: enum, values: [slack, mattermost, discord], default: slack }
  steps:
    - name: post
      network: open
      timeoutSecs: 60
      # Exit code 2 is a refusal that another try would not change.
      retry: { limit: 6, backoffSecs: 5, factor: 3, maxBackoffSecs: 600, when: exit_code != 2 }
      env:
        WEBHOOK_URL: { secretKeyRef: { name: chat, key: url } }
        MESSAGE: "{{ { text: args.text | truncate(1600, true), link: args.link, service: args.service } | tojson }}"
      script: |
        #!/usr/bin/env node
        const { text, link, service } = JSON.parse(process.env.MESSAGE);
        const plain = text.toWellFormed().replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '');
        const below = /^https?:\/\/[^\s<>|`]+$/.test(link) ? '\n' + link : '';
        // Markup and mentions do nothing in a code block, which a backtick could end.
        const fenced = '```\n' + plain.replaceAll('`', "'") + '\n```' + below;
        const escaped = (plain + below).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
        const payloads = {
          slack: { text: escaped, mrkdwn: false, unfurl_links: false, unfurl_media: false },
          mattermost: { text: fenced },
          discord: { content: fenced, allowed_mentions: { parse: [] } },
        };
        const answer = await fetch(process.env.WEBHOOK_URL.trim(), {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: JSON.stringify(payloads[service]),
          redirect: 'manual',
        });
        if (!answer.ok) {
          console.error('The chat answered', answer.status, (await answer.text()).slice(0, 500));
          process.exitCode = answer.status >= 500 || [408, 429].includes(answer.status) ? 1 : 2;
        }
---
apiVersion: sluice.dev/v1
kind: Trigger
metadata:
  name: gate-opened
spec:
  runs: { events: [GateOpened] }
  run:
    workflowRef: { name: post-to-chat }
    arguments:
      text: |-
        The Run {{ event.run.name }} waits for an answer at {{ event.gate.step }}.
        {{ event.gate.question | truncate(800, true) }}
        To approve: {{ event.gate.command }}
      link: "{{ event.run.url }}"
  keep: { succeeded: 5, failed: 20 }
---
apiVersion: sluice.dev/v1
kind: Trigger
metadata:
  name: run-failed
spec:
  runs: { events: [Failed] }
  # A child's failure is for its parent to deal with, and a chat that is down cannot be told so.
  when: event.run.parent == "" && event.run.workflow != "post-to-chat"
  run:
    workflowRef: { name: post-to-chat }
    arguments:
      text: |-
        The Run {{ event.run.name }} failed ({{ event.run.reason }}).
        {{ event.run.message | truncate(800, true) }}
        To see why: sluice why {{ event.run.name }} -n {{ event.run.namespace }}
      link: "{{ event.run.url }}"
  keep: { succeeded: 5, failed: 20 }
