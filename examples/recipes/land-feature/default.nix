# Lands branches of a repository on a volume. The work is done in a clone: only `preflight`, `offer` and `merge` can
# write to the repository, and no agent can see it.
{ agent, argument, chain, edge, edgeIf, gate, mkWorkflowFixture, panel, script, tool, ... }:
{ toolchain ? { } # Settings for the Pods that run `check`, such as `image`, `network` and `resources`.
}:
let
  shell = files: builtins.concatStringsSep "\n" (map builtins.readFile files);

  task = ''
    The branches {{ args['feature-branch'] | join(', ') }} are to land on {{ args['base-ref'] }}.
    {{ args.intent }}'';

  review = panel {
    inherit task;
    title = "Prepare {{ args['feature-branch'] | join(', ') }} for landing";
    onAck = "offer";
    onNack = "revise";
    mounts.source-repo = "none";
    artifacts = [{ name = "change"; path = "change.diff"; }];
  };

  checking = toolchain // { env = toolchain.env or { } // { CHECK = "{{ args.check }}"; }; };

  mender = settings: prompt: agent
    (settings // {
      harness = "{{ args.agent }}";
      tools = [ "shell" "read" "edit" "run_check" "post_experience" ];
      mounts.source-repo = "none";
      timeout-secs = 1800;
    }) ''
    ${task}
    They are being put together in /workspace/repo. Work there, and leave your changes uncommitted.
    The tool run_check runs the repository's check on the files as they are.

    ${prompt}'';
in
mkWorkflowFixture {
  description = "Land {{ args['feature-branch'] | join(', ') }} onto {{ args['base-ref'] }}";

  arguments = [
    (argument.directory {
      name = "source-repo";
      required = true;
      mount = { mapping = "transparent"; path-var = "SOURCE_REPO"; access = "rw"; };
      description = "Holds the repository and its worktrees, at the path where they were made.";
    })
    (argument.str {
      name = "folder";
      default = ".";
      repository = true;
      description = "The repository's place within source-repo.";
    })
    (argument.list { name = "feature-branch"; required = true; description = "The branches to land, in order."; })
    (argument.str { name = "base-ref"; default = "main"; description = "The branch to advance."; })
    (argument.enum {
      name = "rebase";
      values = [ "auto" "always" "never" "managed" ];
      default = "auto";
      description = "auto rebases what is unpublished and linear. managed always does, then moves the branches too.";
    })
    (argument.str {
      name = "aggregate-branch";
      default-template = "lf-aggregate/{{ args['base-ref'] | slugify }}/{{ args['feature-branch'] | join('+') | slugify }}";
      description = "Shows the result while the gate is open.";
    })
    (argument.enum {
      name = "dirty";
      values = [ "refuse" "keep" "stash" ];
      default = "refuse";
      description = "What to do about uncommitted work in the worktrees of these branches.";
    })
    (argument.str { name = "check"; default = "./check"; description = "A shell command that has to pass."; })
    (argument.str { name = "intent"; default = ""; description = "What the branches are for; the agents read it."; })
    (argument.str { name = "agent"; required = true; description = "The HARNESS#MODEL that resolves and mends."; })
    review.arguments
  ];

  workspace.size = "5Gi";
  budget = { tokens = 10000000; cost-usd = 10; };
  inherit (review) instructions;

  tools.run_check = tool
    (checking // {
      description = "Runs the repository's check on a copy of /workspace/repo, and gives the end of its output.";
      mounts.source-repo = "none";
    })
    (shell [ ./verify.sh ]);

  steps = [
    (script { name = "preflight"; } (shell [ ./source.sh ./preflight.sh ]))

    (script { name = "aggregate"; success-exit-codes = [ 3 ]; mounts.source-repo = "ro"; } (shell [ ./aggregate.sh ]))

    (mender { name = "resolve"; max-visits = 10; check = shell [ ./resolved.sh ]; } ''
      Git has stopped at a conflict:
      {{ steps['catch-up'].stdout if 'catch-up' in from else steps.aggregate.stdout }}

      Find out from the history what each side meant, and edit the files so that both intents survive. Remove every
      conflict marker. Do not continue, skip or abort the merge or rebase: that is done for you.
    '')

    (script (checking // { name = "verify"; mounts.source-repo = "none"; }) (shell [ ./verify.sh ]))

    (mender { name = "fixup"; max-visits = 3; } ''
      The check `{{ args.check }}` fails. Its output ends:
      {{ steps.verify.stdout }}

      Find the cause and make the smallest change that mends it. Do not weaken, skip or delete a test or the check,
      and do not undo what the branches set out to do.
    '')

    review.steps

    (mender { name = "revise"; } ''
      The change was sent back:
      {{ steps.approve.input.comment if 'approve' in from else steps.tally.stdout }}

      Mend what is objected to, and nothing else. Keep the check passing.
    '')

    (script { name = "offer"; } (shell [ ./source.sh ./offer.sh ]))

    # `aggregate` makes the clone itself and moves its base, so the diff is that of `submit`, and of no checkout.
    (gate
      {
        name = "approve";
        options.revise.rejects = true;
        show = [ { title = "The change"; step = "submit"; artifact = "change"; } review.evidence ];
      } ''
      Land {{ args['aggregate-branch'] }} ({{ steps.submit.output.commit }}) on {{ args['base-ref'] }}?
      To have it changed first, answer "revise: WHAT".
    '')

    (script
      {
        name = "merge";
        leases = [{ resource = "git:merge:{{ args['base-ref'] }}"; mode = "exclusive"; acquire-timeout-secs = 600; }];
        success-exit-codes = [ 3 ];
      }
      (shell [ ./source.sh ./merge.sh ]))

    # The approval stands if git alone can follow the target and the check still passes.
    (script (checking // { name = "catch-up"; success-exit-codes = [ 3 4 ]; mounts.source-repo = "ro"; })
      (shell [ ./aggregate.sh ./catch-up.sh ./verify.sh ]))

    (script { name = "report"; always-run = true; mounts.source-repo = "none"; } (shell [ ./report.sh ]))
  ];

  entry = [ "preflight" ];
  edges = [
    (edge "preflight" "aggregate")
    (edgeIf "aggregate" "verify" "exit_code == 0")
    (edgeIf "aggregate" "resolve" "exit_code == 3")
    (edge "resolve" "aggregate")

    (edge "verify" "submit")
    (edgeIf "verify" "fixup" "exit_code == 4")
    (edge [ "fixup" "revise" ] "verify")

    review.edges
    (chain [ "offer" "approve" "merge" ])
    (edgeIf "approve" "revise" ''!input.acknowledged && input.option == "revise"'')

    (edgeIf "merge" "catch-up" "exit_code == 3")
    (edgeIf "catch-up" "merge" "exit_code == 0")
    (edgeIf "catch-up" "resolve" "exit_code == 3")
    (edgeIf "catch-up" "verify" "exit_code == 4")
  ];

  outputs.commit = "{{ steps.merge.output.commit | default('') }}";
}
