# Between them, these services set every field of the service contract.
mode: multi_user
security: {network_isolation: true, connections: declared, pod_security: privileged}
x-process: &process
  image: a.dev/b:1
  command: [run, now]
  args: [--fast]
  working_dir: /app
  env: {A: b}
  files:
    /a: {content: text, mode: "444"}
    /b: {base64: AAAA}
    /c: {secret: key}
  volumes:
    kept: {path: /kept, type: persistent, size: 1Gi, class: fast, shared: true, name: old, read_only: true}
    node: {path: /node, type: host, source: /srv}
    data: {path: /lent, from: in_cluster}
  resources: {cpu_request: 200m, cpu_limit: "1", memory_request: 64Mi, memory_limit: 1Gi}
  security: {user: 5, group: 6, read_only: true, capabilities: [CHOWN]}
x-timing: &timing {enabled: true, interval: 20, timeout: 2, unhealthy_threshold: 5}
x-request: &request {<<: *timing, endpoint: /up, port: 8000, headers: {Cookie: a}}
services:
  orchestrator: {config: {workers: 2}}
  custom_services:
    in_cluster:
      deployment: k8s
      k8s_config:
        namespace: shop
        deployment_name: pods
        service_name: front
        replicas: 1
        image: a.dev/a:1
        image_pull_policy: Always
        image_pull_secret: registry
        port: 8000
        resources: {cpu_request: 200m, cpu_limit: "1", memory_request: 64Mi, memory_limit: 1Gi}
        storage: {size: 2Gi, mount_path: /data, class: fast}
        ingress: {host: a.dev, class: nginx, tls_secret: tls}
        patch: {spec: {minReadySeconds: 5}}
      health_check: {<<: *request, healthy_threshold: 1, start_period: 30, liveness: *request}
      config: {size: 1}
    stated:
      <<: *process
      kind: stateful
      ports:
        http: {port: 80, service_port: 88, publish: 8082, protocol: tcp}
        admin: 81
      health_check: {tcp: 80, liveness: {grpc: 80}}
      depends_on:
        in_cluster: {wait: healthy, ports: [http]}
        scheduled: {wait: none, ports: [one]}
      egress:
        named: {host: b.dev, port: 443, protocol: tcp}
        network: {cidr: 10.0.0.0/8}
      stop_timeout: 5
      aliases: [other]
      init: {first: &own {<<: *process, volumes: {own: {path: /own, type: persistent, size: 1Gi, class: fast, shared: true, name: older, read_only: true}, host: {path: /host, type: host, source: /srv}}}, second: &lent {command: [a], volumes: {lent: {path: /l, from: scheduled}}}}
      sidecars: {beside: *own, behind: *lent}
      k8s_config:
        namespace: shop
        autoscale: {min: 1, max: 3, cpu: 50, memory: 60}
        service_type: NodePort
        ingress: {host: c.dev, gateway: public, path: /api, port: 80}
        selector: {app: a}
        container_name: main
        wait_image: busybox:1.37
        patches: {Service: {spec: {externalTrafficPolicy: Local}}}
    scheduled:
      image: a.dev/a:1
      kind: job
      schedule: 5 3 * * *
      ports: {one: 1, two: 2}
      volumes: {lent: /lent}
      health_check: {grpc: 1, liveness: {command: [a]}}
      k8s_config: {namespace: shop}
    on_host:
      deployment: local
      auto_start: true
      health_check: {command: [a], liveness: {tcp: 1}}
      local_config:
        binary_path: /usr/bin/a
        image: a.dev/a:1
        build: {context: /src, dockerfile: Dockerfile.a, target: dev, args: {A: b}}
        config_path: /etc/a.yaml
        data_dir: /var/lib/a
        port: 8001
        bind_address: 127.0.0.2
        tls_enabled: false
        patch: {tty: true}
      config: {size: 1}
    elsewhere:
      deployment: remote
      remote_config: {endpoint: b.dev, port: 8443, tls_enabled: true, verify_ssl: true, timeout: 5, retries: 1}
waive: [{rule: one-replica-per-volume, reason: every field is wanted}]
