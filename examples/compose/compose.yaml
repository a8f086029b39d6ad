# An app as it is before provctl: `provctl init DIR --from` this file.
name: notes
services:
  proxy:
    image: nginx:1.27
    ports: ["80:80"]
    volumes: ["./site.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on: [web]
    restart: unless-stopped
  web:
    image: registry.acme.dev/notes/web:${TAG:-1.4.0}
    environment:
      DATABASE_URL: postgres://notes:change-me-1@db:5432/notes
    depends_on:
      db: {condition: service_healthy}
    restart: unless-stopped
  db:
    image: postgres:17.6
    environment:
      POSTGRES_USER: notes
      POSTGRES_PASSWORD: change-me-1
    volumes: ["db-data:/var/lib/postgresql"]
    healthcheck: {test: [CMD, pg_isready], interval: 10s, timeout: 5s}
    shm_size: 256m
    restart: unless-stopped
volumes:
  db-data:
