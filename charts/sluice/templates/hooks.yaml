{{- /* Written by `npm run generate` from src/api and src/deploy. */}}
{{- if dig "enabled" true (.Values.hooks | default dict) }}
{{- $ingress := dig "ingress" dict (.Values.hooks | default dict) }}
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/name: sluice
  name: sluice-hooks
  namespace: "{{ .Release.Namespace }}"
spec:
  ports:
    - name: http
      port: 80
      targetPort: hooks
  selector:
    app.kubernetes.io/component: operator
    app.kubernetes.io/name: sluice
---
{{- if .Values.watchNamespace }}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/name: sluice
  name: sluice-hooks
  namespace: {{ .Values.watchNamespace | toJson }}
rules:
  - apiGroups:
      - ""
    resources:
      - secrets
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/name: sluice
  name: sluice-hooks
  namespace: {{ .Values.watchNamespace | toJson }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: sluice-hooks
subjects:
  - kind: ServiceAccount
    name: sluice
    namespace: "{{ .Release.Namespace }}"
{{- else }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: sluice
  name: sluice-hooks
rules:
  - apiGroups:
      - ""
    resources:
      - secrets
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/name: sluice
  name: sluice-hooks
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: sluice-hooks
subjects:
  - kind: ServiceAccount
    name: sluice
    namespace: "{{ .Release.Namespace }}"
{{- end }}
{{- if $ingress.host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  labels:
    app.kubernetes.io/name: sluice
  name: sluice-hooks
  namespace: "{{ .Release.Namespace }}"
  {{- with $ingress.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ toJson . }}
  {{- end }}
  rules:
    - host: {{ $ingress.host | toJson }}
      http:
        paths:
          - backend:
              service:
                name: sluice-hooks
                port:
                  name: http
            path: /hooks
            pathType: Prefix
  {{- with and $ingress.tlsSecret (list (dict "secretName" $ingress.tlsSecret "hosts" (list $ingress.host))) }}
  tls: {{ toJson . }}
  {{- end }}
{{- end }}
{{- end }}
