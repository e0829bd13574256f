apiVersion: sluice.dev/v1
kind: Workflow
metadata: { name: build-image }
spec:
  description: Build an image, push it, and run it
  arguments:
    - { name: base, default: "docker.io/library/busybox:1.37" }
    - { name: repository, defaultTemplate: "registry.{{ run.namespace }}.svc.cluster.local:5000/greeter" }
  steps:
    - name: build
      image: cgr.dev/chainguard/crane:latest-dev
      network: open
      env:
        BASE: "{{ args.base }}"
        TAG: "{{ args.repository }}:{{ run.name }}"
      script: |
        mkdir -p root/opt/greeter
        printf '#!/bin/sh\necho "Hello from a new image."\n' >root/opt/greeter/greet
        chmod 755 root/opt/greeter/greet
        tar -cf layer.tar -C root opt
        # crane prints the image's name with its digest, so the next step gets exactly this image.
        image=$(crane append --insecure --base "$BASE" --new_layer layer.tar --new_tag "$TAG")
        printf '{ "image": "%s" }' "$image" >"$SLUICE_OUTPUT"
      next: [try]
    - name: try
      image: "{{ steps.build.output.image }}"
      script: /opt/greeter/greet
