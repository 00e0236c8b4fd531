# From the root of the checkout: docker build -f deploy/Dockerfile -t projectl .
FROM python:3.13-slim AS build
WORKDIR /src
COPY LICENSE README.md constraints.txt pyproject.toml ./
COPY sdk/projectl_sdk sdk/projectl_sdk
COPY sdk/typescript sdk/typescript
COPY docs/rules.md docs/rules.md
COPY service service
ENV PATH=/opt/projectl/bin:$PATH \
    PIP_NO_CACHE_DIR=1 \
    PROJECTL_CACHE_DIR=/opt/projectl/cache
# The simulator is compiled now, so that no game waits for it. Where Numba has no wheel, the image goes without.
RUN python -m venv /opt/projectl \
    && if pip install --constraint constraints.txt --only-binary numba,llvmlite,numpy ".[sim,rl]"; then \
        projectl compile; \
    else \
        echo "Leaving out the extras sim and rl." && pip install --constraint constraints.txt .; \
    fi

FROM python:3.13-slim
# PNG and GIF pictures are drawn with the system's fonts.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin projectl \
    && install -d -o projectl -m 700 /data
COPY --from=build /opt/projectl /opt/projectl
ENV PATH=/opt/projectl/bin:$PATH \
    PROJECTL_HOST=0.0.0.0 \
    PROJECTL_PORT=8000 \
    PROJECTL_CACHE_DIR=/opt/projectl/cache \
    PROJECTL_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os, sys; c = h.HTTPConnection('127.0.0.1', int(os.environ['PROJECTL_PORT']), timeout=4); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["projectl"]
CMD ["serve"]
