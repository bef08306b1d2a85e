# PostgreSQL, two Docket servers, and a proxy that gets its own certificate.
# docs/install.md says what goes into the .env file beside this one.

name: docket

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  environment:
    DOCKET_DATABASE_URL: postgres://docket:${DATABASE_PASSWORD:?Put a password in deploy/.env}@database/docket
    DOCKET_PUBLIC_URL: https://${DOMAIN:?Put the host name in deploy/.env}
    # The servers publish no port, so only this file's other containers reach them.
    DOCKET_TRUST_PROXY: uniquelocal
    DOCKET_DRAIN_SECONDS: '5'
    DOCKET_BACKUP_SCHEDULE: 0 3 * * *
    DOCKET_BACKUP_FOLDER: /backups
  # Any further settings, such as DOCKET_SMTP_URL.
  env_file:
    - path: docket.env
      required: false
  # Both servers have the same key and the same files.
  volumes:
    - data:/data
    - backups:/backups
    - /tmp
  networks: [front, back]
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

services:
  docket-1: *server
  docket-2: *server

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: docket
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?Put a password in deploy/.env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --data-checksums
    volumes:
      - database:/var/lib/postgresql/data
    networks: [back]
    shm_size: 256m
    healthcheck:
      # Over TCP, since the server that sets the database up listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=docket]
      interval: 5s
      start_period: 1m

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?Put the host name in deploy/.env}
      SERVERS: docket-1:8080 docket-2:8080
    ports: ['80:80', '443:443']
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]

networks:
  front:
  back:
    internal: true

volumes:
  data:
  backups:
  database:
  certificates:
