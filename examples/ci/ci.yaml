# Sluice's own checks. docs/tasks/ci.md explains them.
apiVersion: sluice.dev/v1
kind: Workflow
metadata:
  name: ci
spec:
  description: "Check {{ args.ref }}"
  arguments:
    - { name: repo, required: true, description: The repository's URL }
    - { name: ref, default: main, description: "A branch, tag or commit" }
    - { name: registry, required: true, description: The URL of an npm registry }
    - { name: image, default: "node:24", description: "An image with Node 24, npm and git" }
    - { name: tests, type: list, default: [], description: Run only the test files whose names contain these }
  workspace: { size: 2Gi }
  defaults:
    image: "{{ args.image }}"
    timeoutSecs: 1200
    env: { NO_COLOR: "1" }
  steps:
    - name: install
      checkout: { url: "{{ args.repo }}", ref: "{{ args.ref }}", depth: 1, secretRef: { name: git } }
      network: open
      cachedPaths: [{ path: repo/node_modules, key: packages, keyFiles: [repo/package-lock.json] }]
      script: |
        # Without an entry for this lock file, the cache gives the newest other one.
        if ! cmp -s package-lock.json node_modules/.installed-from; then
          npm ci --registry {{ args.registry }} --no-update-notifier
          cp package-lock.json node_modules/.installed-from
        fi
      next: [lint, types, unit]
    - name: lint
      workingDir: repo
      script: node_modules/.bin/biome check
    - name: types
      workingDir: repo
      script: node_modules/.bin/tsc
    - name: unit
      workingDir: repo
      script: |
        node_modules/.bin/vitest run --project unit {{ args.tests }} \
          --reporter default --reporter junit --outputFile /workspace/junit.xml
      artifacts: [{ name: report, path: junit.xml, when: always }]
  outputs:
    commit: "{{ steps.install.commit }}"
