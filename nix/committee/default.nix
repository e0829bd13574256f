# examples/committee.yaml is the same workflow.
{ agent, argument, edge, edgeIf, mkWorkflowFixture, panel, script, ... }:
let
  review = panel {
    task = "{{ args.task }}";
    title = "{{ args.title }}";
    onAck = "deliver";
    onNack = "revise";
    mounts.repo = "none";
    aside = ''

      A trainee attempted the same task alone. Score that too, but let it have no bearing on your verdict.
      <trainee>
      {{ steps.collect.stdout }}
      </trainee>
    '';
  };

  tools = [ "shell" "read" "edit" "post_experience" ];

  attempt = name: harness: path: agent
    {
      inherit name harness tools;
      checkout = { url = "{{ args.repo }}"; ref = "{{ args.base }}"; inherit path; };
      mounts.repo = "ro";
    } ''
    Do this task in the git repository that is your working folder, and look at no other folder of /workspace.
    Follow the repository's conventions, test what you add, and change nothing that the task does not need.
    What you leave there is committed for you. End with a short account of what you did and what you ran.

    <task>
    {{ args.task }}
    </task>
  '';
in
mkWorkflowFixture {
  description = "Committee: {{ args.title }}";

  arguments = [
    (argument.directory { name = "repo"; required = true; mount.access = "rw"; description = "A git repository."; })
    (argument.str { name = "task"; required = true; description = "What is to be done."; })
    (argument.str {
      name = "title";
      default-template = "{{ args.task | split | join(' ') | truncate(68) }}";
      description = "The commit message.";
    })
    (argument.str { name = "base"; default = "main"; description = "Where the work starts."; })
    (argument.str {
      name = "branch";
      default-template = "committee/{{ run.name }}";
      description = "A new branch for the accepted work.";
    })
    (argument.str { name = "implementer"; required = true; description = "The HARNESS#MODEL whose work counts."; })
    (argument.str { name = "trainee"; required = true; description = "A HARNESS#MODEL whose work is only scored."; })
    review.arguments
  ];

  budget.tokens = 10000000;
  inherit (review) instructions;

  steps = [
    (attempt "implement" "{{ args.implementer }}" "repo")
    (attempt "train" "{{ args.trainee }}" "trainee")

    # A trainee who fails holds nobody up.
    (script { name = "collect"; supersedes = [ "train" ]; mounts.repo = "none"; } ''
      {% if steps.train.reason %}echo "The trainee did not finish ({{ steps.train.reason }})."{% endif %}
      diff=$(mktemp)
      if cd /workspace/trainee && git add --all && git diff --cached --no-ext-diff --no-textconv refs/sluice/base >"$diff"; then
        head -c 50000 "$diff"
        [ "$(wc -c <"$diff")" -le 50000 ] || printf '\n[Cut short.]\n'
      else
        echo "The trainee's work cannot be read."
      fi
    '')

    review.steps

    # Not `implement` again: as the head of a loop that the trainee can reach, it would wait for the trainee.
    (agent { name = "revise"; harness = "{{ args.implementer }}"; inherit tools; mounts.repo = "none"; } ''
      The git repository /workspace/repo holds your work on this task. Look at no other folder of /workspace.

      <task>
      {{ args.task }}
      </task>

      The reviewers sent it back. Mend what they object to, and nothing else. What you leave there is committed for you.
      {{ steps.tally.stdout }}
    '')

    (script { name = "deliver"; } ''
      cd {{ args.repo }}
      git bundle unbundle /workspace/change.bundle >/dev/null
      # The empty value refuses a branch that exists.
      git update-ref "refs/heads/{{ args.branch }}" {{ steps.submit.output.commit }} ""
      printf 'The work is on %s.\n' {{ args.branch }}
    '')
  ];

  entry = [ "implement" "train" ];
  edges = [
    (edgeIf "train" "collect" ''exit_code == 0 || reason != ""'')
    (edge [ "implement" "collect" "revise" ] "submit")
    review.edges
  ];

  outputs = {
    branch = "{{ args.branch }}";
    commit = "{{ steps.submit.output.commit }}";
    reviews = "{{ steps.tally.stdout }}";
  };
}
