# A developer's laptop: `provctl render --target compose | docker compose -f - up`.
name: acme dev
mode: solo
extends: [../base.yaml]

services:
  custom_services:
    billing:
      env:
        LOG_LEVEL: debug
        STRIPE_API_KEY: null  # No payments from a laptop.
    database:
      image: docker.io/library/postgres:17.6
      ports: {sql: 5432}
      health_check: {command: [pg_isready]}
      volumes: {data: /var/lib/postgresql/data}
      env:
        POSTGRES_USER: billing
        POSTGRES_PASSWORD: ${secret:billing-secrets/DB_PASSWORD}
