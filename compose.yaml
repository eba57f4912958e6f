# Put DISCORD_TOKEN in .env beside this file, and run `docker compose up -d --build`.
services:
  bot:
    build: .
    init: true
    restart: unless-stopped
    environment: # not DATABASE_PATH: the image keeps the database in /data
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put your bot's token in .env}
      DOUBLE_CLICK_MS: ${DOUBLE_CLICK_MS:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
      BACKUPS_KEPT: ${BACKUPS_KEPT:-}
    volumes:
      - data:/data
    logging:
      driver: local # which rotates the log; the default one grows for ever
volumes:
  data:
