FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN python -m venv /opt/yahtzee-bot \
    && /opt/yahtzee-bot/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/yahtzee-bot /opt/yahtzee-bot
RUN useradd --uid 10001 --no-create-home yahtzee && install -d -o yahtzee /data
ENV PATH=/opt/yahtzee-bot/bin:$PATH DATABASE_PATH=/data/yahtzee.db
USER yahtzee
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["yahtzee-bot", "health"]
CMD ["yahtzee-bot"]
