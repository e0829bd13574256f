{{- /* Written by `npm run generate` from src/api and src/deploy. */}}
{{- if .Values.admissionFrom }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/name: sluice
  name: sluice
  namespace: "{{ .Release.Namespace }}"
spec:
  ingress:
    - ports:
        - port: 8443
        - port: 8080
        - port: 8444
        - port: 8081
    - from: {{ .Values.admissionFrom | toJson }}
      ports:
        - port: 9443
  podSelector:
    matchLabels:
      app.kubernetes.io/component: operator
      app.kubernetes.io/name: sluice
  policyTypes:
    - Ingress
{{- end }}
