# The default target is the image of `--fence docker`: Chromium, tmux, the fonts and the worker.
# Build from the top of the checkout, with `make image`.

ARG BASE=debian:12.11-slim

FROM $BASE AS system
# A moment such as 20270101T000000Z takes every package from Debian's archive as it was then, so
# that a rebuilt image has the same Chromium.
ARG SNAPSHOT=
COPY docker/packages.txt /src/docker/
COPY cmake/packages.sh /src/cmake/
RUN if [ -n "$SNAPSHOT" ]; then \
      sed -i -e '/^URIs:/d' \
        -e "s|^# \(http://snapshot.*\)/[0-9TZ]*$|URIs: \1/$SNAPSHOT\nCheck-Valid-Until: no|" \
        /etc/apt/sources.list.d/debian.sources; \
    fi \
 && /src/cmake/packages.sh run && apt-get clean

# Also where `make perf-container` runs on a host that cannot build.
FROM system AS build
RUN /src/cmake/packages.sh build deb image && apt-get clean
COPY . /src
WORKDIR /src
RUN CCACHE_DISABLE=1 make deb app && chmod -R a+rX .

# The programs with their libraries, for a host whose C library is no older than Debian 12's.
FROM build AS bundle
RUN docker/bundle.sh build /bundle

FROM scratch AS host
COPY --from=bundle /bundle /

FROM system
# What the app under test needs, such as "nodejs postgresql".
ARG PACKAGES=
COPY --from=build /src/build/*.deb /tmp/
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
      /tmp/*.deb $PACKAGES \
 && rm -rf /src /tmp/*.deb /var/lib/apt/lists/* && apt-get clean \
 && useradd --uid 1000 --create-home framegate
USER 1000
CMD ["framegate", "--help"]
