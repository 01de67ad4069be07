FROM python:3.13-slim-trixie AS base
ENV PATH=/opt/dara/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DARA_CACHE_DIR=/var/cache/dara

FROM base AS build
WORKDIR /src
COPY requirements.txt ./
RUN python -m venv /opt/dara
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY config config
COPY engine engine
COPY games games
COPY static static
COPY templates templates
RUN pip install --no-cache-dir --no-deps .
# The key that this makes stays behind in /src. On another kind of processor the engine is
# compiled again at start.
RUN DARA_DATA_DIR=/src/data python -I -m config.deploy.container prepare

FROM base
# With no setuid program left, the site's user has no way to become another.
RUN find /usr -type f -perm /6000 -exec chmod a-s {} +
# A new named volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --create-home dara && install -d -o dara -g dara /var/lib/dara /run/dara
COPY --from=build /opt/dara /opt/dara
COPY --from=build --chown=dara:dara /var/cache/dara /var/cache/dara
WORKDIR /home/dara
COPY manage.py ./
ENV DARA_DATA_DIR=/var/lib/dara
USER 10001
EXPOSE 8000
CMD ["dara", "serve", "--host", "0.0.0.0", "--port", "8000"]
