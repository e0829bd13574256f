# Turns a ticket into a reviewed and approved branch on a git server. Only the clones and `ship` have the credential,
# and no agent runs in those.
{ agent, argument, chain, edge, edgeIf, gate, mkWorkflowFixture, panel, script, ... }:
{ secret ? "git-credentials" # A Secret with `username`, `password` and `host`.
, toolchain ? { } # Settings for the Pods that plan, implement and check. Its `image` needs the harness, and what `lint` runs.
}:
let
  task = ''
    {{ args.title }}

    {{ args.ticket }}'';

  review = panel { inherit task; title = "{{ args.title }}"; onAck = "approve"; onNack = "fix"; };

  clone = { url = "{{ args.url }}"; ref = "{{ args.base }}"; secret-ref.name = secret; };

  linting = toolchain // { env = toolchain.env or { } // { LINT = "{{ args.lint }}"; }; };

  coder = settings: agent (linting // {
    harness = "{{ args.agent }}";
    escalate = [ "{{ args.stronger }}" ];
    alternates = [ "{{ args.alternate }}" ];
    tools = [ "shell" "read" "edit" "post_experience" ];
    repository-instructions = true;
    time-budget = { expected-secs = "{{ args['expected-secs'] }}"; stuck-secs = "{{ args['stuck-secs'] }}"; };
    spiral.action = "stop";
    recover = true;
  } // settings);

  fromSecret = key: { secret-key-ref = { name = secret; inherit key; }; };
in
mkWorkflowFixture {
  description = "Implement: {{ args.title }}";

  arguments = [
    (argument.str { name = "url"; required = true; description = "The repository, over HTTPS."; })
    (argument.str { name = "title"; required = true; description = "One line, which becomes the commit message."; })
    (argument.str { name = "ticket"; default = ""; description = "What is wanted, and how to tell that it is done."; })
    (argument.str { name = "base"; default = "main"; description = "Where the work starts."; })
    (argument.str { name = "branch"; default-template = "sluice/{{ run.name }}"; description = "A new branch to push."; })
    (argument.str { name = "lint"; default = "./check"; description = "A shell command that has to pass."; })
    (argument.int { name = "expected-secs"; default = 900; description = "How long an attempt should take."; })
    (argument.int { name = "stuck-secs"; default = 1800; description = "When an attempt counts as stuck."; })
    (argument.str { name = "agent"; required = true; description = "The HARNESS#MODEL that plans and implements."; })
    (argument.str { name = "stronger"; default-template = "{{ args.agent }}"; description = "A pair to escalate to."; })
    (argument.str { name = "alternate"; default-template = "{{ args.agent }}"; description = "A pair to switch to."; })
    (argument.str { name = "doctor"; default-template = "{{ args.agent }}"; description = "The pair that diagnoses."; })
    review.arguments
  ];

  workspace.size = "5Gi";
  budget = { tokens = 10000000; cost-usd = 20; };
  recovery.harness = "{{ args.doctor }}";
  inherit (review) instructions;

  steps = [
    # A clone of its own, so that a retry of `implement` can start from a fresh one.
    (agent
      (toolchain // {
        name = "plan";
        harness = "{{ args.agent }}";
        tools = [ "read" ];
        checkout = clone // { path = "plan"; depth = 1; };
        repository-instructions = true;
        timeout-secs = "{{ args['stuck-secs'] }}";
        retry = { limit = 1; backoff-secs = 2; };
      }) ''
      Plan this ticket for the git repository that is your working folder. Someone else will carry the plan out.

      <ticket>
      ${task}
      </ticket>

      Read the code and its conventions. Answer with a short plan: the files to change and how, the tests to add, and
      what to leave alone. Give paths from the repository's root.
    '')

    (coder { name = "implement"; checkout = clone // { branch = "{{ args.branch }}"; }; } ''
      Implement this ticket in the git repository that is your working folder.

      <ticket>
      ${task}
      </ticket>

      Follow this plan where the code bears it out:
      <plan>
      {{ steps.plan.stdout }}
      </plan>

      Test what you add, and change nothing that the ticket does not need. `{{ args.lint }}` has to pass when you
      finish; do not weaken it. Leave no stray files: what is there is committed, reviewed and pushed for you. End with
      a short account of what you did and what you ran.
    '')

    (script (linting // { name = "check"; working-dir = "repo"; }) (builtins.readFile ./check.sh))

    # It remembers the ticket, its own work and every earlier round, so it is told only what is wrong.
    (coder { name = "fix"; continue = "implement"; working-dir = "repo"; max-visits = 6; } ''
      {% if 'approve' in from %}The person who approves your work sent it back:
      {{ steps.approve.input.comment }}
      {% elif 'tally' in from %}The reviewers sent your work back:
      {{ steps.tally.stdout }}
      {% else %}`{{ args.lint }}` fails. Its output ends:
      {{ steps.check.stdout }}
      {% endif %}
      Mend that, and nothing else. Do not weaken, skip or delete a test or the check.
    '')

    review.steps

    (gate
      {
        name = "approve";
        options.revise.rejects = true;
        show = [
          { title = "The plan"; text = "{{ steps.plan.stdout }}"; }
          { title = "The change"; diff = "implement"; }
          review.evidence
        ];
      } ''
      Push "{{ args.title }}" ({{ steps.submit.output.commit }}) as {{ args.branch }}?
      To have it changed first, answer "revise: WHAT".
    '')

    (script
      {
        name = "ship";
        network = "open";
        env = { GIT_USERNAME = fromSecret "username"; GIT_PASSWORD = fromSecret "password"; };
        retry = { limit = 2; backoff-secs = 5; };
      }
      (builtins.readFile ./ship.sh))
  ];

  entry = [ "plan" ];
  edges = [
    (chain [ "plan" "implement" "check" "submit" ])
    (edgeIf "check" "fix" "exit_code == 4")
    (edge "fix" "check")

    review.edges
    (edge "approve" "ship")
    (edgeIf "approve" "fix" ''!input.acknowledged && input.option == "revise"'')
  ];

  outputs = {
    branch = "{{ args.branch }}";
    commit = "{{ steps.submit.output.commit }}";
    reviews = "{{ steps.tally.stdout }}";
  };
}
