name: briscola

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      BRISCOLA_DB: /data/briscola.db # Whatever .env says: only /data outlasts the container.
    volumes:
      - data:/data
    # To use the host's own HTTPS proxy in place of Caddy, let it reach the bot:
    # ports: ["127.0.0.1:8080:8080"]
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536 # Each open page takes one.
    logging:
      driver: local # It rotates.

  # HTTPS for the live table and the webhook. It runs only with COMPOSE_PROFILES=https in .env.
  caddy:
    profiles: [https]
    image: caddy:2
    environment:
      ADDRESS: ${BRISCOLA_WEB_URL:-${BRISCOLA_WEBHOOK_URL:-}}
    # Caddy refuses an address with a path, even a lone slash. The bot takes the path itself.
    command:
      - sh
      - -c
      - |
        site=$$(echo "$$ADDRESS" | tr A-Z a-z | grep -Eo 'https?://[][a-z0-9.:_-]+' | head -n 1)
        exec caddy reverse-proxy --from "$${site:?set BRISCOLA_WEB_URL in .env}" --to bot:8080
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp, /config]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536
    logging:
      driver: local

volumes:
  data:
  certificates:
