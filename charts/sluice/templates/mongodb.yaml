{{- /* Written by `npm run generate` from src/api and src/deploy. */}}
{{- if not .Values.mongodb.existingSecret }}
{{- $password := lookup "v1" "Secret" .Release.Namespace "sluice-mongodb" | dig "data" "password" "" | b64dec }}
{{- $mongod := printf "%s:%s" .Values.mongodb.image.repository .Values.mongodb.image.tag }}
{{- $sidecar := printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) }}
{{- $running := lookup "apps/v1" "StatefulSet" .Release.Namespace "sluice-mongodb" }}
{{- if dig "status" "readyReplicas" 0 $running }}
{{- $images := dict }}
{{- range $running.spec.template.spec.containers }}{{ $_ := set $images .name .image }}{{ end }}
{{- if eq (get $images "mongod") $mongod }}{{ $sidecar = get $images "setup" | default $sidecar }}{{ end }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
  labels:
    app.kubernetes.io/component: mongodb
    app.kubernetes.io/name: sluice
  name: sluice-mongodb
  namespace: "{{ .Release.Namespace }}"
{{- with and $password (dict "password" $password) }}
stringData: {{ toJson . }}
{{- end }}
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: mongodb
    app.kubernetes.io/name: sluice
  name: sluice-mongodb
  namespace: "{{ .Release.Namespace }}"
spec:
  ports:
    - name: mongodb
      port: 27017
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: mongodb
    app.kubernetes.io/name: sluice
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/component: mongodb
    app.kubernetes.io/name: sluice
  name: sluice-mongodb
  namespace: "{{ .Release.Namespace }}"
spec:
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: operator
              app.kubernetes.io/name: sluice
      ports:
        - port: 27017
  podSelector:
    matchLabels:
      app.kubernetes.io/component: mongodb
      app.kubernetes.io/name: sluice
  policyTypes:
    - Ingress
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/component: mongodb
    app.kubernetes.io/name: sluice
  name: sluice-mongodb
  namespace: "{{ .Release.Namespace }}"
spec:
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: mongodb
      app.kubernetes.io/name: sluice
  serviceName: sluice-mongodb
  template:
    metadata:
      {{- with merge (dict ) (.Values.podAnnotations | default dict) }}
      annotations: {{ toJson . }}
      {{- end }}
      {{- with merge (dict "app.kubernetes.io/name" "sluice" "app.kubernetes.io/component" "mongodb") (.Values.podLabels | default dict) }}
      labels: {{ toJson . }}
      {{- end }}
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - bash
            - -c
            - read -r key < /proc/sys/kernel/random/uuid && (umask 077 && printf %s "${key//-/}" > /tmp/key) && case $POD_IPS in *:*) ipv6=--ipv6;; esac && exec mongod --dbpath /data/db --bind_ip_all $ipv6 --replSet sluice --keyFile /tmp/key --oplogSize 512 --quiet
          env:
            - name: POD_IPS
              valueFrom:
                fieldRef:
                  fieldPath: status.podIPs
            - name: GLIBC_TUNABLES
              value: glibc.pthread.rseq=1
          image: {{ $mongod | toJson }}
          imagePullPolicy: {{ .Values.image.pullPolicy | toJson }}
          name: mongod
          ports:
            - containerPort: 27017
              name: mongodb
          {{- with .Values.mongodb.resources }}
          resources: {{ toJson . }}
          {{- end }}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            failureThreshold: 1800
            periodSeconds: 1
            tcpSocket:
              port: mongodb
            timeoutSeconds: 5
          volumeMounts:
            - mountPath: /data/db
              name: data
            - mountPath: /tmp
              name: tmp
        - command:
            - sh
            - -c
            - "trap 'exit 0' TERM; (/opt/sluice/bin/operator bootstrap-mongodb && : > /tmp/bootstrapped && exec sleep infinity) & wait $!"
          env:
            - name: MONGODB_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: password
                  name: {{ .Values.mongodb.passwordSecret | default "sluice-mongodb" | toJson }}
          image: {{ $sidecar | toJson }}
          imagePullPolicy: {{ .Values.image.pullPolicy | toJson }}
          name: setup
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 10m
              memory: 16Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          startupProbe:
            exec:
              command:
                - sh
                - -c
                - test -e /tmp/bootstrapped
            failureThreshold: 1800
            periodSeconds: 1
            timeoutSeconds: 5
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /tmp
              name: tmp
      enableServiceLinks: false
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets: {{ toJson . }}
      {{- end }}
      {{- with .Values.nodeSelector }}
      nodeSelector: {{ toJson . }}
      {{- end }}
      securityContext:
        {{- with and (ne (toString .Values.fixedIds) "false") 999 }}
        fsGroup: {{ toJson . }}
        {{- end }}
        fsGroupChangePolicy: OnRootMismatch
        {{- with and (ne (toString .Values.fixedIds) "false") 999 }}
        runAsGroup: {{ toJson . }}
        {{- end }}
        runAsNonRoot: true
        {{- with and (ne (toString .Values.fixedIds) "false") 999 }}
        runAsUser: {{ toJson . }}
        {{- end }}
        seccompProfile:
          type: RuntimeDefault
      {{- with .Values.tolerations }}
      tolerations: {{ toJson . }}
      {{- end }}
      volumes:
        - emptyDir: {}
          name: tmp
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: {{ .Values.mongodb.storage.size | toJson }}
        {{- with .Values.mongodb.storage.storageClass }}
        storageClassName: {{ toJson . }}
        {{- end }}
{{- end }}
