# A registry to try the example with. It has no password, and forgets its images when its Pod goes.
apiVersion: v1
kind: Service
metadata: { name: registry }
spec:
  selector: { app: registry }
  ports: [{ port: 5000 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: registry }
spec:
  selector: { matchLabels: { app: registry } }
  template:
    metadata: { labels: { app: registry } }
    spec:
      securityContext: { runAsNonRoot: true, runAsUser: 65532, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: registry
          image: docker.io/library/registry:2
          readinessProbe: { httpGet: { path: /v2/, port: 5000 }, periodSeconds: 2 }
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
          volumeMounts: [{ name: images, mountPath: /var/lib/registry }]
      volumes: [{ name: images, emptyDir: {} }]
