# scorekeeper on PostgreSQL. Keep a password of letters and digits in .env, as POSTGRES_PASSWORD=...
# For HTTPS, add DOMAIN=scores.example.org to .env, and run: docker compose --profile https up -d
services:
  scorekeeper:
    build: .
    environment:
      SCOREKEEPER_DATABASE_URL: postgresql://scorekeeper:${POSTGRES_PASSWORD:?choose one}@database/scorekeeper
      # With a domain, Caddy stands in front.
      SCOREKEEPER_TRUSTED_PROXIES: "${DOMAIN:+1}"
      SCOREKEEPER_CREATE_KEY: ${SCOREKEEPER_CREATE_KEY:-}
      SCOREKEEPER_DAILY_MEGABYTES: ${SCOREKEEPER_DAILY_MEGABYTES:-}
      WEB_CONCURRENCY: ${WEB_CONCURRENCY:-}
    volumes:
      - backups:/data
    ports:
      - "${LISTEN_ON:-127.0.0.1:8000}:8000"
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: scorekeeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: during its first start, the image runs a server on its socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "scorekeeper"]
      interval: 5s
      retries: 12
    restart: unless-stopped

  caddy:
    image: caddy:2
    profiles: [https]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAM: scorekeeper:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - scorekeeper
    restart: unless-stopped

volumes:
  backups:
  certificates:
  database:
