# The whole app, stated once. Each environment says only what differs.
platform: false

service_defaults:
  k8s_config: {namespace: shop}

x-backend: &backend
  image: registry.acme.dev/shop/backend:3.2.0
  env_files: [backend.env]
  env:
    DATABASE_URL: postgres://shop:${secret:db/password}@${service:db.address}/shop
  security: {read_only: true}

services:
  custom_services:
    web:
      image: docker.io/nginxinc/nginx-unprivileged:1.29.1
      ports:
        http: {port: 8080, service_port: 80, publish: 8000}
      health_check: {endpoint: /}
      files:
        /usr/share/nginx/html: {source: site}
        /etc/nginx/conf.d/default.conf:
          content: |
            server {
              listen 8080;
              root /usr/share/nginx/html;
              location /api/ { proxy_pass ${service:api.url}; }
            }
      depends_on: {api: healthy}
      security: {user: 101}

    api:
      <<: *backend
      command: [/app/shop, serve]
      ports: {http: 9000}
      health_check: {endpoint: /ready, liveness: {endpoint: /live}}
      depends_on: {db: healthy, migrate: completed}
      volumes:
        tmp: {path: /tmp, type: memory}

    worker:
      <<: *backend
      command: [/app/shop, work]
      depends_on: {db: healthy, migrate: completed}
      egress:
        mail: {host: smtp.acme.dev, port: 587}
      stop_timeout: 120

    migrate:
      <<: *backend
      kind: job
      command: [/app/shop, migrate]
      depends_on: {db: healthy}

    report:
      <<: *backend
      kind: job
      schedule: 30 2 * * *
      command: [/app/shop, report, --since, 24h]

    db:
      kind: stateful
      image: docker.io/library/postgres:17.6
      env:
        POSTGRES_USER: shop
        POSTGRES_PASSWORD: ${secret:db/password}
        # A new volume may hold lost+found, and PostgreSQL wants an empty folder.
        PGDATA: /var/lib/postgresql/data/shop
      ports: {sql: 5432}
      health_check: {command: [pg_isready, --host, 127.0.0.1, --username, shop]}
      volumes:
        data: {path: /var/lib/postgresql/data, size: 10Gi}
      security: {user: 999}
