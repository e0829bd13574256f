{{- /* Written by `npm run generate` from src/api and src/deploy. */}}
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: proxy
    app.kubernetes.io/name: sluice
  name: sluice-proxy
  namespace: "{{ .Release.Namespace }}"
spec:
  replicas: {{ dig "replicas" 1 (.Values.allowProxy | default dict) | toJson }}
  selector:
    matchLabels:
      app.kubernetes.io/component: proxy
      app.kubernetes.io/name: sluice
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      {{- with merge (dict ) (.Values.podAnnotations | default dict) }}
      annotations: {{ toJson . }}
      {{- end }}
      {{- with merge (dict "app.kubernetes.io/name" "sluice" "app.kubernetes.io/component" "proxy") (.Values.podLabels | default dict) }}
      labels: {{ toJson . }}
      {{- end }}
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - node
            - --max-semi-space-size=8
            - /opt/sluice/proxy.mjs
          env:
            - name: SLUICE_CONFIG
              value: {{ merge (dict "namespace" .Release.Namespace "outbound" (.Values.outbound | default dict)) (pick (.Values.allowProxy | default dict) "privateTargets" "clusterRanges") | toJson | replace "$" "$$" | toJson }}
            - name: POD_IPS
              valueFrom:
                fieldRef:
                  fieldPath: status.podIPs
            - name: HOST_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.hostIP
            - name: UV_THREADPOOL_SIZE
              value: "32"
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | toJson }}
          imagePullPolicy: {{ .Values.image.pullPolicy | toJson }}
          lifecycle:
            preStop:
              sleep:
                seconds: 2
          name: proxy
          ports:
            - containerPort: 3128
              name: proxy
          {{- with (.Values.allowProxy | default dict).resources }}
          resources: {{ toJson . }}
          {{- end }}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            failureThreshold: 300
            periodSeconds: 1
            tcpSocket:
              port: proxy
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /etc/sluice/operator
              name: operator
              readOnly: true
            - mountPath: /etc/sluice/credentials
              name: credentials
              readOnly: true
      dnsConfig:
        options:
          - name: ndots
            value: "1"
      enableServiceLinks: false
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets: {{ toJson . }}
      {{- end }}
      {{- with .Values.nodeSelector }}
      nodeSelector: {{ toJson . }}
      {{- end }}
      securityContext:
        {{- with and (ne (toString .Values.fixedIds) "false") 65532 }}
        runAsGroup: {{ toJson . }}
        {{- end }}
        runAsNonRoot: true
        {{- with and (ne (toString .Values.fixedIds) "false") 65532 }}
        runAsUser: {{ toJson . }}
        {{- end }}
        seccompProfile:
          type: RuntimeDefault
      {{- with .Values.tolerations }}
      tolerations: {{ toJson . }}
      {{- end }}
      volumes:
        - name: operator
          secret:
            items:
              - key: ca.crt
                path: ca.crt
            secretName: sluice-keys
        - name: credentials
          secret:
            optional: true
            secretName: {{ (.Values.outbound | default dict).proxySecret | default "sluice-no-credentials" | toJson }}
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: proxy
    app.kubernetes.io/name: sluice
  name: sluice-proxy
  namespace: "{{ .Release.Namespace }}"
spec:
  ports:
    - name: proxy
      port: 3128
  selector:
    app.kubernetes.io/component: proxy
    app.kubernetes.io/name: sluice
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/component: proxy
    app.kubernetes.io/name: sluice
  name: sluice-proxy
  namespace: "{{ .Release.Namespace }}"
spec:
  ingress:
    - from:
        - namespaceSelector: {}
          podSelector:
            matchLabels:
              sluice.dev/allow-list: "true"
      ports:
        - port: 3128
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: proxy
      app.kubernetes.io/name: sluice
  policyTypes:
    - Ingress
