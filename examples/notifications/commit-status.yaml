# Shows the Runs of the Workflow "ci" as their commit's status, on GitHub or Gitea. docs/tasks/notifications.md explains it.
#   kubectl create secret generic forge --from-literal=url=https://api.github.com --from-literal=token=TOKEN
apiVersion: sluice.dev/v1
kind: Workflow
metadata:
  name: commit-status
spec:
  arguments:
    - { name: repo, required: true, description: "The repository's URL, or OWNER/NAME" }
    - { name: commit, required: true, description: The commit's whole hash }
    - { name: context, default: sluice/ci, description: The name under which the status shows }
    - { name: event, type: enum, values: [Started, Succeeded, Failed, Cancelled], required: true }
    - { name: run, required: true, description: The name of the Run that this is about }
    - { name: startedAt, default: "", description: "When that Run started, if it did" }
    - { name: reason, default: "", description: Why it ended }
    - { name: link, default: "", description: A URL for the status }
  steps:
    - name: set
      # The script reads the status and then writes it, so no other may come between.
      leases: [{ resource: "commit-status:{{ args.context }}:{{ args.commit | lower }}" }]
      network: open
      timeoutSecs: 60
      # Exit code 2 is a refusal that another try would not change.
      retry: { limit: 6, backoffSecs: 5, factor: 3, maxBackoffSecs: 600, when: exit_code != 2 }
      env:
        # The address comes from the Secret, so that no argument can send the token elsewhere.
        API_URL: { secretKeyRef: { name: forge, key: url } }
        TOKEN: { secretKeyRef: { name: forge, key: token } }
        ARGUMENTS: "{{ args | tojson }}"
      script: |
        #!/usr/bin/env node
        const { repo, commit, context, event, run, startedAt, reason, link } = JSON.parse(process.env.ARGUMENTS);
        function fail(exitCode, ...message) {
          console.error(...message);
          process.exit(exitCode);
        }
        const [, owner, name] = /(?:^|[/:])(\w[\w.-]*)\/([\w.-]+?)(?:\.git)?\/?$/.exec(repo) ?? [];
        if (!name || /^\.+$/.test(name)) fail(2, '"repo" has to end in OWNER/NAME.');
        if (!/^([0-9a-f]{40}|[0-9a-f]{64})$/i.test(commit)) fail(2, '"commit" has to be a whole hash.');

        async function ask(path, body) {
          const answer = await fetch([process.env.API_URL.trim().replace(/\/$/, ''), 'repos', owner, name, path].join('/'), {
            method: body ? 'POST' : 'GET',
            headers: { authorization: 'token ' + process.env.TOKEN.trim(), 'content-type': 'application/json' },
            body: body && JSON.stringify(body),
          });
          const text = await answer.text();
          if (answer.ok) return text ? JSON.parse(text) : {};
          // GitHub also answers 403 at its rate limit.
          const mayPass = answer.status >= 500 || [403, 408, 429].includes(answer.status);
          fail(mayPass ? 1 : 2, 'The API answered', answer.status, text.slice(0, 500));
        }

        async function current(page = 1) {
          const { statuses } = await ask('commits/' + commit + '/status?per_page=100&limit=50&page=' + page);
          if (!statuses?.length || page > 20) return undefined;
          return statuses.find((it) => it.context.toLowerCase() === context.toLowerCase()) ?? current(page + 1);
        }

        // Notifications can overtake each other. So the status says when its Run started, and only the end of that Run,
        // or a Run that started later, replaces it. A Run that never started replaces nothing.
        const rankOf = (time, state) => (time ? time + (state === 'pending' ? ' 0' : ' 1') : '');
        const state = { Started: 'pending', Succeeded: 'success', Failed: 'failure', Cancelled: 'error' }[event];
        const shown = await current();
        const shownTime = /, started (\S+)$/.exec(shown?.description ?? '')?.[1];
        if (shown && rankOf(startedAt, state) <= rankOf(shownTime, shown.state ?? shown.status)) {
          console.log('The status stays as it is:', shown.description);
        } else {
          const what = ((event === 'Started' ? 'Running' : reason || event) + ': ' + run).slice(0, 100);
          const description = what + (startedAt && ', started ' + startedAt);
          await ask('statuses/' + commit, { state, context, description, target_url: link || undefined });
          console.log('The status is', state);
        }
---
apiVersion: sluice.dev/v1
kind: Trigger
metadata:
  name: commit-status
spec:
  runs: { workflow: ci, events: [Started, Succeeded, Failed, Cancelled] }
  # A Run for a branch or a tag does not say which commit it is about.
  when: event.run.arguments.ref?.len == 40 || event.run.arguments.ref?.len == 64
  run:
    workflowRef: { name: commit-status }
    arguments:
      repo: "{{ event.run.arguments.repo }}"
      commit: "{{ event.run.arguments.ref }}"
      event: "{{ event.type }}"
      run: "{{ event.run.name }}"
      startedAt: "{{ event.run.startedAt }}"
      reason: "{{ event.run.reason }}"
      link: "{{ event.run.url }}"
  keep: { succeeded: 5, failed: 20 }
