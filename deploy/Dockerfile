# Untested: this image has not been built. From the top folder: docker build -f deploy/Dockerfile -t fairdeal .
FROM python:3.11-slim-bookworm AS build
COPY . /src
RUN python -m venv /opt/fairdeal \
    && /opt/fairdeal/bin/pip install --no-cache-dir --constraint /src/constraints.txt /src

FROM python:3.11-slim-bookworm
# For `backup` and `restore` on PostgreSQL, up to version 15.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 900 --home-dir /data fairdeal \
    && install -d -m 700 -o fairdeal -g fairdeal /data /backups
COPY --from=build /opt/fairdeal /opt/fairdeal
ENV PATH=/opt/fairdeal/bin:$PATH FAIRDEAL_DATA_DIR=/data FAIRDEAL_HOST=0.0.0.0 NUMBA_CACHE_DIR=/data/cache
USER fairdeal
VOLUME /data
EXPOSE 8765
HEALTHCHECK --start-period=90s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8765/healthz', timeout=5)"]
ENTRYPOINT ["fairdeal-server"]
CMD ["serve"]
