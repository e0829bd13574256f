apiVersion: v1
kind: Namespace
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"name":"released"}}
  creationTimestamp: "2026-12-29T10:00:46Z"
  labels:
    kubernetes.io/metadata.name: released
  name: released
  resourceVersion: "675"
  uid: 151f4f71-2614-46c8-b3c1-ec1e4e4e1818
spec:
  finalizers:
    - kubernetes
status:
  phase: Active
---
apiVersion: sluice.dev/v1
kind: Workflow
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Workflow","metadata":{"annotations":{},"name":"cached","namespace":"released"},"spec":{"arguments":[{"default":"abc123","name":"commit"}],"steps":[{"cache":{"key":"{{ args.commit }}"},"env":{"MODE":"full"},"name":"test","script":"echo tested {{ args.commit }}"}]}}
  creationTimestamp: "2026-12-29T10:00:47Z"
  generation: 1
  name: cached
  namespace: released
  resourceVersion: "682"
  uid: 2181f709-43f9-4edd-a18d-4f27d818a4c5
spec:
  arguments:
    - default: abc123
      name: commit
  steps:
    - cache:
        key: "{{ args.commit }}"
      env:
        MODE: full
      name: test
      script: echo tested {{ args.commit }}
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:00:47.373Z"
      message: Runs can use this Workflow.
      observedGeneration: 1
      reason: Valid
      status: "True"
      type: Ready
  observedGeneration: 1
  steps: 1
---
apiVersion: sluice.dev/v1
kind: Workflow
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Workflow","metadata":{"annotations":{},"name":"greet","namespace":"released"},"spec":{"arguments":[{"default":"world","name":"who"}],"description":"Greets someone.","outputs":{"greeting":"{{ steps.say.stdout | trim }}"},"steps":[{"name":"say","script":"echo hello {{ args.who }}\necho \"Grüße\" \u003e\u00262\nsleep 5\necho '{\"count\": 9007199254740993}' \u003e\"$SLUICE_OUTPUT\"\necho \"Greet by name.\" \u003e\u003e\"$SLUICE_EXPERIENCES\""}]}}
  creationTimestamp: "2026-12-29T10:00:47Z"
  generation: 1
  name: greet
  namespace: released
  resourceVersion: "681"
  uid: 1601787c-fc80-475f-af5f-2313116de0e5
spec:
  arguments:
    - default: world
      name: who
  description: Greets someone.
  outputs:
    greeting: "{{ steps.say.stdout | trim }}"
  steps:
    - name: say
      script: |-
        echo hello {{ args.who }}
        echo "Grüße" >&2
        sleep 5
        echo '{"count": 9007199254740993}' >"$SLUICE_OUTPUT"
        echo "Greet by name." >>"$SLUICE_EXPERIENCES"
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:00:47.360Z"
      message: Runs can use this Workflow.
      observedGeneration: 1
      reason: Valid
      status: "True"
      type: Ready
  observedGeneration: 1
  steps: 1
---
apiVersion: sluice.dev/v1
kind: Workflow
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Workflow","metadata":{"annotations":{},"name":"rounds","namespace":"released"},"spec":{"edges":[{"condition":{"script":"input.acknowledged"},"from":"review","to":"ship"},{"condition":{"script":"!input.acknowledged"},"from":"review","to":"tell"},{"condition":{"script":"exit_code == 0"},"from":"test","to":"ship"},{"condition":{"script":"exit_code != 0"},"from":"test","to":"build"}],"entry":["build"],"steps":[{"name":"build","next":["review","test"],"script":"echo built"},{"gate":{"question":"Ship this build?"},"name":"review"},{"name":"test","script":"if mkdir tested; then sleep 3; exit 1; fi"},{"join":"all","name":"ship","script":"echo shipped"},{"name":"tell","script":"echo rejected"}],"workspace":{}}}
  creationTimestamp: "2026-12-29T10:00:47Z"
  generation: 1
  name: rounds
  namespace: released
  resourceVersion: "686"
  uid: c556de0d-21fa-473c-b431-5d46e3356634
spec:
  edges:
    - condition:
        script: input.acknowledged
      from: review
      to: ship
    - condition:
        script: "!input.acknowledged"
      from: review
      to: tell
    - condition:
        script: exit_code == 0
      from: test
      to: ship
    - condition:
        script: exit_code != 0
      from: test
      to: build
  entry:
    - build
  steps:
    - name: build
      next:
        - review
        - test
      script: echo built
    - gate:
        question: Ship this build?
      name: review
    - name: test
      script: if mkdir tested; then sleep 3; exit 1; fi
    - join: all
      name: ship
      script: echo shipped
    - name: tell
      script: echo rejected
  workspace: {}
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:00:47.429Z"
      message: Runs can use this Workflow.
      observedGeneration: 1
      reason: Valid
      status: "True"
      type: Ready
  observedGeneration: 1
  steps: 5
---
apiVersion: sluice.dev/v1
kind: Workflow
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Workflow","metadata":{"annotations":{},"name":"sign-off","namespace":"released"},"spec":{"arguments":[{"name":"region"}],"outputs":{"region":"{{ args.region }}"},"steps":[{"gate":{"question":"Deploy to {{ args.region }}?"},"name":"approve"}]}}
  creationTimestamp: "2026-12-29T10:00:47Z"
  generation: 1
  name: sign-off
  namespace: released
  resourceVersion: "683"
  uid: 27acf687-2fdd-4433-94a7-bfaad971b520
spec:
  arguments:
    - name: region
  outputs:
    region: "{{ args.region }}"
  steps:
    - gate:
        question: Deploy to {{ args.region }}?
      name: approve
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:00:47.395Z"
      message: Runs can use this Workflow.
      observedGeneration: 1
      reason: Valid
      status: "True"
      type: Ready
  observedGeneration: 1
  steps: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"agent","namespace":"released"},"spec":{"workflow":{"budget":{"tokens":100000},"recovery":{"harness":"mini#doctor"},"steps":[{"agent":{"escalate":["mini#large"],"harness":"mini#small","outputSchema":{"type":"object"},"prompt":"@script:eyJpZCI6ImJmY2JhNzMwIiwidHVybnMiOlt7InRleHQiOiJ7XCJyZWFzb25pbmdcIjpcIkl0IGxvb2tzIGxpa2UgYSBzbGlwLlwiLFwiYWN0aW9uXCI6XCJlc2NhbGF0ZS1tb2RlbFwiLFwidGllclwiOlwibWluaSNsYXJnZVwifSJ9XSwibW9kZWwiOiJkb2N0b3IifQ@ @script:eyJpZCI6ImVhMjZmNWIzIiwidHVybnMiOlt7InRleHQiOiJJIGhhdmUgbm8gdmVyZGljdC4ifV19@ @script:eyJpZCI6ImI0MjkxN2I4IiwidHVybnMiOlt7ImNhbGxzIjpbeyJ0b29sIjoiZG91YmxlIiwiYXJndW1lbnRzIjp7Im4iOjIxfX1dfSx7InRleHQiOiJ7XCJkb25lXCI6dHJ1ZX0ifV0sIm1vZGVsIjoibGFyZ2UifQ@","tools":["double"]},"name":"work","recover":true}],"tools":[{"arguments":[{"name":"n","required":true,"type":"int"}],"description":"Doubles a number.","name":"double","script":"expr 2 \\* {{ args.n }}"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: c2Pg5QojDccbjw3n6U5GoZW7mXfLIV5n-weR9oVPVl8
  creationTimestamp: "2026-12-29T10:00:48Z"
  generation: 1
  name: agent
  namespace: released
  resourceVersion: "1452"
  uid: b6d9c6b8-e808-4111-bb78-dc03cabcf360
spec:
  workflow:
    budget:
      tokens: 100000
    recovery:
      harness: mini#doctor
    steps:
      - agent:
          escalate:
            - mini#large
          harness: mini#small
          outputSchema:
            type: object
          prompt: "@script:eyJpZCI6ImJmY2JhNzMwIiwidHVybnMiOlt7InRleHQiOiJ7XCJyZWFzb25pbmdcIjpcIkl0IGxvb2tzIGxpa2UgYSBzbGlwLlwiLFwiYWN0aW9uXCI6XCJlc2NhbGF0ZS1tb2RlbFwiLFwidGllclwiOlwibWluaSNsYXJnZVwifSJ9XSwibW9kZWwiOiJkb2N0b3IifQ@ @script:eyJpZCI6ImVhMjZmNWIzIiwidHVybnMiOlt7InRleHQiOiJJIGhhdmUgbm8gdmVyZGljdC4ifV19@ @script:eyJpZCI6ImI0MjkxN2I4IiwidHVybnMiOlt7ImNhbGxzIjpbeyJ0b29sIjoiZG91YmxlIiwiYXJndW1lbnRzIjp7Im4iOjIxfX1dfSx7InRleHQiOiJ7XCJkb25lXCI6dHJ1ZX0ifV0sIm1vZGVsIjoibGFyZ2UifQ@"
          tools:
            - double
        name: work
        recover: true
    tools:
      - arguments:
          - name: "n"
            required: true
            type: int
        description: Doubles a number.
        name: double
        script: expr 2 \* {{ args.n }}
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:43.458Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:43.458Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:43.458Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  diagnosis:
    action: escalate-model
    reasoning: It looks like a slip.
    source: model
    step: work
  finishedAt: "2026-12-29T10:01:43.458Z"
  message: The Run succeeded.
  observedGeneration: 1
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:00:49.367Z"
  steps:
    - exitCode: 0
      name: work
      phase: Succeeded
      visits: 1
  usage:
    costUsd: 0.008
    tokens: 440
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"at-gate","namespace":"released"},"spec":{"workflow":{"steps":[{"name":"build","next":["review"],"script":"echo built"},{"gate":{"options":[{"name":"canary"},{"name":"later","rejects":true}],"question":"Ship what was {{ steps.build.stdout | trim }}?"},"name":"review","next":["ship"]},{"name":"ship","script":"echo {{ steps.build.stdout | trim }} {{ steps.review.input.option }}"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: 0tcw9XyknYHpE_zhrWH6P9vNKn0KSCFo1DEmuBIHx4U
  creationTimestamp: "2026-12-29T10:01:48Z"
  generation: 1
  name: at-gate
  namespace: released
  resourceVersion: "1623"
  uid: 3fac5ac4-81ab-4a00-8c9f-da4684c965e9
spec:
  workflow:
    steps:
      - name: build
        next:
          - review
        script: echo built
      - gate:
          options:
            - name: canary
            - name: later
              rejects: true
          question: Ship what was {{ steps.build.stdout | trim }}?
        name: review
        next:
          - ship
      - name: ship
        script: echo {{ steps.build.stdout | trim }} {{ steps.review.input.option }}
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:48Z"
      message: "review: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:48Z"
      message: "review: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:48Z"
      message: "review: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: Unknown
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:48Z"
      message: "review: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: "True"
      type: Reconciling
  gates:
    - command: kubectl annotate run at-gate -n released gate.sluice.dev/review=approve@1
      options:
        - approve
        - reject
        - canary
        - later
      question: Ship what was built?
      step: review
      visit: 1
  message: "review: Waiting for an answer."
  observedGeneration: 1
  phase: Waiting
  reason: Gate
  startedAt: "2026-12-29T10:01:48.526Z"
  steps:
    - exitCode: 0
      name: build
      phase: Succeeded
      visits: 1
    - message: Waiting for an answer.
      name: review
      phase: Waiting
      reason: Gate
      visits: 1
    - name: ship
      phase: Pending
      visits: 0
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"cache-hit","namespace":"released"},"spec":{"workflowRef":{"name":"cached"}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: PtrSSl1qREICbAG2ZPkobEcj4E-99ln0ZmQ2haXunRM
  creationTimestamp: "2026-12-29T10:01:11Z"
  generation: 1
  name: cache-hit
  namespace: released
  resourceVersion: "1010"
  uid: e9086163-3fcd-4b94-933c-abe75478bbd0
spec:
  workflowRef:
    name: cached
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:11.943Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:11.943Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:11.943Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  finishedAt: "2026-12-29T10:01:11.943Z"
  message: The Run succeeded.
  observedGeneration: 1
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:01:11.832Z"
  steps:
    - exitCode: 0
      message: The result of the Run cache-miss.
      name: test
      phase: Succeeded
      reason: Cached
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"cache-miss","namespace":"released"},"spec":{"workflowRef":{"name":"cached"}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: 9q0aVSUACv4cHj6HjFoP1eg3zRHxMxu8IXPnPOKgAh8
  creationTimestamp: "2026-12-29T10:01:05Z"
  generation: 1
  name: cache-miss
  namespace: released
  resourceVersion: "996"
  uid: 19476641-fccd-497d-b606-f6d2f9d0b67b
spec:
  workflowRef:
    name: cached
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:11.291Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:11.291Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:11.291Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  finishedAt: "2026-12-29T10:01:11.291Z"
  message: The Run succeeded.
  observedGeneration: 1
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:01:05.602Z"
  steps:
    - exitCode: 0
      name: test
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"cancelled","namespace":"released"},"spec":{"workflow":{"steps":[{"name":"work","script":"sleep 600"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: onW3Y4iQF2HqSbc9Lmvnjw_TRKst3edNQbRhfw3XXFk
  creationTimestamp: "2026-12-29T10:01:41Z"
  generation: 2
  name: cancelled
  namespace: released
  resourceVersion: "1536"
  uid: c0d33f6e-e612-4eb4-b490-64a48a702512
spec:
  cancel: true
  workflow:
    steps:
      - name: work
        script: sleep 600
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:48.317Z"
      message: The Run was cancelled.
      observedGeneration: 2
      reason: Cancelled
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:48.317Z"
      message: The Run was cancelled.
      observedGeneration: 2
      reason: Cancelled
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:48.317Z"
      message: The Run was cancelled.
      observedGeneration: 2
      reason: Cancelled
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:48.317Z"
      message: The Run was cancelled.
      observedGeneration: 2
      reason: Cancelled
      status: "True"
      type: Stalled
  finishedAt: "2026-12-29T10:01:48.317Z"
  message: The Run was cancelled.
  observedGeneration: 2
  phase: Cancelled
  reason: Cancelled
  startedAt: "2026-12-29T10:01:41.355Z"
  steps:
    - exitCode: 143
      message: Stopped with the Run.
      name: work
      phase: Cancelled
      reason: Cancelled
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"deadlock-survivor","namespace":"released"},"spec":{"workflow":{"leases":[{"resource":"x"}],"steps":[{"gate":{"question":"Go on?"},"name":"first","next":["second"]},{"gate":{"question":"Done?"},"leases":[{"resource":"y"}],"name":"second"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: eDa3KWJERIj_j0XWiYVaMV2TRjNoJNRfuSVbCQVt1Tg
  creationTimestamp: "2026-12-29T10:01:51Z"
  generation: 1
  name: deadlock-survivor
  namespace: released
  resourceVersion: "1652"
  uid: 6e6c40d0-eb77-43b0-a19b-01a019ca34b5
spec:
  workflow:
    leases:
      - resource: x
    steps:
      - gate:
          question: Go on?
        name: first
        next:
          - second
      - gate:
          question: Done?
        leases:
          - resource: "y"
        name: second
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:54.791Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:54.791Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:54.791Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  finishedAt: "2026-12-29T10:01:54.791Z"
  message: The Run succeeded.
  observedGeneration: 1
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:01:51.583Z"
  steps:
    - exitCode: 0
      message: admin answered approve
      name: first
      phase: Succeeded
      visits: 1
    - exitCode: 0
      message: admin answered approve
      name: second
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"deadlocked","namespace":"released"},"spec":{"workflow":{"leases":[{"resource":"y"}],"steps":[{"gate":{"question":"Go on?"},"name":"first","next":["second"]},{"gate":{"question":"Done?"},"leases":[{"resource":"x"}],"name":"second"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: W-xTB0bX2puHAHp6h4h0-GoJDEI5f3w4KCUiHmEOErs
  creationTimestamp: "2026-12-29T10:01:51Z"
  generation: 1
  name: deadlocked
  namespace: released
  resourceVersion: "1641"
  uid: fe3b1524-58e3-4130-947d-29b67fc82f90
spec:
  workflow:
    leases:
      - resource: "y"
    steps:
      - gate:
          question: Go on?
        name: first
        next:
          - second
      - gate:
          question: Done?
        leases:
          - resource: x
        name: second
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:53.858Z"
      message: 'second: Waiting for lease "x" would never end: Run deadlock-survivor holds it, and is itself waiting, directly or through others, for a lease that is held around this step. Ask for both leases in one place.'
      observedGeneration: 1
      reason: LeaseDeadlock
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:53.858Z"
      message: 'second: Waiting for lease "x" would never end: Run deadlock-survivor holds it, and is itself waiting, directly or through others, for a lease that is held around this step. Ask for both leases in one place.'
      observedGeneration: 1
      reason: LeaseDeadlock
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:53.858Z"
      message: 'second: Waiting for lease "x" would never end: Run deadlock-survivor holds it, and is itself waiting, directly or through others, for a lease that is held around this step. Ask for both leases in one place.'
      observedGeneration: 1
      reason: LeaseDeadlock
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:53.858Z"
      message: 'second: Waiting for lease "x" would never end: Run deadlock-survivor holds it, and is itself waiting, directly or through others, for a lease that is held around this step. Ask for both leases in one place.'
      observedGeneration: 1
      reason: LeaseDeadlock
      status: "True"
      type: Stalled
  finishedAt: "2026-12-29T10:01:53.858Z"
  message: 'second: Waiting for lease "x" would never end: Run deadlock-survivor holds it, and is itself waiting, directly or through others, for a lease that is held around this step. Ask for both leases in one place.'
  observedGeneration: 1
  phase: Failed
  reason: LeaseDeadlock
  startedAt: "2026-12-29T10:01:51.835Z"
  steps:
    - exitCode: 0
      message: admin answered approve
      name: first
      phase: Succeeded
      visits: 1
    - exitCode: 75
      message: 'Waiting for lease "x" would never end: Run deadlock-survivor holds it, and is itself waiting, directly or through others, for a lease that is held around this step. Ask for both leases in one place.'
      name: second
      phase: Failed
      reason: LeaseDeadlock
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"empty-list","namespace":"released"},"spec":{"workflow":{"arguments":[{"default":[],"name":"reviewers","type":"list"}],"steps":[{"forEach":{"items":"{{ args.reviewers }}","minSuccess":2},"name":"review","next":["ship"],"script":"true"},{"name":"ship","script":"echo shipped"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: 048PCdxPfxuN7xSqxo1QzeXr-RqcHL9-HOuIKdsMCls
  creationTimestamp: "2026-12-29T10:01:25Z"
  generation: 1
  name: empty-list
  namespace: released
  resourceVersion: "1294"
  uid: aa5b5ef2-969d-459f-aa35-c4caf3249427
spec:
  workflow:
    arguments:
      - default: []
        name: reviewers
        type: list
    steps:
      - forEach:
          items: "{{ args.reviewers }}"
          minSuccess: 2
        name: review
        next:
          - ship
        script: "true"
      - name: ship
        script: echo shipped
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:31.089Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:31.089Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:31.089Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  finishedAt: "2026-12-29T10:01:31.089Z"
  message: The Run succeeded.
  observedGeneration: 1
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:01:25.657Z"
  steps:
    - exitCode: 0
      name: review
      phase: Succeeded
      visits: 1
    - exitCode: 0
      name: ship
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"failed","namespace":"released"},"spec":{"workflow":{"steps":[{"name":"build","next":["test"],"script":"echo built"},{"name":"test","next":["ship"],"script":"sleep 4; echo broken \u003e\u00262; exit 3"},{"name":"ship","script":"echo shipped"},{"alwaysRun":true,"name":"report","script":"echo {{ run.failures }}"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: J4iTSiO5_r8Ws0EXpRtlXOMxAY7N5TKceyN7YgMLGLo
  creationTimestamp: "2026-12-29T10:01:12Z"
  generation: 1
  name: failed
  namespace: released
  resourceVersion: "1231"
  uid: e4362679-2fdd-4c8d-bc2e-7b516fec30a5
spec:
  workflow:
    steps:
      - name: build
        next:
          - test
        script: echo built
      - name: test
        next:
          - ship
        script: sleep 4; echo broken >&2; exit 3
      - name: ship
        script: echo shipped
      - alwaysRun: true
        name: report
        script: echo {{ run.failures }}
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:26.476Z"
      message: "test: Exited with code 3."
      observedGeneration: 1
      reason: StepFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:26.476Z"
      message: "test: Exited with code 3."
      observedGeneration: 1
      reason: StepFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:26.476Z"
      message: "test: Exited with code 3."
      observedGeneration: 1
      reason: StepFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:26.476Z"
      message: "test: Exited with code 3."
      observedGeneration: 1
      reason: StepFailed
      status: "True"
      type: Stalled
  finishedAt: "2026-12-29T10:01:26.476Z"
  message: "test: Exited with code 3."
  observedGeneration: 1
  phase: Failed
  reason: StepFailed
  startedAt: "2026-12-29T10:01:12.801Z"
  steps:
    - exitCode: 0
      name: build
      phase: Succeeded
      visits: 1
    - exitCode: 3
      message: Exited with code 3.
      name: test
      phase: Failed
      reason: NonZeroExit
      visits: 1
    - message: test failed.
      name: ship
      phase: Skipped
      reason: UpstreamFailed
      visits: 0
    - exitCode: 0
      name: report
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"fixed-crash","namespace":"released"},"spec":{"workflow":{"recovery":{"harness":"mini#doctor"},"steps":[{"check":"true","name":"work","recover":true,"script":"# @script:eyJpZCI6Ijc0YTQ0Njk1IiwidHVybnMiOlt7InRleHQiOiJ7XCJyZWFzb25pbmdcIjpcIkl0IGxvb2tzIGxpa2UgYSBzbGlwLlwiLFwiYWN0aW9uXCI6XCJtZWNoYW5pY2FsLWZpeFwiLFwicmVwYWlyX3BsYW5cIjpbXCJ0cnVlXCJdfSJ9XSwibW9kZWwiOiJkb2N0b3IifQ@\nkill -KILL $$"}],"workspace":{}}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: pOWGc7yNM8SCp5gv6OsZ_tNpkLZTRg7Sno7n9e39BLE
  creationTimestamp: "2026-12-29T10:00:48Z"
  generation: 1
  name: fixed-crash
  namespace: released
  resourceVersion: "1200"
  uid: d3357611-4a9d-422f-9646-519b0d5794f4
spec:
  workflow:
    recovery:
      harness: mini#doctor
    steps:
      - check: "true"
        name: work
        recover: true
        script: |-
          # @script:eyJpZCI6Ijc0YTQ0Njk1IiwidHVybnMiOlt7InRleHQiOiJ7XCJyZWFzb25pbmdcIjpcIkl0IGxvb2tzIGxpa2UgYSBzbGlwLlwiLFwiYWN0aW9uXCI6XCJtZWNoYW5pY2FsLWZpeFwiLFwicmVwYWlyX3BsYW5cIjpbXCJ0cnVlXCJdfSJ9XSwibW9kZWwiOiJkb2N0b3IifQ@
          kill -KILL $$
    workspace: {}
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:25.180Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:25.180Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:25.180Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  diagnosis:
    action: mechanical-fix
    reasoning: It looks like a slip.
    source: model
    step: work
  finishedAt: "2026-12-29T10:01:25.180Z"
  message: The Run succeeded.
  observedGeneration: 1
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:00:48.428Z"
  steps:
    - exitCode: 0
      name: work
      phase: Succeeded
      visits: 1
  usage:
    costUsd: 0.002
    tokens: 110
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"handled-rejection","namespace":"released"},"spec":{"workflow":{"edges":[{"condition":{"script":"input.acknowledged"},"from":"review","to":"ship"},{"condition":{"script":"!input.acknowledged"},"from":"review","to":"tell"}],"steps":[{"name":"build","next":["review","test"],"script":"echo built"},{"gate":{"question":"Ship this build?"},"name":"review"},{"name":"test","next":["ship"],"script":"true"},{"name":"ship","script":"echo shipped"},{"name":"tell","script":"echo rejected"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: 8IuQEkT4R0Iifh9_ndqjeDBrZc2DlGk2wK9Cjpu09Rw
  creationTimestamp: "2026-12-29T10:01:19Z"
  generation: 1
  name: handled-rejection
  namespace: released
  resourceVersion: "1352"
  uid: 6224f1ca-a155-49f8-9b15-da5fa59f28cb
spec:
  workflow:
    edges:
      - condition:
          script: input.acknowledged
        from: review
        to: ship
      - condition:
          script: "!input.acknowledged"
        from: review
        to: tell
    steps:
      - name: build
        next:
          - review
          - test
        script: echo built
      - gate:
          question: Ship this build?
        name: review
      - name: test
        next:
          - ship
        script: "true"
      - name: ship
        script: echo shipped
      - name: tell
        script: echo rejected
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:35.581Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:35.581Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:35.581Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  finishedAt: "2026-12-29T10:01:35.581Z"
  message: The Run succeeded.
  observedGeneration: 1
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:01:19.667Z"
  steps:
    - exitCode: 0
      name: build
      phase: Succeeded
      visits: 1
    - exitCode: 1
      message: admin answered reject
      name: review
      phase: Succeeded
      reason: Rejected
      visits: 1
    - exitCode: 0
      name: test
      phase: Succeeded
      visits: 1
    - exitCode: 0
      name: ship
      phase: Succeeded
      visits: 1
    - exitCode: 0
      name: tell
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"hello","namespace":"released"},"spec":{"arguments":{"who":"you"},"workflowRef":{"name":"greet"}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: fWq_6mrg5CrWwLCPcNe2TXgJPa_U4RdyQnNRgS6IXX4
  creationTimestamp: "2026-12-29T10:00:47Z"
  generation: 1
  name: hello
  namespace: released
  resourceVersion: "936"
  uid: a283ec7d-78d6-46c1-874d-010af4ba9f3b
spec:
  arguments:
    who: you
  workflowRef:
    name: greet
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:06.204Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:06.204Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:06.204Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  description: Greets someone.
  finishedAt: "2026-12-29T10:01:06.204Z"
  message: The Run succeeded.
  observedGeneration: 1
  outputs:
    greeting: hello you
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:00:47.817Z"
  steps:
    - exitCode: 0
      name: say
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"holder","namespace":"released"},"spec":{"workflow":{"steps":[{"gate":{"question":"Done?"},"leases":[{"resource":"database"}],"name":"hold"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: VHqMXQzYwH8RVS-6i-7VDk5RoApWB4TV2LwzRmXJBRw
  creationTimestamp: "2026-12-29T10:01:49Z"
  generation: 1
  name: holder
  namespace: released
  resourceVersion: "1553"
  uid: c5954461-9798-4086-84d2-99ffaeab20ec
spec:
  workflow:
    steps:
      - gate:
          question: Done?
        leases:
          - resource: database
        name: hold
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:49Z"
      message: "hold: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:49Z"
      message: "hold: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:49Z"
      message: "hold: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: Unknown
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:49Z"
      message: "hold: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: "True"
      type: Reconciling
  gates:
    - command: kubectl annotate run holder -n released gate.sluice.dev/hold=approve@1
      options:
        - approve
        - reject
      question: Done?
      step: hold
      visit: 1
  message: "hold: Waiting for an answer."
  observedGeneration: 1
  phase: Waiting
  reason: Gate
  startedAt: "2026-12-29T10:01:49.110Z"
  steps:
    - message: Waiting for an answer.
      name: hold
      phase: Waiting
      reason: Gate
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"lost-clean-up","namespace":"released"},"spec":{"workflow":{"edges":[{"condition":{"script":"exit_code == 0"},"from":"test","to":"clean"}],"steps":[{"name":"prepare","next":["test","clean"],"script":"true"},{"name":"test","script":"exit 1"},{"alwaysRun":true,"name":"clean","script":"echo cleaned"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: _Eu32MQjs8V9DszZMLDkUwL8hx6hSwlyi8Cd1lhOujQ
  creationTimestamp: "2026-12-29T10:01:31Z"
  generation: 1
  name: lost-clean-up
  namespace: released
  resourceVersion: "1414"
  uid: 7d749fda-fbca-45b5-b59a-dfd700e68a20
spec:
  workflow:
    edges:
      - condition:
          script: exit_code == 0
        from: test
        to: clean
    steps:
      - name: prepare
        next:
          - test
          - clean
        script: "true"
      - name: test
        script: exit 1
      - alwaysRun: true
        name: clean
        script: echo cleaned
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:40.712Z"
      message: "test: Exited with code 1."
      observedGeneration: 1
      reason: StepFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:40.712Z"
      message: "test: Exited with code 1."
      observedGeneration: 1
      reason: StepFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:40.712Z"
      message: "test: Exited with code 1."
      observedGeneration: 1
      reason: StepFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:40.712Z"
      message: "test: Exited with code 1."
      observedGeneration: 1
      reason: StepFailed
      status: "True"
      type: Stalled
  finishedAt: "2026-12-29T10:01:40.712Z"
  message: "test: Exited with code 1."
  observedGeneration: 1
  phase: Failed
  reason: StepFailed
  startedAt: "2026-12-29T10:01:31.610Z"
  steps:
    - exitCode: 0
      name: prepare
      phase: Succeeded
      visits: 1
    - exitCode: 1
      message: Exited with code 1.
      name: test
      phase: Failed
      reason: NonZeroExit
      visits: 1
    - message: test failed.
      name: clean
      phase: Skipped
      reason: UpstreamFailed
      visits: 0
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"misrendered","namespace":"released"},"spec":{"workflow":{"arguments":[{"default":[],"name":"given","type":"list"}],"steps":[{"gate":{"question":"Take {{ args.given[0].name }}?"},"name":"ask"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: yLwketUeEaGT9vQuyc3MBDBhKKz-Vilp_XaJ-veQMjc
  creationTimestamp: "2026-12-29T10:01:45Z"
  generation: 1
  name: misrendered
  namespace: released
  resourceVersion: "1500"
  uid: 427079b6-1c8b-468a-9612-26cac912eb78
spec:
  workflow:
    arguments:
      - default: []
        name: given
        type: list
    steps:
      - gate:
          question: Take {{ args.given[0].name }}?
        name: ask
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:46.221Z"
      message: 'ask: gate.question: Line 1: args.given is a list without 0. Guard it with "| default(...)" or "is defined".'
      observedGeneration: 1
      reason: TemplateError
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:46.221Z"
      message: 'ask: gate.question: Line 1: args.given is a list without 0. Guard it with "| default(...)" or "is defined".'
      observedGeneration: 1
      reason: TemplateError
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:46.221Z"
      message: 'ask: gate.question: Line 1: args.given is a list without 0. Guard it with "| default(...)" or "is defined".'
      observedGeneration: 1
      reason: TemplateError
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:46.221Z"
      message: 'ask: gate.question: Line 1: args.given is a list without 0. Guard it with "| default(...)" or "is defined".'
      observedGeneration: 1
      reason: TemplateError
      status: "True"
      type: Stalled
  finishedAt: "2026-12-29T10:01:46.221Z"
  message: 'ask: gate.question: Line 1: args.given is a list without 0. Guard it with "| default(...)" or "is defined".'
  observedGeneration: 1
  phase: Failed
  reason: TemplateError
  startedAt: "2026-12-29T10:01:46.091Z"
  steps:
    - exitCode: 1
      message: 'gate.question: Line 1: args.given is a list without 0. Guard it with "| default(...)" or "is defined".'
      name: ask
      phase: Failed
      reason: TemplateError
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"pod-lost","namespace":"released"},"spec":{"workflow":{"steps":[{"leases":[{"resource":"pod-lost"}],"name":"work","script":"trap 'sleep 0.7; exit 1' TERM; echo up; sleep 600 \u0026 wait"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: de6c4n3Xp3q6zZQKoAqwsmhUX2jXa3vJYwrMgdEWrkg
  creationTimestamp: "2026-12-29T10:01:36Z"
  generation: 1
  name: pod-lost
  namespace: released
  resourceVersion: "1455"
  uid: 15275b52-045f-414a-90e3-6f9001c4cfb6
spec:
  workflow:
    steps:
      - leases:
          - resource: pod-lost
        name: work
        script: trap 'sleep 0.7; exit 1' TERM; echo up; sleep 600 & wait
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:43.623Z"
      message: "work: The Pod was lost while the step ran. The Pod was deleted."
      observedGeneration: 1
      reason: PodLost
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:43.623Z"
      message: "work: The Pod was lost while the step ran. The Pod was deleted."
      observedGeneration: 1
      reason: PodLost
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:43.623Z"
      message: "work: The Pod was lost while the step ran. The Pod was deleted."
      observedGeneration: 1
      reason: PodLost
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:43.623Z"
      message: "work: The Pod was lost while the step ran. The Pod was deleted."
      observedGeneration: 1
      reason: PodLost
      status: "True"
      type: Stalled
  finishedAt: "2026-12-29T10:01:43.623Z"
  message: "work: The Pod was lost while the step ran. The Pod was deleted."
  observedGeneration: 1
  phase: Failed
  reason: PodLost
  startedAt: "2026-12-29T10:01:36.180Z"
  steps:
    - exitCode: 125
      message: The Pod was lost while the step ran. The Pod was deleted.
      name: work
      phase: Failed
      reason: PodLost
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"refused","namespace":"released"},"spec":{"workflowRef":{"name":"missing"}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: h-nPYzJsqHWaZDQ1_8n5KkDdSXjdDFLcbJzOdh1ml0s
  creationTimestamp: "2026-12-29T10:01:44Z"
  generation: 2
  name: refused
  namespace: released
  resourceVersion: "1483"
  uid: e61b36ff-9690-4f7d-9ceb-9f22a1956f8f
spec:
  cancel: true
  workflowRef:
    name: missing
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:45.261Z"
      message: The Run was cancelled.
      observedGeneration: 2
      reason: Cancelled
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:45.261Z"
      message: The Run was cancelled.
      observedGeneration: 2
      reason: Cancelled
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:45.261Z"
      message: The Run was cancelled.
      observedGeneration: 2
      reason: Cancelled
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:45.261Z"
      message: The Run was cancelled.
      observedGeneration: 2
      reason: Cancelled
      status: "True"
      type: Stalled
  finishedAt: "2026-12-29T10:01:45.261Z"
  message: The Run was cancelled.
  observedGeneration: 2
  phase: Cancelled
  reason: Cancelled
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"regions","namespace":"released"},"spec":{"workflow":{"steps":[{"forEach":{"items":["eu","us"]},"name":"everywhere","subgraph":{"arguments":{"region":"{{ item }}"},"workflow":"sign-off"}}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: 1ZhtYmOwX_TzYspieeFDbtN_FkQ2FedpX2K9Ck6GKKk
  creationTimestamp: "2026-12-29T10:01:46Z"
  generation: 1
  name: regions
  namespace: released
  resourceVersion: "1593"
  uid: 9cd6206f-fc01-4064-a6b3-4a1f54e1e07a
spec:
  workflow:
    steps:
      - forEach:
          items:
            - eu
            - us
        name: everywhere
        subgraph:
          arguments:
            region: "{{ item }}"
          workflow: sign-off
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:46Z"
      message: "everywhere: approve: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:46Z"
      message: "everywhere: approve: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:46Z"
      message: "everywhere: approve: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: Unknown
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:46Z"
      message: "everywhere: approve: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: "True"
      type: Reconciling
  gates:
    - command: kubectl annotate run regions-everywhere-1-16eb29ae63 -n released gate.sluice.dev/approve=approve@1
      options:
        - approve
        - reject
      question: Deploy to us?
      run: regions-everywhere-1-16eb29ae63
      step: everywhere[1]/approve
      visit: 1
  message: "everywhere: approve: Waiting for an answer."
  observedGeneration: 1
  phase: Waiting
  reason: Gate
  startedAt: "2026-12-29T10:01:46.738Z"
  steps:
    - message: "approve: Waiting for an answer."
      name: everywhere
      phase: Waiting
      reason: Gate
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    sluice.dev/run: regions
  creationTimestamp: "2026-12-29T10:01:46Z"
  generation: 1
  labels:
    sluice.dev/run: regions
    sluice.dev/run-uid: 9cd6206f-fc01-4064-a6b3-4a1f54e1e07a
    sluice.dev/step: everywhere
  name: regions-everywhere-0-6273bd31c5
  namespace: released
  ownerReferences:
    - apiVersion: sluice.dev/v1
      controller: true
      kind: Run
      name: regions
      uid: 9cd6206f-fc01-4064-a6b3-4a1f54e1e07a
  resourceVersion: "1586"
  uid: 03ef76e6-3386-4e5c-8ed2-80c23326885b
spec:
  arguments:
    region: eu
  workflowRef:
    name: sign-off
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:50.534Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:50.534Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:50.534Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  finishedAt: "2026-12-29T10:01:50.534Z"
  message: The Run succeeded.
  observedGeneration: 1
  outputs:
    region: eu
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:01:46.903Z"
  steps:
    - exitCode: 0
      message: admin answered approve
      name: approve
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    sluice.dev/run: regions
  creationTimestamp: "2026-12-29T10:01:46Z"
  generation: 1
  labels:
    sluice.dev/run: regions
    sluice.dev/run-uid: 9cd6206f-fc01-4064-a6b3-4a1f54e1e07a
    sluice.dev/step: everywhere
  name: regions-everywhere-1-16eb29ae63
  namespace: released
  ownerReferences:
    - apiVersion: sluice.dev/v1
      controller: true
      kind: Run
      name: regions
      uid: 9cd6206f-fc01-4064-a6b3-4a1f54e1e07a
  resourceVersion: "1511"
  uid: 370f430d-02b8-49f2-bf17-a295046fbe30
spec:
  arguments:
    region: us
  workflowRef:
    name: sign-off
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:46Z"
      message: "approve: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:46Z"
      message: "approve: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:46Z"
      message: "approve: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: Unknown
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:46Z"
      message: "approve: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: "True"
      type: Reconciling
  gates:
    - command: kubectl annotate run regions-everywhere-1-16eb29ae63 -n released gate.sluice.dev/approve=approve@1
      options:
        - approve
        - reject
      question: Deploy to us?
      step: approve
      visit: 1
  message: "approve: Waiting for an answer."
  observedGeneration: 1
  phase: Waiting
  reason: Gate
  startedAt: "2026-12-29T10:01:46.922Z"
  steps:
    - message: Waiting for an answer.
      name: approve
      phase: Waiting
      reason: Gate
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: A9r_6ZvQHJMLdjEL4dO4f5xghPVi1GvXqYk3fIEnAxw
  creationTimestamp: "2026-12-29T10:01:29Z"
  generation: 1
  name: retried
  namespace: released
  resourceVersion: "1523"
  uid: fe254982-7e74-45ea-b724-1c06c165c827
spec:
  arguments: {}
  retryOf:
    name: failed
  workflow:
    steps:
      - name: build
        next:
          - test
        script: echo built
      - name: test
        next:
          - ship
        script: sleep 4; echo broken >&2; exit 3
      - name: ship
        script: echo shipped
      - alwaysRun: true
        name: report
        script: echo {{ run.failures }}
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:47.898Z"
      message: "test: Exited with code 3."
      observedGeneration: 1
      reason: StepFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:47.898Z"
      message: "test: Exited with code 3."
      observedGeneration: 1
      reason: StepFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:47.898Z"
      message: "test: Exited with code 3."
      observedGeneration: 1
      reason: StepFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:47.898Z"
      message: "test: Exited with code 3."
      observedGeneration: 1
      reason: StepFailed
      status: "True"
      type: Stalled
  finishedAt: "2026-12-29T10:01:47.898Z"
  message: "test: Exited with code 3."
  observedGeneration: 1
  phase: Failed
  reason: StepFailed
  startedAt: "2026-12-29T10:01:29.681Z"
  steps:
    - exitCode: 0
      message: The result of the Run failed.
      name: build
      phase: Succeeded
      reason: Reused
      visits: 1
    - exitCode: 3
      message: Exited with code 3.
      name: test
      phase: Failed
      reason: NonZeroExit
      visits: 1
    - message: test failed.
      name: ship
      phase: Skipped
      reason: UpstreamFailed
      visits: 0
    - exitCode: 0
      name: report
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"stale-approval","namespace":"released"},"spec":{"workflowRef":{"name":"rounds"}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: P2Ne_3CrjasbmG7luxG0MzpVFI-6wwKCoxYobKzZYFk
  creationTimestamp: "2026-12-29T10:00:48Z"
  generation: 1
  name: stale-approval
  namespace: released
  resourceVersion: "1153"
  uid: 933f4c89-dba6-4953-bca2-5557228b9636
spec:
  workflowRef:
    name: rounds
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:22.036Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:22.036Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:22.036Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  finishedAt: "2026-12-29T10:01:22.036Z"
  message: The Run succeeded.
  observedGeneration: 1
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:00:48.813Z"
  steps:
    - exitCode: 0
      name: build
      phase: Succeeded
      visits: 2
    - exitCode: 1
      message: "admin answered reject: Not this one."
      name: review
      phase: Succeeded
      reason: Rejected
      visits: 2
    - exitCode: 0
      name: test
      phase: Succeeded
      visits: 2
    - exitCode: 0
      name: ship
      phase: Succeeded
      visits: 1
    - exitCode: 0
      name: tell
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"stale-approval-waiting","namespace":"released"},"spec":{"workflowRef":{"name":"rounds"}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: kBjYTtAZAbHKfOiHzS2s7THq2ghseA1s4Gk1xumrFeg
  creationTimestamp: "2026-12-29T10:00:48Z"
  generation: 1
  name: stale-approval-waiting
  namespace: released
  resourceVersion: "909"
  uid: e25dea29-2a5a-4cdf-bc8d-589b37fbd8f0
spec:
  workflowRef:
    name: rounds
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:00:48Z"
      message: "review: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:00:48Z"
      message: "review: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:00:48Z"
      message: "review: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: Unknown
      type: Ready
    - lastTransitionTime: "2026-12-29T10:00:48Z"
      message: "review: Waiting for an answer."
      observedGeneration: 1
      reason: Gate
      status: "True"
      type: Reconciling
  gates:
    - command: kubectl annotate run stale-approval-waiting -n released gate.sluice.dev/review=approve@2
      options:
        - approve
        - reject
      question: Ship this build?
      step: review
      visit: 2
  message: "review: Waiting for an answer."
  observedGeneration: 1
  phase: Waiting
  reason: Gate
  startedAt: "2026-12-29T10:00:48.162Z"
  steps:
    - exitCode: 0
      name: build
      phase: Succeeded
      visits: 2
    - exitCode: 0
      message: Waiting for an answer.
      name: review
      phase: Waiting
      reason: Gate
      visits: 2
    - exitCode: 0
      name: test
      phase: Succeeded
      visits: 2
    - message: Waiting for other branches.
      name: ship
      phase: Pending
      reason: Joining
      visits: 0
    - name: tell
      phase: Pending
      visits: 0
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"superseded","namespace":"released"},"spec":{"workflow":{"edges":[{"condition":{"script":"exit_code != 0"},"from":"verify","to":"recheck"}],"steps":[{"name":"verify","next":["done"],"script":"exit 1"},{"name":"recheck","script":"true","supersedes":["verify"]},{"gate":{"question":"Done?"},"name":"done"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: 16mM_Mh8IPlB19ACSbjVX77zPK3wrWpopbMnr6oRANk
  creationTimestamp: "2026-12-29T10:01:06Z"
  generation: 1
  name: superseded
  namespace: released
  resourceVersion: "1114"
  uid: 8cc8523a-bb25-4964-b0f1-a121b611ff1d
spec:
  workflow:
    edges:
      - condition:
          script: exit_code != 0
        from: verify
        to: recheck
    steps:
      - name: verify
        next:
          - done
        script: exit 1
      - name: recheck
        script: "true"
        supersedes:
          - verify
      - gate:
          question: Done?
        name: done
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:19.421Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:19.421Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:19.421Z"
      message: The Run succeeded.
      observedGeneration: 1
      reason: Succeeded
      status: "True"
      type: Ready
  finishedAt: "2026-12-29T10:01:19.421Z"
  message: The Run succeeded.
  observedGeneration: 1
  phase: Succeeded
  reason: Succeeded
  startedAt: "2026-12-29T10:01:06.925Z"
  steps:
    - exitCode: 1
      message: Superseded by recheck.
      name: verify
      phase: Failed
      reason: Superseded
      visits: 1
    - exitCode: 0
      name: recheck
      phase: Succeeded
      visits: 1
    - exitCode: 0
      message: admin answered approve
      name: done
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"unrun-check","namespace":"released"},"spec":{"workflow":{"edges":[{"condition":{"script":"exit_code != 1"},"from":"check","to":"ship"}],"steps":[{"image":"localhost/missing:1","name":"check","script":"true"},{"name":"ship","script":"echo shipped"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: 5bEsp37juJUpeI2HmP23_mhn_fWMs6lWso3ql_aeJCE
  creationTimestamp: "2026-12-29T10:01:22Z"
  generation: 1
  name: unrun-check
  namespace: released
  resourceVersion: "1631"
  uid: 6f7b5efe-0c1b-422f-bc16-0613477e9746
spec:
  workflow:
    edges:
      - condition:
          script: exit_code != 1
        from: check
        to: ship
    steps:
      - image: localhost/missing:1
        name: check
        script: "true"
      - name: ship
        script: echo shipped
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:53.148Z"
      message: 'check: The Pod could not start. Image "localhost/missing:1": failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1": failed to do request: Head "http://localhost/v2/missing/manifests/1": dial tcp 127.0.0.1:80: connect: connection refused'
      observedGeneration: 1
      reason: StartFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:53.148Z"
      message: 'check: The Pod could not start. Image "localhost/missing:1": failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1": failed to do request: Head "http://localhost/v2/missing/manifests/1": dial tcp 127.0.0.1:80: connect: connection refused'
      observedGeneration: 1
      reason: StartFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:53.148Z"
      message: 'check: The Pod could not start. Image "localhost/missing:1": failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1": failed to do request: Head "http://localhost/v2/missing/manifests/1": dial tcp 127.0.0.1:80: connect: connection refused'
      observedGeneration: 1
      reason: StartFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:53.148Z"
      message: 'check: The Pod could not start. Image "localhost/missing:1": failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1": failed to do request: Head "http://localhost/v2/missing/manifests/1": dial tcp 127.0.0.1:80: connect: connection refused'
      observedGeneration: 1
      reason: StartFailed
      status: "True"
      type: Stalled
  finishedAt: "2026-12-29T10:01:53.148Z"
  message: 'check: The Pod could not start. Image "localhost/missing:1": failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1": failed to do request: Head "http://localhost/v2/missing/manifests/1": dial tcp 127.0.0.1:80: connect: connection refused'
  observedGeneration: 1
  phase: Failed
  reason: StartFailed
  startedAt: "2026-12-29T10:01:22.795Z"
  steps:
    - exitCode: 125
      message: 'The Pod could not start. Image "localhost/missing:1": failed to pull and unpack image "localhost/missing:1": failed to resolve reference "localhost/missing:1": failed to do request: Head "http://localhost/v2/missing/manifests/1": dial tcp 127.0.0.1:80: connect: connection refused'
      name: check
      phase: Failed
      reason: StartFailed
      visits: 1
    - exitCode: 0
      name: ship
      phase: Succeeded
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Run
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Run","metadata":{"annotations":{},"name":"waiter","namespace":"released"},"spec":{"workflow":{"steps":[{"leases":[{"resource":"database"}],"name":"migrate","script":"echo migrated"}]}}}
    sluice.dev/submitter: admin
    sluice.dev/submitter-signature: T_8QpIKWcv2tbSRtRiSuZYHmJSEXjpWhH3_aiXTDmco
  creationTimestamp: "2026-12-29T10:01:50Z"
  generation: 1
  name: waiter
  namespace: released
  resourceVersion: "1597"
  uid: 0a77f118-adcb-4fcc-a1fb-45b0650ecd4b
spec:
  workflow:
    steps:
      - leases:
          - resource: database
        name: migrate
        script: echo migrated
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:01:50Z"
      message: 'migrate: Waiting for lease "database", held by step hold of Run holder.'
      observedGeneration: 1
      reason: Lease
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-29T10:01:50Z"
      message: 'migrate: Waiting for lease "database", held by step hold of Run holder.'
      observedGeneration: 1
      reason: Lease
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-29T10:01:50Z"
      message: 'migrate: Waiting for lease "database", held by step hold of Run holder.'
      observedGeneration: 1
      reason: Lease
      status: Unknown
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:50Z"
      message: 'migrate: Waiting for lease "database", held by step hold of Run holder.'
      observedGeneration: 1
      reason: Lease
      status: "True"
      type: Reconciling
  message: 'migrate: Waiting for lease "database", held by step hold of Run holder.'
  observedGeneration: 1
  phase: Waiting
  reason: Lease
  startedAt: "2026-12-29T10:01:50.984Z"
  steps:
    - message: Waiting for lease "database", held by step hold of Run holder.
      name: migrate
      phase: Waiting
      reason: Lease
      visits: 1
---
apiVersion: sluice.dev/v1
kind: Lease
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"sluice.dev/v1","kind":"Lease","metadata":{"annotations":{},"name":"database","namespace":"released"},"spec":{"maxShared":2,"resource":"database"}}
  creationTimestamp: "2026-12-29T10:00:47Z"
  generation: 1
  name: database
  namespace: released
  resourceVersion: "1596"
  uid: f4a9eb97-1a94-4b87-a1cb-5ede7ef4a4ca
spec:
  maxShared: 2
  resource: database
status:
  conditions:
    - lastTransitionTime: "2026-12-29T10:00:47.434Z"
      message: Grants follow this Lease.
      observedGeneration: 1
      reason: InForce
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-29T10:01:49.249Z"
      message: 1 holding, 1 waiting.
      observedGeneration: 1
      reason: Held
      status: "True"
      type: Held
    - lastTransitionTime: "2026-12-29T10:00:47.434Z"
      message: Requests are granted in order of arrival.
      observedGeneration: 1
      reason: Open
      status: "False"
      type: Frozen
    - lastTransitionTime: "2026-12-29T10:00:47.434Z"
      message: No holder is in doubt.
      observedGeneration: 1
      reason: Reachable
      status: "False"
      type: HolderUnreachable
  holderCount: 1
  holders:
    - mode: exclusive
      run: holder
      since: "2026-12-29T10:01:49.198Z"
      step: hold
  observedGeneration: 1
  state: Held
  waiterCount: 1
  waiters:
    - mode: exclusive
      run: waiter
      since: "2026-12-29T10:01:51.134Z"
      step: migrate
