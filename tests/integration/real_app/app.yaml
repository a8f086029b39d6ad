# The test adds each service's `binary_path`.
platform: false
services:
  custom_services:
    store:
      kind: stateful
      image: redis:8.0
      command: [redis-server, /etc/store/redis.conf]
      args: [--requirepass, "${secret:store/password}"]
      env: {REDISCLI_AUTH: "${secret:store/password}"}
      ports: {redis: 6390}
      files:
        /etc/store/redis.conf:
          content: |
            port ${service:store.port}
            dir /data
            appendonly yes
            appendfsync always
      volumes: {data: {path: /data}}
      health_check: {command: [redis-cli, -e, -p, 6390, ping]}

    count:
      kind: job
      image: redis:8.0
      command: [redis-cli, -e, -u, "redis://default:${secret:store/password}@${service:store.address}"]
      args: [incr, starts]
      depends_on: {store: healthy}

    web:
      image: python:3.13
      command: [python, /app/web.py]
      working_dir: /app
      ports: {http: 8090}
      env:
        STORE: redis://default:${secret:store/password}@${service:store.address}
        GREETING: "100% $HOME \"quoted\"\n\\ é"
      config: {port: "${service:web.port}"}
      files:
        /app/web.py: {source: web.py}
        /run/secrets/key: {secret: web/signing-key}
      volumes:
        cache: {path: /cache, type: memory}
        data: {from: store, path: /backup, read_only: true}
      init:
        warm: {command: [python, /app/web.py, warm], env: {WORD: "warmed for ${secret:NAME}"}}
      health_check: {command: [python, /app/web.py, check]}
      depends_on: {store: healthy, count: completed}

    visit:
      kind: job
      image: curlimages/curl:8.14.1
      command: [curl, -fsS, -o, /out/answer.json, "${service:web.url}"]
      volumes: {out: {path: /out}}
      depends_on: {web: healthy}
