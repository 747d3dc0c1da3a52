# Build from the project's root: docker build -f deploy/Dockerfile -t briscola .
FROM python:3.13-slim AS build
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python -m venv /opt/briscola \
    && /opt/briscola/bin/pip install --no-cache-dir --require-hashes -r requirements/run.txt
COPY . .
RUN /opt/briscola/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
# Pillow needs FriBiDi to draw right-to-left names. Debian keeps only its newest version.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 999 --home-dir /data briscola \
    && install -d -o briscola -m 700 /data
COPY --from=build /opt/briscola /opt/briscola
ENV PATH=/opt/briscola/bin:$PATH \
    NUMBA_CACHE_DIR=/data/cache \
    BRISCOLA_DB=/data/briscola.db \
    BRISCOLA_HEALTH_LISTEN=127.0.0.1:8081 \
    BRISCOLA_WEBHOOK_LISTEN=0.0.0.0:8080
USER 999
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s CMD ["python", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8081); c.request('GET', '/health'); r = c.getresponse(); print(r.read().decode()); exit(r.status != 200)"]
ENTRYPOINT ["briscola"]
CMD ["run"]
