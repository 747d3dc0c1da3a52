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
    # For a webhook, let the host's HTTPS proxy reach it:
    # ports: ["127.0.0.1:8080:8080"]
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # It rotates.

volumes:
  data:
