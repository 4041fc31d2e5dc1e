name: errata

x-errata: &errata
  build: .
  init: true
  restart: unless-stopped
  # Requests under way get 20 s to finish.
  stop_grace_period: 30s
  env_file:
    - path: .env
      required: false
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

x-environment: &environment
  DATABASE_URL: postgres://errata:${POSTGRES_PASSWORD:?copy .env.example to .env and fill it in}@postgres:5432/errata
  REDIS_URL: redis://redis:6379
  ERRATA_SECRET: ${ERRATA_SECRET:?copy .env.example to .env and fill it in}
  ERRATA_API_KEY: ${ERRATA_API_KEY:-}
  ERRATA_OPERATOR_KEY: ${ERRATA_OPERATOR_KEY:-}

services:
  api:
    <<: *errata
    environment:
      <<: *environment
      ERRATA_WORKERS: "off"
    ports:
      - 127.0.0.1:${API_PORT:-3456}:3456

  worker:
    <<: *errata
    command: [errata, worker]
    environment: *environment

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    # Parallel queries and index builds need more than Docker's 64 MB.
    shm_size: 256mb
    environment:
      POSTGRES_USER: errata
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?copy .env.example to .env and fill it in}
    volumes:
      # From version 18 the image keeps its data in a numbered folder under this one, not in data/.
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the temporary server of a first start listens only on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=errata]
      interval: 5s
      retries: 12

  redis:
    image: redis:8
    restart: unless-stopped
    # BullMQ breaks if its keys are evicted.
    command: [redis-server, --maxmemory-policy, noeviction, --appendonly, "yes"]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
  redis:
