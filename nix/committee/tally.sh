# Prints the count, each vote, and then the reasons, objections first.
# Exits 0 with a quorum of ACKs, 3 when NACKs stand in its way, and 1 when too few reviewers answered.
acks=0 nacks=0
{% for review in steps.review.output.results %}{% if not review.reason %}
{% if review.output.verdict == 'ACK' %}acks=$((acks + 1)){% else %}nacks=$((nacks + 1)){% endif %}
{% endif %}{% endfor %}
echo "$acks ACK and $nacks NACK; the quorum is {{ args.quorum }}."

{% for review in steps.review.output.results %}
{% if review.reason %}
printf '%s gave no verdict (%s).\n' {{ review.item }} {{ review.reason }}
{% else %}
printf '%s: %s, %s/10\n' {{ review.item }} {{ review.output.verdict }} {{ review.output.score }}
{% if review.output.trainee_score is defined %}printf '  The trainee: %s/10\n' {{ review.output.trainee_score }}{% endif %}
{% endif %}
{% endfor %}

{% for verdict in ['NACK', 'ACK'] %}{% for review in steps.review.output.results %}
{% if not review.reason and review.output.verdict == verdict %}
printf '\nThe reasons for the %s of %s:\n%s\n' {{ verdict }} {{ review.item }} {{ review.output.reasons }}
{% if verdict == 'NACK' %}
printf 'A reviewer sent work back: %s\n' {{ review.output.reasons | split | join(' ') | truncate(400) }} >>"$SLUICE_EXPERIENCES"
{% endif %}
{% endif %}
{% endfor %}{% endfor %}

[ "$acks" -lt {{ args.quorum }} ] || exit 0
[ "$((acks + nacks))" -lt {{ args.quorum }} ] || exit 3
echo "Too few reviewers answered." >&2
exit 1
