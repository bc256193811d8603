# The runtime image needs a C library at least as new as the build image's.
ARG BUILD_IMAGE=rust:1.95-slim-bookworm
ARG RUNTIME_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
# Luau, in which worlds are scripted, is written in C++.
RUN apt-get update && apt-get install -y --no-install-recommends g++ && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
RUN cargo build --release --locked --bin earshot && strip target/release/earshot

FROM ${RUNTIME_IMAGE}
COPY --from=build /src/target/release/earshot /usr/local/bin/earshot
# A new volume at either takes its owner from here.
RUN install -d -o 10001 -g 10001 -m 0700 /data /earshot
USER 10001:10001

# Mount a volume here, in which `earshot init --town .` writes world/ and config/. Without them the built-in ones serve,
# and builders cannot edit. The image has no copy of its own, since edits to that would be lost with the container.
WORKDIR /earshot
ENV EARSHOT_DATA=/data \
    EARSHOT_LISTEN=0.0.0.0:4000 \
    EARSHOT_WEB=0.0.0.0:4080 \
    EARSHOT_MONITOR=127.0.0.1:4090
VOLUME /data
EXPOSE 4000 4080

HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["earshot", "health"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["earshot"]
CMD ["serve"]
