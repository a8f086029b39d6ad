"""Two apps that use much of what Compose and Kubernetes have."""

SECRETS = ("pw-of-the-db", "key-0123456789", "npm-1234567", "cache-pw-1", "tok-1234567")

SHOP = {
    ".env": "TAG=2.1\nDB_PASSWORD=pw-of-the-db\nPORT=8000\nGREETING='a $b'\nTIMES=${TAG}x\n",
    "plain.env": "LEVEL=info\nMODE=file\n",
    "private.env": 'SIGNING_KEY=key-0123456789\nexport REGION="eu west"\n',
    "proxy/site.conf": "proxy_pass http://web:8080; # $host\n",
    "web/Dockerfile": "FROM scratch\n",
    "search/Dockerfile": "FROM scratch\nEXPOSE 7700\n",
    "seed/01.sql": "select 1;\n",
    "seed/more/02.sql": "select 2;\n",
    "token.txt": "tok-1234567",
    "compose.yaml": """\
version: "3.9"
name: my_shop
x-app: &app
  image: acme/web:${TAG:-1}
  build: {context: web, target: final, args: [TAG, NPM_TOKEN=npm-1234567]}
  env_file: [plain.env, private.env, {path: local.env, required: false}]
  environment: &env
    DATABASE_URL: postgres://shop:${DB_PASSWORD}@db/shop
    CACHE: cache:6379
    GREETING:
    TIMES: ${TIMES}
    MODE: ${MODE:-${OTHER:-web}}
    PRICE: 1.10
    MASK: 0022
    LITERAL: $$HOME $${secret:A}
  networks: [default, back]
services:
  web:
    <<: *app
    command: serve --name "my shop" --empty ''
    restart: unless-stopped
    ports: ["${PORT}:8080", "9229-9230:9229-9230", "127.0.0.1:9000:9000", 5000]
    volumes: ["uploads:/data", /app/node_modules]
    tmpfs: /cache
    secrets: [token]
    user: "1000:50"
    stop_grace_period: 1m30s
    deploy: {resources: {limits: {cpus: "0.05", memory: 64M}}}
    healthcheck: {test: "curl -f localhost:8080 || exit 1", interval: 5s, start_interval: 1s}
    depends_on:
      db: {condition: service_healthy, restart: true}
      migrate: {condition: service_completed_successfully}
      search: {condition: service_healthy}
  migrate:
    <<: *app
    entrypoint: [/app/migrate]
    environment: {<<: *env, ZONE: "${ZONE}"}
  db:
    image: postgres:17
    user: postgres
    restart: always
    shm_size: 128mb
    environment: [POSTGRES_USER=shop, "POSTGRES_PASSWORD=${DB_PASSWORD}", PGTZ]
    volumes:
      - {type: volume, source: db_data, target: /var/lib/postgresql/data, volume: {nocopy: true}}
      - ./seed:/docker-entrypoint-initdb.d
    healthcheck: {test: [CMD, pg_isready], interval: 1m, retries: 5}
    networks: {back: {ipv4_address: 172.28.0.9}}
  cache:
    image: redis:8
    command: redis-server --requirepass cache-pw-1
  search: {build: search, mem_limit: 1g}
  gitea:
    image: gitea/gitea:1.25
    profiles: [tools]
    volumes: ["uploads:/in:ro", "repos:/data"]
    configs: [{source: motd, target: /etc/motd, mode: 0440}]
  edge_proxy:
    image: nginx:1.27
    ports: [{target: 80, published: 80}, "53:53/udp"]
    volumes: ["./proxy/site.conf:/etc/nginx/conf.d/default.conf:ro"]
    labels: {rule: "Host(`shop`) $$1"}
volumes:
  uploads:
  db_data:
  repos: {external: true}
networks:
  back: {internal: true, ipam: {config: [{subnet: 172.28.0.0/24}]}}
secrets:
  token: {file: token.txt}
configs:
  motd: {content: "release ${TAG}\\n"}
""",
}

BLOG = """\
apiVersion: v1
kind: Namespace
metadata: {name: blog}
---
apiVersion: v1
kind: Secret
metadata: {name: db, namespace: blog}
stringData: {password: pw-of-the-db}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web-env, namespace: blog}
data: {DB: "db:5432", DB_PASSWORD: pw-of-the-db, PRICE: $1}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web-conf, namespace: blog}
data: {site.toml: "title = 1\\n"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: common, namespace: blog}
data: {LEVEL: info, API_TOKEN: tok-1234567}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: media, namespace: blog}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: blog, labels: {app: web}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, tier: front}}
    spec:
      initContainers:
      - {name: own, image: "busybox:1", command: [chown, "7", /m], securityContext: {runAsUser: 0}}
      containers:
      - name: server
        image: acme/blog
        args: ["--db=$(DB)", "--at=$(POD_IP)"]
        envFrom: [{configMapRef: {name: common}}, {configMapRef: {name: web-env}}]
        env: [{name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]
        ports: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9100}]
        resources: {limits: {cpu: 1, memory: 1Gi}}
        readinessProbe: {httpGet: {path: /ready, port: http}, initialDelaySeconds: 5}
        livenessProbe: {tcpSocket: {port: 8080}, periodSeconds: 20}
        volumeMounts: [{name: media, mountPath: /m}, {name: conf, mountPath: /etc/blog}]
      - name: exporter
        image: acme/exporter:1
        args: [--password, cache-pw-1]
      volumes:
      - {name: media, persistentVolumeClaim: {claimName: media}}
      - {name: conf, configMap: {name: web-conf}}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: blog}
spec:
  type: NodePort
  selector: {app: web}
  ports: [{name: http, port: 80, targetPort: http, nodePort: 31080}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: blog}
spec:
  rules:
  - host: blog.acme.dev
    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}]}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: blog}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 3
  targetCPUUtilizationPercentage: 60
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: blog}
spec:
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      securityContext: {runAsUser: 999}
      containers:
      - name: postgres
        image: postgres:17
        ports: [{name: postgres, containerPort: 5432}]
        env: [{name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]
        volumeMounts: [{name: data, mountPath: /var/lib/postgresql, subPath: pg}]
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 9Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: db, namespace: blog}
spec: {clusterIP: None, selector: {app: db}, ports: [{port: 5432}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: 2nd-backup, namespace: blog}
spec:
  schedule: "0 3 * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: dump, image: "postgres:17", env: [{name: PGHOST, value: db.blog.svc.cluster.local}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: logs, namespace: blog}
spec:
  selector: {matchLabels: {app: logs}}
  template:
    metadata: {labels: {app: logs}}
    spec:
      containers:
      - name: agent
        image: acme/logs:1
        env: [{name: SIGNING_KEY, value: key-0123456789}]
        volumeMounts: [{name: common, mountPath: /etc/logs}]
      volumes: [{name: common, configMap: {name: common}}]
"""


def deployment(name="web", labels=None, container=None, **pod):
    labels = labels or {"app": name}
    containers = [{"name": name, "image": "web:1", **(container or {})}]
    template = {"metadata": {"labels": labels}, "spec": {"containers": containers, **pod}}
    spec = {"selector": {"matchLabels": labels}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec}
