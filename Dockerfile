# gamed with its built-in games. docs/containers.md says how to run it.
#
#     docker build --tag gamed .

FROM debian:12-slim AS base
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 tini \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --create-home --shell /usr/sbin/nologin gamed

# The compiler and npm stay behind in this stage.
FROM base AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev npm python3-dev python3-venv
RUN install --directory --owner gamed --group gamed /opt/gamed /usr/src/gamed
COPY --chown=gamed:gamed . /usr/src/gamed
USER gamed
RUN python3 -m venv /opt/gamed \
    && /opt/gamed/bin/pip install --no-cache-dir '/usr/src/gamed[cluster]'
# This writes Twisted's plugin cache, which the daemon may not.
RUN /opt/gamed/bin/twistd --help >/dev/null

FROM base
COPY --from=build --chown=root:root /opt/gamed /opt/gamed
RUN install -D --mode 644 /dev/null /etc/gamed/gamed.toml \
    && install --directory --owner gamed --group gamed --mode 700 /var/lib/gamed /var/backups/gamed
ENV PATH=/opt/gamed/bin:$PATH
ENV GAMED_DATA=/var/lib/gamed
USER 10001:10001
VOLUME ["/var/lib/gamed"]
EXPOSE 8080 7777

# Start-up checks the whole database, which may take minutes.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m CMD ["python3", "-c", "\
from http.client import HTTPConnection; \
daemon = HTTPConnection('127.0.0.1:8080'); \
daemon.request('GET', '/healthz'); \
answer = daemon.getresponse(); \
print(answer.read().decode()); \
exit(answer.status != 200)"]

# tini passes signals on, and reaps what the daemon's child processes leave behind.
ENTRYPOINT ["tini", "--"]
CMD ["twistd", "-n", "gamed", "--config", "/etc/gamed/gamed.toml", \
    "--http", "tcp:8080:backlog=1024", "--tcp", "tcp:7777:backlog=1024"]
