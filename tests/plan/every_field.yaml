# Between them, these services set every field of the service contract.
mode: multi_user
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
      health_check: {enabled: true, endpoint: /up, interval: 20, timeout: 2, healthy_threshold: 1, unhealthy_threshold: 5}
      env: {A: b}
      args: [--fast]
      config: {size: 1}
    on_host:
      deployment: local
      auto_start: true
      local_config:
        binary_path: /usr/bin/a
        image: a.dev/a:1
        config_path: /etc/a.yaml
        data_dir: /var/lib/a
        port: 8001
        bind_address: 127.0.0.2
        tls_enabled: false
    elsewhere:
      deployment: remote
      remote_config: {endpoint: b.dev, port: 8443, tls_enabled: true, verify_ssl: true, timeout: 5, retries: 1}
