# Any image with Python 3.11 or newer, its venv module, and useradd.
ARG BASE=python:3.13-slim
FROM ${BASE}

RUN python3 -m venv /opt/scorekeeper \
    && useradd --uid 10001 scorekeeper \
    && install -d -o scorekeeper -m 700 /data/scorekeeper
ENV PATH=/opt/scorekeeper/bin:$PATH PIP_NO_CACHE_DIR=1 XDG_DATA_HOME=/data

COPY requirements/ /src/requirements/
RUN pip install -r /src/requirements/run.txt -c /src/requirements/dev.txt prometheus-client
COPY . /src/
RUN pip install --no-deps /src

USER 10001
# Without SCOREKEEPER_DATABASE_URL, the data is /data/scorekeeper/scorekeeper.db.
VOLUME /data
# The server listens on PORT, and starts WEB_CONCURRENCY workers if that is set.
ENV PORT=8000
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python3", "-c", "import os, urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:%s/readyz' % (os.environ.get('PORT') or 8000), timeout=5)"]
ENTRYPOINT ["scorekeeper"]
CMD ["serve", "--host", "0.0.0.0"]
