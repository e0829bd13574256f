# sluice simulate examples/committee.yaml --scenario examples/committee.scenario.yaml
# In the first round one reviewer keeps crashing and another objects. The second has a quorum.
arguments:
  repo: shop
  task: Refuse an order for no items.
  implementer: claude-code#large
  trainee: claude-code#small
  reviewers: [claude-code#large, codex#responder, opencode#chatter]
steps:
  submit: [{ output: { base: 1a2b3c4, commit: 5d6e7f8 } }]
  review:
    - items:
        - { output: { verdict: ACK, score: 7, reasons: It does what was asked. } }
        - { output: { verdict: NACK, score: 4, reasons: Nothing tests an empty order. } }
        - { exitCode: 137, reason: OOMKilled }
    - { output: { verdict: ACK, score: 9, reasons: The test is there. } }
  tally:
    - { exitCode: 3, stdout: "1 ACK and 1 NACK; the quorum is 2.\ncodex#responder: NACK, 4/10\n" }
    - { stdout: "3 ACK and 0 NACK; the quorum is 2.\n" }
