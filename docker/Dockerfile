ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /nim
COPY scripts/setup scripts/
RUN scripts/setup server client && apt-get install -qq -y --no-install-recommends dpkg-dev file >/dev/null
COPY . .
ARG WARNINGS_AS_ERRORS=OFF
RUN cmake -B build -G Ninja -DCMAKE_UNITY_BUILD=ON "-DCMAKE_COMPILE_WARNING_AS_ERROR=$WARNINGS_AS_ERRORS" \
    && cmake --build build --parallel "$(nproc)" \
    && cpack -G DEB --config build/CPackConfig.cmake -B /packages

# `--target packages --output DIR` exports the packages. `--build-context packages=DIR` uses them and skips the compiling.
FROM scratch AS packages
COPY --from=build /packages/*.deb /

FROM ${BASE}
# The packages know which libraries they need.
COPY --from=packages /nim-server_*.deb /nim-client_*.deb /tmp/
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends /tmp/*.deb ca-certificates >/dev/null \
    && rm -r /tmp/*.deb /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home nim \
    && install -d -o nim -g nim -m 700 /data
COPY docker/entrypoint /usr/local/bin/nim-entrypoint
USER 10001
WORKDIR /home/nim
# "container" keeps the server from naming the container's own address to players.
ENV NIM_DATA=/data HOME=/home/nim LANG=C.UTF-8 container=oci
VOLUME /data
EXPOSE 7777
HEALTHCHECK --interval=15s --timeout=5s CMD ["nim-entrypoint", "--check-health"]
ENTRYPOINT ["nim-entrypoint"]
CMD ["nim-server"]
