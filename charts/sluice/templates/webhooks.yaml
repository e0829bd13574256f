{{- /* Written by `npm run generate` from src/api and src/deploy. */}}
{{- $paths := list }}
{{- $live := lookup "admissionregistration.k8s.io/v1" "MutatingWebhookConfiguration" "" (printf "sluice-%s" .Release.Namespace) }}
{{- range $live.webhooks }}{{ $paths = append $paths (dig "clientConfig" "service" "path" "" .) }}{{ end }}
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  annotations:
    admissions.enforcer/disabled: "true"
    sluice.dev/secret-paths: "true"
  labels:
    app.kubernetes.io/name: sluice
  name: sluice-{{ .Release.Namespace }}
webhooks:
  - admissionReviewVersions:
      - v1
    clientConfig:
      service:
        name: sluice
        namespace: "{{ .Release.Namespace }}"
        {{- with has "/admit/workflows" $paths | ternary "/admit/workflows" "" }}
        path: {{ toJson . }}
        {{- end }}
        port: 443
    failurePolicy: Fail
    matchConditions:
      - expression: request.operation == 'CREATE' || !has(object.spec) || object.spec != oldObject.spec
        name: new-spec
    name: workflows.sluice.dev
    {{- with and .Values.watchNamespace (dict "matchLabels" (dict "kubernetes.io/metadata.name" .Values.watchNamespace)) }}
    namespaceSelector: {{ toJson . }}
    {{- end }}
    rules:
      - apiGroups:
          - sluice.dev
        apiVersions:
          - v1
        operations:
          - CREATE
          - UPDATE
        resources:
          - workflows
        scope: "*"
    sideEffects: None
    timeoutSeconds: 15
  - admissionReviewVersions:
      - v1
    clientConfig:
      service:
        name: sluice
        namespace: "{{ .Release.Namespace }}"
        {{- with has "/admit/runs" $paths | ternary "/admit/runs" "" }}
        path: {{ toJson . }}
        {{- end }}
        port: 443
    failurePolicy: Fail
    matchConditions:
      - expression: request.userInfo.username != 'system:serviceaccount:{{ .Release.Namespace }}:sluice'
        name: not-the-operator
      - expression: request.operation == 'CREATE' || !has(object.spec) || object.spec != oldObject.spec || (has(object.metadata.annotations) && object.metadata.annotations.exists(key, (key.startsWith('gate.sluice.dev/') || key.startsWith('answer.sluice.dev/') || key == 'sluice.dev/submitter' || key == 'sluice.dev/submitter-signature' || key == 'sluice.dev/started-by' || key == 'sluice.dev/scheduled-since') && !(has(oldObject.metadata.annotations) && key in oldObject.metadata.annotations && oldObject.metadata.annotations[key] == object.metadata.annotations[key]))) || (has(oldObject.metadata.annotations) && oldObject.metadata.annotations.exists(key, (key.startsWith('gate.sluice.dev/') || key.startsWith('answer.sluice.dev/') || key == 'sluice.dev/submitter' || key == 'sluice.dev/submitter-signature' || key == 'sluice.dev/started-by' || key == 'sluice.dev/scheduled-since') && !(has(object.metadata.annotations) && key in object.metadata.annotations && object.metadata.annotations[key] == oldObject.metadata.annotations[key])))
        name: new-spec-or-answer
    name: runs.sluice.dev
    {{- with and .Values.watchNamespace (dict "matchLabels" (dict "kubernetes.io/metadata.name" .Values.watchNamespace)) }}
    namespaceSelector: {{ toJson . }}
    {{- end }}
    rules:
      - apiGroups:
          - sluice.dev
        apiVersions:
          - v1
        operations:
          - CREATE
          - UPDATE
        resources:
          - runs
        scope: "*"
    sideEffects: None
    timeoutSeconds: 15
  - admissionReviewVersions:
      - v1
    clientConfig:
      service:
        name: sluice
        namespace: "{{ .Release.Namespace }}"
        {{- with has "/admit/ticket" $paths | ternary "/admit/ticket" "" }}
        path: {{ toJson . }}
        {{- end }}
        port: 443
    failurePolicy: Fail
    matchConditions:
      - expression: oldObject.metadata.name == 'sluice-ticket-desk'
        name: ticket-desk
      - expression: request.dryRun || !authorizer.group('').resource('secrets').namespace('{{ .Release.Namespace }}').check('list').allowed()
        name: not-a-removal
    name: ticket.sluice.dev
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: "{{ .Release.Namespace }}"
    rules:
      - apiGroups:
          - ""
        apiVersions:
          - v1
        operations:
          - DELETE
        resources:
          - secrets
        scope: "*"
    sideEffects: None
    timeoutSeconds: 15
  - admissionReviewVersions:
      - v1
    clientConfig:
      service:
        name: sluice
        namespace: "{{ .Release.Namespace }}"
        {{- with has "/admit/triggers" $paths | ternary "/admit/triggers" "" }}
        path: {{ toJson . }}
        {{- end }}
        port: 443
    failurePolicy: Fail
    matchConditions:
      - expression: request.operation == 'CREATE' || !has(object.spec) || object.spec != oldObject.spec || (has(object.metadata.annotations) && object.metadata.annotations.exists(key, (key.startsWith('gate.sluice.dev/') || key.startsWith('answer.sluice.dev/') || key == 'sluice.dev/submitter' || key == 'sluice.dev/submitter-signature' || key == 'sluice.dev/started-by' || key == 'sluice.dev/scheduled-since') && !(has(oldObject.metadata.annotations) && key in oldObject.metadata.annotations && oldObject.metadata.annotations[key] == object.metadata.annotations[key]))) || (has(oldObject.metadata.annotations) && oldObject.metadata.annotations.exists(key, (key.startsWith('gate.sluice.dev/') || key.startsWith('answer.sluice.dev/') || key == 'sluice.dev/submitter' || key == 'sluice.dev/submitter-signature' || key == 'sluice.dev/started-by' || key == 'sluice.dev/scheduled-since') && !(has(object.metadata.annotations) && key in object.metadata.annotations && object.metadata.annotations[key] == oldObject.metadata.annotations[key])))
        name: new-spec-or-stamp
    name: triggers.sluice.dev
    {{- with and .Values.watchNamespace (dict "matchLabels" (dict "kubernetes.io/metadata.name" .Values.watchNamespace)) }}
    namespaceSelector: {{ toJson . }}
    {{- end }}
    rules:
      - apiGroups:
          - sluice.dev
        apiVersions:
          - v1
        operations:
          - CREATE
          - UPDATE
        resources:
          - triggers
        scope: "*"
    sideEffects: None
    timeoutSeconds: 15
