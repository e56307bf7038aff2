# scorekeeper on PostgreSQL. Keep a password of letters and digits in .env, as POSTGRES_PASSWORD=...
services:
  scorekeeper:
    build: .
    environment:
      SCOREKEEPER_DATABASE_URL: postgresql://scorekeeper:${POSTGRES_PASSWORD:?choose one}@database/scorekeeper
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

volumes:
  database:
