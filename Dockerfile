# One image is both the operator and the default image of steps.
# BASE is any Debian image with Node 24 and npm. If it has the programs that a stage needs, that stage does without apt.
# The nix target needs Debian 13 or later.
ARG BASE=node:24-trixie-slim

FROM ${BASE} AS build
COPY scripts/apt-provide /usr/local/bin/
RUN apt-provide binutils:/usr/bin/strip git:/usr/bin/git patchelf:/usr/bin/patchelf
WORKDIR /build
COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev
COPY tsconfig.json ./
COPY src src
RUN node src/build/main.ts --loader "$(patchelf --print-interpreter "$(command -v node)")"

FROM ${BASE} AS sluice
COPY scripts/apt-provide /usr/local/bin/
RUN apt-provide busybox:/bin/busybox ca-certificates:/etc/ssl/certs/ca-certificates.crt git:/usr/bin/git wget:/usr/bin/wget \
 && rm /usr/local/bin/apt-provide \
 && for applet in $(busybox --list); do command -v "$applet" >/dev/null || ln -s /bin/busybox "/usr/bin/$applet"; done \
 && sed -i '/^[^:]*:[^:]*:65532:/d' /etc/passwd /etc/group \
 && echo 'sluice:x:65532:65532::/tmp:/bin/sh' >>/etc/passwd \
 && echo 'sluice:x:65532:' >>/etc/group
COPY --from=build /build/dist /opt/sluice
ENV HOME=/tmp
USER 65532:65532
ENTRYPOINT []
CMD ["/opt/sluice/bin/operator"]

# `--target nix` builds the image that evaluates flakes. Nix lies outside /nix, where the store's volume is mounted.
FROM sluice AS nix
USER root
COPY src/nix/cluster/hold-terminal.c /usr/src/
RUN apt-get update && apt-get install --yes --no-install-recommends nix-bin tcc patchelf \
 && tcc -shared -nostdlib -o /usr/lib/hold-terminal.so /usr/src/hold-terminal.c \
 && patchelf --add-needed /usr/lib/hold-terminal.so /usr/bin/nix \
 && dpkg --purge tcc patchelf && rm -rf /var/lib/apt/lists/*
RUN dpkg --compare-versions "$(dpkg-query --show --showformat='${Version}' nix-bin)" ge 2.18 \
 || { echo 'Nixpkgs needs Nix 2.18 or later. Set BASE to an image of Debian 13 or later.' >&2; exit 1; }
USER 65532:65532

# Claude Code is proprietary. Build your own image with `--build-arg HARNESSES="claude codex opencode"` to have it.
FROM ${BASE} AS harnesses
ARG HARNESSES="codex opencode"
COPY harnesses /harnesses
RUN /harnesses/install /out ${HARNESSES}

# `--target agents` builds the image of agent steps.
FROM sluice AS agents
USER root
RUN apt-get update && apt-get install --yes --no-install-recommends ripgrep && rm -rf /var/lib/apt/lists/*
COPY --from=harnesses /out /usr/local/bin
USER 65532:65532

# The last stage is what a build without a target makes.
FROM sluice
