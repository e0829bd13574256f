# Turns a ticket into a reviewed branch on a git server. Only the clone and `ship` have the credential, and no agent
# runs in either.
{ agent, argument, edge, mkWorkflowFixture, panel, script, ... }:
{ secret ? "git-credentials" # A Secret with `username`, `password` and `host`.
, toolchain ? { } # Settings for the implementer's Pod. Its `image` needs the harness, and what `lint` runs.
}:
let
  task = ''
    {{ args.title }}

    {{ args.ticket }}'';

  review = panel { inherit task; title = "{{ args.title }}"; onAck = "ship"; onNack = "implement"; };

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
    (argument.str { name = "agent"; required = true; description = "The HARNESS#MODEL that implements."; })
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
    (agent
      (toolchain // {
        name = "implement";
        harness = "{{ args.agent }}";
        escalate = [ "{{ args.stronger }}" ];
        alternates = [ "{{ args.alternate }}" ];
        tools = [ "shell" "read" "edit" "post_experience" ];
        checkout = { url = "{{ args.url }}"; ref = "{{ args.base }}"; branch = "{{ args.branch }}"; secret-ref.name = secret; };
        env = toolchain.env or { } // { LINT = "{{ args.lint }}"; };
        check = ''eval "$LINT"'';
        time-budget = { expected-secs = "{{ args['expected-secs'] }}"; stuck-secs = "{{ args['stuck-secs'] }}"; };
        recover = true;
      }) ''
      Implement this ticket in the git repository that is your working folder.

      <ticket>
      ${task}
      </ticket>

      Read the code and its conventions first. Test what you add, and change nothing that the ticket does not need.
      `{{ args.lint }}` has to pass when you finish; do not weaken it. Leave no stray files: what is there is committed,
      reviewed and pushed for you. End with a short account of what you did and what you ran.
      {% if 'tally' in from %}
      The reviewers sent your earlier version back. It is in `git log`: mend it.
      {{ steps.tally.stdout }}
      {% endif %}
    '')

    review.steps

    (script
      {
        name = "ship";
        network = "open";
        env = { GIT_USERNAME = fromSecret "username"; GIT_PASSWORD = fromSecret "password"; };
        retry = { limit = 2; backoff-secs = 5; };
      }
      (builtins.readFile ./ship.sh))
  ];

  entry = [ "implement" ];
  edges = [ (edge "implement" "submit") review.edges ];

  outputs = {
    branch = "{{ args.branch }}";
    commit = "{{ steps.submit.output.commit }}";
    reviews = "{{ steps.tally.stdout }}";
  };
}
