# Workspaces by rule. A case's `x-errors` and `x-warnings` are the fields at which that rule must
# report, in file order, and nothing else may be reported. A case with neither must pass.
# `x-app` is short for services.custom_services.app, a k8s service, and `app.` for its path.
# `x-pod` is short for a patch of that service's pod, and `pod.` for its path.

deployment-config:
- services: {orchestrator: {deployment: k8s, k8s_config: {image: "a:1"}}}
- services: {orchestrator: {deployment: k8s}, gitea: {deployment: remote}, coredns: {deployment: local}}
  x-errors: [services.orchestrator.deployment, services.gitea.deployment, services.coredns.deployment]

auth-config:
- authentication: {auth_type: kms}
- authentication: {auth_type: token, token_config: {token_path: ~/.token}}
- {authentication: {auth_type: token}, x-errors: [authentication.auth_type]}
- {authentication: {auth_type: mtls}, x-errors: [authentication.auth_type]}
- {mode: enterprise, authentication: {auth_type: oauth}, x-errors: [authentication.auth_type]}

extension-config:
- extensions: {source: gitea, gitea_config: {url: "https://git.acme.dev"}}
- {extensions: {source: gitea}, x-errors: [extensions.source]}
- {extensions: {source: oci}, x-errors: [extensions.source]}
- {mode: cicd, extensions: {source: local}, x-errors: [extensions.source]}
- {extensions: {source: mixed, allow_mixed: true, local_path: null}, x-errors: [extensions.source]}

mixed-extensions:
- extensions: {source: mixed, allow_mixed: true}
- {extensions: {source: mixed}, x-errors: [extensions.source]}

lock-provider:
- workspaces: {locking: enabled, lock_provider: filesystem}
- {workspaces: {locking: enabled}, x-errors: [workspaces.locking]}

needed-service:
- {mode: multi_user, workspaces: {locking: disabled}, services: {gitea: {deployment: disabled}}}
- {mode: multi_user, services: {gitea: {deployment: disabled}}, x-errors: [services.gitea.deployment]}
- {security: {dns_modification: coredns}, x-errors: [security.dns_modification]}
- {mode: enterprise, services: {coredns: {deployment: disabled}}, x-errors: [services.coredns.deployment]}

extension-registry:
- mode: multi_user
  services: {oci_registry: {k8s_config: {namespace: images}}}
  extensions: {oci_registry: {endpoint: "oci-registry.images.svc:5000"}}
- mode: multi_user
  services: {oci_registry: {k8s_config: {namespace: images}}}
  x-warnings: [services.oci_registry.k8s_config.namespace]
- mode: multi_user
  services: {oci_registry: {deployment: disabled}}
  x-warnings: [services.oci_registry.deployment]

audit-path:
- security: {audit_logging: true, audit_log_path: /var/log/app/audit.log}
- {security: {audit_logging: true}, x-errors: [security.audit_logging]}

request-within-limit:
- x-app: {resources: {cpu_request: "2", cpu_limit: none}}
- x-app: {resources: {cpu_request: "2"}, sidecars: {a: {image: "a:1", resources: {memory_request: 1Gi}}}}
  x-errors: [app.resources.cpu_request, app.sidecars.a.resources.memory_request]
- x-app: {k8s_config: {resources: {cpu_request: "0.5", memory_request: 0.5Gi}}}
- x-app: {k8s_config: {resources: {memory_request: 1G, memory_limit: 1Gi}}}
- x-app: {k8s_config: {resources: {cpu_request: 501m, memory_request: 1Gi}}}
  x-errors: [app.k8s_config.resources.cpu_request, app.k8s_config.resources.memory_request]
- x-app: {k8s_config: {resources: {memory_limit: 128M}}}
  x-errors: [app.k8s_config.resources.memory_limit]

quota-within-total:
- resource_limits: {max_total_servers: 10}
- {resource_limits: {max_total_servers: 9}, x-errors: [resource_limits.max_total_servers]}
- mode: enterprise
  resource_limits: {max_cpu_cores_per_user: 513, max_memory_gb_per_user: 4096}
  x-errors: [resource_limits.max_cpu_cores_per_user, resource_limits.max_memory_gb_per_user]

workloads-fit:
- {mode: enterprise, resource_limits: {max_cpu_cores_per_user: 1, max_total_cpu_cores: 4.5}}
- mode: enterprise
  resource_limits: {max_cpu_cores_per_user: 1, max_total_cpu_cores: 4.4}
  x-errors: [resource_limits.max_total_cpu_cores]
- mode: enterprise
  x-app: {k8s_config: {replicas: 3, resources: {memory_limit: 1Ti}}}
  x-errors: [app.k8s_config.replicas]
- resource_limits: {max_cpu_cores_per_user: 1, max_total_cpu_cores: 2}
  x-app: {k8s_config: {patch: {spec: {template: {spec: {containers: [{name: side, image: "a:1", resources: {limits: {cpu: 2}}}]}}}}}}
  x-errors: [resource_limits.max_total_cpu_cores]
- mode: enterprise
  x-pod: {containers: [{name: side, image: "a:1", resources: {limits: {cpu: "900.", memory: "9E12"}}}]}
  x-errors: ["pod.containers[0].resources.limits.cpu", "pod.containers[0].resources.limits.memory"]
# An init container runs alone, and a native sidecar beside the rest.
- resource_limits: {max_cpu_cores_per_user: 1, max_total_cpu_cores: 2}
  x-pod: {initContainers: [{name: first, image: "a:1", resources: {limits: {cpu: 2}}}]}
- resource_limits: {max_cpu_cores_per_user: 1, max_total_cpu_cores: 2}
  x-pod: {initContainers: [{name: side, image: "a:1", restartPolicy: Always, resources: {limits: {cpu: 2}}}]}
  x-errors: [resource_limits.max_total_cpu_cores]
- mode: enterprise
  resources:
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: crunch}
    spec:
      parallelism: 1100
      template:
        spec:
          restartPolicy: Never
          securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
          containers: [{name: a, image: "a:1", securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]
  x-errors: ["resources[0].spec.parallelism"]
- mode: enterprise
  x-app: {}
  resources: [{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {maxReplicas: 2000, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: app}}}]
  x-errors: ["resources[0].spec.maxReplicas"]
- x-app: {k8s_config: {replicas: 3}}
  resources: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: own}, spec: {hard: {limits.cpu: 1, memory: 1Gi}}}]
  x-warnings: ['resources[0].spec.hard."limits.cpu"']

one-replica-per-volume:
- mode: multi_user
  resources: [{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gitea}}}]
  x-warnings: ["resources[0].spec.maxReplicas"]
- x-app: {k8s_config: {storage: {size: 1Gi}}}
- {mode: multi_user, services: {gitea: {k8s_config: {replicas: 2}}}, x-errors: [services.gitea.k8s_config.replicas]}

unique-port:
- mode: multi_user
  x-app:
    ports: {http: 80}
    k8s_config: {service_type: NodePort, patches: {Service: {spec: {ports: [{port: 80, nodePort: 30080}]}}}}
  resources: [{apiVersion: v1, kind: Service, metadata: {name: b}, spec: {type: NodePort, ports: [{port: 1, nodePort: 30080}]}}]
  x-errors: ["resources[0].spec.ports[0].nodePort"]
- services: {custom_services: {a: {image: "a:1", ports: {http: 80}}, b: {image: "a:1", ports: {http: 80, dns: {port: 53, publish: 9090, protocol: udp}}}}}
- services: {custom_services: {a: {image: "a:1", ports: {http: {port: 80, publish: 9090}}}}}
  x-errors: [services.custom_services.a.ports.http.publish]
- services: {oci_registry: {deployment: disabled, local_config: {port: 9090}}}
- {services: {oci_registry: {local_config: {port: 9090}}}, x-errors: [services.oci_registry.local_config.port]}
- services:
    oci_registry: {local_config: {port: 9090}}
    gitea: {deployment: local, local_config: {data_dir: /srv/git, port: 9090}}
  x-errors: [services.oci_registry.local_config.port, services.gitea.local_config.port]

unique-selector:
- mode: multi_user
  services:
    custom_services:
      a: {image: "a:1", k8s_config: {selector: {app: shop}}}
      b: {image: "a:1", k8s_config: {selector: {app: shop, tier: worker}}}
      c: {image: "a:1", k8s_config: {selector: {app: shop}, namespace: other}}
  x-warnings: [services.custom_services.a.k8s_config.selector]
- x-app: {k8s_config: {selector: {app: shop}}}

unique-name:
- services: {custom_services: {db: {image: "a:1"}, db2: {image: "a:1", aliases: [sql, db]}}}
  x-errors: ["services.custom_services.db2.aliases[1]"]
- services:
    custom_services:
      a: {image: "a:1", volumes: {db-data: /x, b: {path: /b, name: both}}}
      a_db: {image: "a:1", volumes: {data: /x, b: {path: /b, name: both}}}
  x-errors: [services.custom_services.a_db.volumes.data]
- services:
    custom_services:
      a: {image: "a:1", volumes: {db-data: /x}}
      a-db: {image: "a:1", volumes: {data: {path: /x, name: other}}}
- {mode: multi_user, x-app: {k8s_config: {service_name: gitea, namespace: other}}}
- services: {custom_services: {gitea: {deployment: k8s, k8s_config: {image: "a:1"}}}}
- {mode: multi_user, x-app: {k8s_config: {service_name: gitea}}, x-errors: [app.k8s_config.service_name]}
- {mode: multi_user, x-app: {k8s_config: {deployment_name: gitea}}, x-errors: [app.k8s_config.deployment_name]}
- mode: multi_user
  services: {custom_services: {control-center: {deployment: k8s, k8s_config: {image: "a:1"}}}}
  x-errors: [services.custom_services.control-center]
- {mode: cicd, x-app: {k8s_config: {service_name: gitea}}, x-errors: [app.k8s_config.service_name]}
- mode: multi_user
  resources:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: gitea-config}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: extra}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: extra, namespace: provisioning}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: extra, namespace: other}}
  x-errors: ["resources[0].metadata.name", "resources[2].metadata.name"]
# An address gets no ExternalName Service, so its name is free.
- mode: multi_user
  services: {custom_services: {db: {deployment: remote, remote_config: {endpoint: "10.0.0.5:5432"}}}}
  resources: [{apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 5432}]}}]

unique-host:
- mode: multi_user
  services: {gitea: {k8s_config: {ingress: {host: git.acme.dev, tls_secret: tls}}}}
  x-app: {k8s_config: {ingress: {host: app.acme.dev, tls_secret: tls}}}
- mode: multi_user
  services: {gitea: {k8s_config: {ingress: {host: acme.dev, tls_secret: tls}}}}
  x-app: {k8s_config: {ingress: {host: acme.dev, tls_secret: tls}}}
  x-warnings: [app.k8s_config.ingress.host]

tls-scheme:
- services: {gitea: {deployment: remote, remote_config: {endpoint: "http://git", tls_enabled: false}}}
- mode: cicd
  services: {gitea: {remote_config: {endpoint: "http://git.acme.dev"}}}
  extensions: {oci_registry: {endpoint: "http://registry.acme.dev"}}
  x-errors: [services.gitea.remote_config.endpoint, extensions.oci_registry.endpoint]

transit-tls:
- mode: multi_user
  resources:
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: a}
    spec: {tls: [{hosts: ["*.acme.dev"], secretName: tls}], rules: [{host: a.acme.dev}, {host: acme.org}]}
  x-errors: ["resources[0].spec.rules[1]"]
- {mode: cicd, services: {gitea: {remote_config: {endpoint: "http://localhost:3000", tls_enabled: false}}}}
- {mode: cicd, services: {gitea: {remote_config: {endpoint: "[::1]:3000", tls_enabled: false}}}}
- {mode: cicd, services: {gitea: {remote_config: {endpoint: git.tools.svc.cluster.local., tls_enabled: false}}}}
- {mode: multi_user, extensions: {oci_registry: {endpoint: "oci-registry:5000"}}}
- {mode: cicd, services: {orchestrator: {local_config: {bind_address: 0.0.0.0, tls_enabled: true}}}}
- mode: cicd
  services: {gitea: {remote_config: {endpoint: "http://localhost@git.svc.acme.dev/a.svc", tls_enabled: false}}}
  x-errors: [services.gitea.remote_config.tls_enabled]
- {mode: multi_user, extensions: {oci_registry: {endpoint: 127.0.0.1.acme.dev}}, x-errors: [extensions.oci_registry.endpoint]}
- mode: cicd
  extensions: {source: gitea, gitea_config: {url: "http://git.acme.dev"}}
  x-errors: [extensions.gitea_config.url]
- mode: cicd
  services: {orchestrator: {local_config: {bind_address: 10.0.0.5}}}
  x-errors: [services.orchestrator.local_config.bind_address]
- {mode: multi_user, x-app: {k8s_config: {ingress: {host: acme.dev}}}, x-errors: [app.k8s_config.ingress]}

loopback-without-auth:
- services: {orchestrator: {local_config: {bind_address: "::1"}}, oci_registry: {local_config: {bind_address: localhost}}}
- {authentication: {auth_type: kms}, services: {orchestrator: {local_config: {bind_address: 0.0.0.0}}}}
- services: {orchestrator: {local_config: {bind_address: 0.0.0.0}}, oci_registry: {local_config: {bind_address: "::"}}}
  x-errors: [services.orchestrator.local_config.bind_address, services.oci_registry.local_config.bind_address]
- {x-app: {k8s_config: {ingress: {host: acme.dev}}}, x-warnings: [app.k8s_config.ingress]}

authentication-required:
- authentication: {auth_type: none}
- {mode: multi_user, authentication: {auth_type: none}, x-errors: [authentication.auth_type]}
- {mode: cicd, authentication: {auth_type: none}, x-errors: [authentication.auth_type]}

isolation-required:
- {mode: cicd, workspaces: {isolation: user}}
- {mode: multi_user, workspaces: {isolation: none}, x-errors: [workspaces.isolation]}
- {mode: cicd, workspaces: {isolation: none}, x-errors: [workspaces.isolation]}

strong-authentication:
- {mode: enterprise, authentication: {auth_type: kms}}
- {mode: enterprise, authentication: {auth_type: none}, x-errors: [authentication.auth_type]}
- mode: enterprise
  authentication: {auth_type: token, token_config: {token_path: /run/token}}
  x-errors: [authentication.auth_type]

encryption-required:
- {mode: multi_user, security: {encryption_in_transit: false}}
- mode: enterprise
  security: {encryption_at_rest: false, encryption_in_transit: false}
  x-errors: [security.encryption_at_rest, security.encryption_in_transit]

audit-required:
- {mode: multi_user, security: {audit_logging: false}}
- {mode: enterprise, security: {audit_logging: false}, x-errors: [security.audit_logging]}

network-isolation-required:
- mode: enterprise
  resources:
  - apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: a}
    spec: {podSelector: {matchExpressions: [{key: app.kubernetes.io/name, operator: NotIn, values: [gitea]}]}, egress: [{}]}
- {mode: enterprise, x-app: {k8s_config: {namespace: kube-billing}}, x-errors: [app.k8s_config.namespace]}
- mode: enterprise
  resources: [{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: default-deny}, spec: {podSelector: {}, policyTypes: [Ingress]}}]
  x-errors: ["resources[0].spec"]
- mode: enterprise
  resources: [{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: all}, spec: {podSelector: {}, ingress: [{}], egress: [{ports: [{port: 443}]}, {to: [{ipBlock: {cidr: 0.0.0.0/0}}]}]}}]
  x-errors: ["resources[0].spec.ingress[0]", "resources[0].spec.egress[1]"]
- mode: enterprise
- {mode: enterprise, security: {network_isolation: false}, x-errors: [security.network_isolation]}

locking-required:
- mode: multi_user
- {mode: enterprise, workspaces: {locking: enabled}, x-errors: [workspaces.locking]}

strict-isolation:
- mode: multi_user
- {mode: enterprise, workspaces: {isolation: none}, x-errors: [workspaces.isolation]}

limits-required:
- mode: enterprise
  resources: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: provisioning}, spec: {hard: {limits.cpu: 513, limits.memory: 1Ti}}}]
  x-errors: ['resources[0].spec.hard."limits.cpu"']
- {mode: multi_user, resource_limits: null}
- {mode: enterprise, resource_limits: null, x-errors: [resource_limits]}

verified-certificates:
- {mode: cicd, extensions: {oci_registry: {verify_ssl: false}}}
- mode: enterprise
  authentication: {mtls_config: {verify_server: false}}
  extensions: {oci_registry: {verify_ssl: false}}
  services: {gitea: {deployment: remote, remote_config: {endpoint: git.acme.dev, verify_ssl: false}}}
  x-errors:
  - authentication.mtls_config.verify_server
  - extensions.oci_registry.verify_ssl
  - services.gitea.remote_config.verify_ssl

redundant-orchestrator:
- mode: enterprise
  resources: [{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {minReplicas: 1, maxReplicas: 4, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orchestrator}}}]
  x-errors: ["resources[0].spec.minReplicas"]
- {mode: enterprise, services: {orchestrator: {k8s_config: {replicas: 2}}}}
- {mode: enterprise, services: {orchestrator: {deployment: remote, remote_config: {endpoint: o.acme.dev}}}}
- {mode: enterprise, services: {orchestrator: {k8s_config: {replicas: 1}}}, x-errors: [services.orchestrator.k8s_config.replicas]}

pinned-image:
- mode: enterprise
  services: {custom_services: {a: {image: a, init: {i: {image: b}}, sidecars: {s: {image: c}}, k8s_config: {wait_image: d}}}}
  x-errors: [services.custom_services.a.image, services.custom_services.a.init.i.image, services.custom_services.a.sidecars.s.image, services.custom_services.a.k8s_config.wait_image]
- {mode: enterprise, x-app: {k8s_config: {image: "acme.dev:5000/app:latest-1"}}}
- {mode: enterprise, x-app: {k8s_config: {image: "app:latest@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}}}
- services: {orchestrator: {k8s_config: {image: unselected}}}
- {mode: enterprise, x-app: {k8s_config: {image: "acme.dev:5000/app"}}, x-errors: [app.k8s_config.image]}
- {mode: enterprise, x-app: {k8s_config: {image: "app:latest"}}, x-errors: [app.k8s_config.image]}
- {services: {orchestrator: {local_config: {image: app}}}, x-warnings: [services.orchestrator.local_config.image]}
- mode: enterprise
  x-app: {k8s_config: {patch: {spec: {template: {spec: {initContainers: [{name: first, image: busybox}]}}}}}}
  x-errors: ["app.k8s_config.patch.spec.template.spec.initContainers[0].image"]
- resources:
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: backup}
    spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: busybox}]}}}}}
  x-warnings: ["resources[0].spec.jobTemplate.spec.template.spec.containers[0].image"]

placeholder:
- services: {orchestrator: {local_config: {image: "registry.acme.dev/orchestrator:1"}}}
- {mode: enterprise, x-warnings: [services.orchestrator.k8s_config.image]}

literal-secret:
- mode: enterprise
  x-app:
    env: {PASSWORD: "${secret:A}", TOKEN: "Bearer ${secret:B}", URL: "pg://u:${secret:db/pw}@db", SECRET: "", MAIL: "https://a.dev:1/u@b"}
    config: {token_path: /run/token, tls_secret: name, secret: {length: 32}, use_token: true}
- mode: enterprise
  x-app:
    env: {DB_PASSWORD: hunter2, URL: "pg://u:hunter2@db/${secret:NAME}", PIN_TOKEN: 1234, A_SECRET: "$${secret:hunter2}"}
    args: ["--db=pg://u:hunter2@db"]
    config: {upstream: [{apiKey: hunter2}], private-key: [hunter2]}
  x-errors:
  - app.env.DB_PASSWORD
  - app.env.URL
  - app.env.PIN_TOKEN
  - app.env.A_SECRET
  - app.args[0]
  - app.config.upstream[0].apiKey
  - app.config.private-key[0]
- services: {gitea: {deployment: remote, remote_config: {endpoint: "https://u:hunter2@git.acme.dev"}}}
  resources: [{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {user: u, password: hunter2}}]
  x-warnings: [services.gitea.remote_config.endpoint, "resources[0].stringData.user", "resources[0].stringData.password"]
- services: {gitea: {deployment: remote, remote_config: {endpoint: "u:hunter2@git.acme.dev"}}}
  x-warnings: [services.gitea.remote_config.endpoint]
- x-app: {env: {DB_PASS: hunter2, CACHE_KEY: a, TOKEN_TTL: 3600}, args: [--token=hunter2, --password, hunter2, --quiet]}
  x-warnings: [app.env.DB_PASS, "app.args[0]", "app.args[2]"]
- x-app: {k8s_config: {patch: {spec: {template: {spec: {containers: [{name: app, env: [{name: PASSWD, value: hunter2}]}]}}}}}}
  x-warnings: ["app.k8s_config.patch.spec.template.spec.containers[0].env[0].value"]

secret-reference:
- x-app: {env: {A: "${secret:a.b/c-d.e}${secret:F}", B: "$${secret:", C: "${HOME}"}}
- x-app: {env: {A: "${secret:}", B: "${secret:A", PASSWORD: "${secret:Db/key}"}, args: ["${secret:a/b/c}"], config: {a: "${secret:..}"}}
  x-errors: [app.env.A, app.env.B, app.env.PASSWORD, "app.args[0]", app.config.a]
- resources: [{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: "${secret:A}"}}]
  x-warnings: ["resources[0].stringData.password"]
- mode: enterprise
  x-app:
    env: {A: "${secrets:X}", B: "${SECRET:X}", PASSWORD: "{secret:X}", D: "$secret:X", E: "pg://u:${ secret:db/pw }@db", F: "$(secert:X)"}
  x-warnings: [app.env.A, app.env.B, app.env.PASSWORD, app.env.D, app.env.E, app.env.F]
- x-app: {env: {A: "${SECRET}", B: "${SECRET:-none}", C: "$SECRETS/a", D: "{select:a}", E: "$${secret:A}"}}

patch-scope:
- {x-pod: {$patch: replace, containers: [{name: a, image: "a:1"}]}, x-errors: [pod.$patch]}
- {x-pod: {containers: [{name: app, $patch: delete}]}, x-errors: ["pod.containers[0].$patch"]}
- {x-app: {k8s_config: {patches: {Service: {$patch: delete}}}}, x-errors: [app.k8s_config.patches.Service.$patch]}
- x-app: {sidecars: {side: {image: "a:1"}}}
  x-pod: {initContainers: [{name: side, workingDir: /}]}
- {x-app: {k8s_config: {patches: {Service: {metadata: {name: b}}}}}, x-errors: [app.k8s_config.patches.Service.metadata.name]}
- x-app: {k8s_config: {patch: {kind: Deployment, spec: {strategy: null, template: {spec: {containers: [{name: app, workingDir: /}]}}}}}}
- x-app: {k8s_config: {patch: {metadata: {name: b}, spec: {replicas: 9, selector: {}}}}}
  x-errors: [app.k8s_config.patch.metadata.name, app.k8s_config.patch.spec.replicas, app.k8s_config.patch.spec.selector]
- x-app: {k8s_config: {patch: {spec: {template: {spec: {containers: [{name: app, image: "b:1", resources: null}, {name: ap}]}}}}}}
  x-errors:
  - app.k8s_config.patch.spec.template.spec.containers[0].image
  - app.k8s_config.patch.spec.template.spec.containers[0].resources
  - app.k8s_config.patch.spec.template.spec.containers[1].name
- x-app: {k8s_config: {patch: {spec: {template: {spec: {volumes: null}, metadata: {labels: {app.kubernetes.io/name: b}}}}}}}
  x-errors:
  - app.k8s_config.patch.spec.template.spec.volumes
  - app.k8s_config.patch.spec.template.metadata.labels."app.kubernetes.io/name"
- x-app: {health_check: {}}
  x-pod: {containers: [{name: ap, livenessProbe: {initialDelaySeconds: 5}}]}
  x-errors: ["pod.containers[0].name"]

patch-volumes:
- x-app: {k8s_config: {patch: {spec: {template: {spec: {volumes: [{name: v, emptyDir: {}}], containers: [{name: app, volumeMounts: [{name: v, mountPath: /v}]}]}}}}}}
- x-app: {k8s_config: {patch: {spec: {template: {spec: {containers: [{name: app, volumeMounts: [{name: data, mountPath: /v}]}]}}}}}}
  x-errors: ["app.k8s_config.patch.spec.template.spec.containers[0].volumeMounts[0].name"]
- mode: enterprise
  services:
    orchestrator:
      k8s_config:
        patch:
          spec:
            template:
              spec:
                containers:
                - name: log-shipper
                  image: "a:1"
                  volumeMounts: [{name: audit, mountPath: /a}, {name: data, mountPath: /d}, {name: ca-crt, mountPath: /c}]
- mode: multi_user
  x-pod: {containers: [{name: app, volumeMounts: [{name: audit, mountPath: /a}]}]}
  x-errors: ["pod.containers[0].volumeMounts[0].name"]
- mode: multi_user
  extensions: {oci_registry: {cache_dir: /var/cache/oci}}
  services: {orchestrator: {k8s_config: {patch: {spec: {template: {spec: {containers: [{name: side, image: "a:1", volumeMounts: [{name: cache, mountPath: /k}]}]}}}}}}}
# One file is mounted once, under the name of its first use.
- mode: enterprise
  authentication: {mtls_config: {client_cert_path: /etc/tls/both.pem, client_key_path: /etc/tls/both.pem}}
  services: {orchestrator: {k8s_config: {patch: {spec: {template: {spec: {containers: [{name: side, image: "a:1", volumeMounts: [{name: tls-key, mountPath: /k}]}]}}}}}}}
  x-errors: ["services.orchestrator.k8s_config.patch.spec.template.spec.containers[0].volumeMounts[0].name"]

pod-security:
- {x-app: {security: {user: 0}}, x-errors: [app.security.user]}
- {x-app: {security: {capabilities: [CHOWN]}, volumes: {a: {path: /a, type: host, source: /a}}}, x-errors: [app.security.capabilities, app.volumes.a]}
- {x-app: {init: {own: {command: [chown], security: {user: 0}}}}, x-errors: [app.init.own.security.user]}
- {security: {pod_security: baseline}, x-app: {security: {user: 0, capabilities: [CHOWN]}}}
- {security: {pod_security: baseline}, x-app: {security: {capabilities: [NET_ADMIN]}}, x-errors: [app.security.capabilities]}
- mode: enterprise
  x-pod: {hostPID: true}
  resources: [{apiVersion: v1, kind: Namespace, metadata: {name: provisioning, labels: {pod-security.kubernetes.io/enforce: privileged}}}]
  waive: [{rule: restricted-pods, reason: to see the pod's own finding}]
  x-errors: [pod.hostPID]
- x-pod: {securityContext: {seLinuxOptions: {type: spc_t}}, containers: [{name: app, readinessProbe: {tcpSocket: {host: db, port: 1}}}]}
  x-errors: [pod.securityContext.seLinuxOptions, "pod.containers[0].readinessProbe.tcpSocket.host"]
- x-app: {k8s_config: {patch: {spec: {template: {metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined}}}}}}}
  x-errors: ['app.k8s_config.patch.spec.template.metadata.annotations."container.apparmor.security.beta.kubernetes.io/app"']
- x-pod: {securityContext: {runAsUser: 0, runAsNonRoot: false}}
  resources: [{apiVersion: v1, kind: Namespace, metadata: {name: provisioning, labels: {pod-security.kubernetes.io/enforce: baseline}}}]
- x-pod: {hostPID: true}
  resources: [{apiVersion: v1, kind: Namespace, metadata: {name: provisioning, labels: {pod-security.kubernetes.io/enforce: baseline}}}]
  x-errors: [pod.hostPID]
- x-pod: {securityContext: {sysctls: [{name: net.ipv4.tcp_syncookies, value: "1"}]}}
- {x-pod: {securityContext: {sysctls: [{name: net.core.somaxconn, value: "1024"}]}}, x-errors: [pod.securityContext.sysctls]}
- x-app: {k8s_config: {patch: {spec: {template: {spec: {securityContext: {runAsUser: 999, fsGroup: null}}}}}}}
- x-app:
    k8s_config:
      patch:
        spec:
          template:
            spec:
              hostNetwork: true
              securityContext: {runAsUser: 0, seccompProfile: null}
              volumes: [{name: host, hostPath: {path: /}}]
              containers: [{name: app, securityContext: {capabilities: {add: [SYS_ADMIN]}}}]
  x-errors:
  - app.k8s_config.patch.spec.template.spec.hostNetwork
  - app.k8s_config.patch.spec.template.spec.securityContext.runAsUser
  - app.k8s_config.patch.spec.template.spec.securityContext.seccompProfile
  - app.k8s_config.patch.spec.template.spec.volumes[0].hostPath
  - app.k8s_config.patch.spec.template.spec.containers[0].securityContext.capabilities

resource-name:
- resources: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "acme:reader"}}]
- {resources: [{apiVersion: v1, kind: ConfigMap, metadata: {generateName: settings-}}], waive: [{rule: applied-metadata, reason: created}]}
- resources:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: my_map, namespace: a.b}}
  - {apiVersion: v1, kind: Service, metadata: {name: 3d}, spec: {clusterIP: None}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {labels: {a: b}}}
  x-errors: ["resources[0].metadata.name", "resources[0].metadata.namespace", "resources[1].metadata.name", "resources[2].metadata.name"]

valid-labels:
- x-app: {k8s_config: {patch: {metadata: {labels: {acme.dev/Team_1: A.b, empty: ""}, annotations: {note: any text, Example.COM/Key: a}}}}}
- x-app: {k8s_config: {patch: {spec: {template: {metadata: {labels: {team: a b}}, spec: {nodeSelector: {a/b/c: d}}}}}}}
  resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {my note: b}}}]
  x-errors:
  - resources[0].metadata.annotations."my note"
  - app.k8s_config.patch.spec.template.metadata.labels.team
  - app.k8s_config.patch.spec.template.spec.nodeSelector.a/b/c

valid-object:
- {security: {pod_security: privileged}, x-app: {ports: {http: 80}}, x-pod: {hostNetwork: true}}
- x-app: {health_check: {}}
  x-pod:
    restartPolicy: Always
    tolerations: [{key: a, operator: Exists}, {key: b, value: c}]
    containers:
    - name: app
      livenessProbe: {initialDelaySeconds: 5}
      readinessProbe: {successThreshold: 3}
      ports: [{name: http, protocol: TCP}, {name: web, containerPort: 8080}, {containerPort: 9100}]
      volumeMounts: [{name: tmp, readOnly: true}]
    - {name: side, image: "a:1", resources: {requests: {cpu: 2}}}
- x-app: {k8s_config: {patch: {spec: {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}}}}}
- x-pod: {restartPolicy: Never, activeDeadlineSeconds: 5, dnsPolicy: None, tolerations: [{operator: Exists, value: a}]}
  x-errors: [pod.restartPolicy, pod.activeDeadlineSeconds, pod.dnsPolicy, "pod.tolerations[0].value"]
- x-pod: {containers: [{name: app, livenessProbe: {initialDelaySeconds: 5}}]}
  x-errors: ["pod.containers[0].livenessProbe"]
- x-app: {health_check: {}}
  x-pod: {containers: [{name: app, startupProbe: {successThreshold: 2}}]}
  x-errors: ["pod.containers[0].startupProbe.successThreshold"]
- x-pod: {containers: [{name: side, image: "a:1"}], initContainers: [{name: side, image: "a:1"}]}
  x-errors: ["pod.initContainers[0].name"]
- x-pod: {containers: [{name: side, image: "a:1", resources: {requests: {memory: 2Gi}, limits: {memory: 1Gi}}}]}
  x-errors: ["pod.containers[0].resources.requests.memory"]
- mode: enterprise
  x-pod: {containers: [{name: side, image: "a:1", resources: {requests: {cpu: 2}}}]}
  x-errors: ["pod.containers[0].resources.requests.cpu"]
- x-app: {k8s_config: {patch: {spec: {strategy: {rollingUpdate: {maxSurge: 0}}}}}}
  x-errors: [app.k8s_config.patch.spec.strategy.rollingUpdate.maxSurge]
- x-app: {k8s_config: {storage: {}, patch: {spec: {strategy: {rollingUpdate: {maxSurge: 2}}}}}}
  x-errors: [app.k8s_config.patch.spec.strategy.rollingUpdate]
- resources: [{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {template: {spec: {containers: [{name: a, image: "a:1"}]}}}}]
  x-errors: ["resources[0].spec.template.spec.restartPolicy"]
- resources:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: a}
    spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: b}}, spec: {containers: [{name: a, image: "a:1"}]}}}
  x-errors: ["resources[0].spec.selector.matchLabels.app"]
- resources: [{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{name: a, port: 80}, {port: 81}]}}]
  x-errors: ["resources[0].spec.ports[1]"]
- resources: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {minAvailable: 1, maxUnavailable: 1}}]
  x-errors: ["resources[0].spec.maxUnavailable"]

resource-security:
- mode: multi_user
  resources:
  - apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      hostNetwork: true
      initContainers: [{name: first, image: "a:1"}]
      containers: [{name: a, image: "a:1", securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]
  x-warnings: ["resources[0].spec.hostNetwork", "resources[0].spec.initContainers[0]"]
- mode: multi_user
  resources: [{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: other}, spec: {containers: [{name: a, image: "a:1"}]}}]
- mode: multi_user
  resources:
  - apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
      - {name: a, image: "a:1", securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}
      - {name: b, image: "a:1"}
  x-warnings: ["resources[0].spec.containers[1]"]

service-config:
- {mode: multi_user, services: {coredns: {config: {log: '. "a { b } {name} \" #"'}}}}
- {mode: multi_user, services: {coredns: {config: {hosts: {a: "b }"}}}}, x-errors: [services.coredns.config.hosts.a]}
- {mode: multi_user, services: {coredns: {config: {log: ['"{"']}}}, x-errors: ["services.coredns.config.log[0]"]}
- {mode: multi_user, services: {coredns: {config: {"cache {": true}}}, x-errors: ['services.coredns.config."cache {"']}
- {mode: multi_user, services: {coredns: {config: {log: '. a#\'}}}, x-errors: [services.coredns.config.log]}
- mode: multi_user
  services: {coredns: {config: {log: true, "forward . 10.0.0.2": {max_fails: 3}}}, gitea: {config: {cron.update: {ENABLED: false}}}}
  x-app: {config: {any key: "two\nlines"}}
- mode: multi_user
  services: {coredns: {config: {cache: "30\r\n}"}}, gitea: {config: {"[a]": 1, ui: {THEME: "a\nb"}}}}
  x-errors: [services.coredns.config.cache, 'services.gitea.config."[a]"', services.gitea.config.ui.THEME]
- {mode: multi_user, services: {coredns: {config: {upstream: 1.1.1.1}}}, x-warnings: [services.coredns.config.upstream]}
- services:
    gitea:
      deployment: local
      local_config: {binary_path: gitea, data_dir: /srv/git, port: 3000}
      config: {database: {PASSWD: "${secret:DB}"}}
  x-errors: [services.gitea.config.database.PASSWD]

service-environment:
- x-app: {env: {discovery.type: "two\nlines"}}
- {x-app: {env: {A: "a\0b"}, args: ["\0"]}, x-errors: [app.env.A, "app.args[0]"]}
- services: {orchestrator: {local_config: {binary_path: /opt/o}, env: {log-level: debug}}}
  x-errors: [services.orchestrator.env.log-level]

distinct-files:
- {mode: enterprise, authentication: {mtls_config: {client_cert_path: /run/both.pem, client_key_path: /run/both.pem}}}
- mode: enterprise
  authentication: {mtls_config: {ca_cert_path: /etc/provisioning/tls}}
  x-errors: [authentication.mtls_config.ca_cert_path]
- {mode: multi_user, security: {audit_log_path: /audit.log}, x-errors: [security.audit_log_path]}
- {mode: multi_user, security: {audit_log_path: /etc/audit.log}, x-errors: [security.audit_log_path]}
- {mode: multi_user, security: {audit_log_path: /etc/provisioning/auth/token}, x-errors: [security.audit_log_path]}

health-timeout:
- x-app: {health_check: {timeout: 10}}
- {x-app: {health_check: {interval: 4}}, x-warnings: [app.health_check.interval]}

disabled-auto-start:
- services: {oci_registry: {deployment: disabled}}
- {services: {gitea: {auto_start: true}}, x-warnings: [services.gitea.auto_start]}

dangling-selector:
- {x-app: {}, resources: [{apiVersion: v1, kind: Service, metadata: {name: b}, spec: {selector: {app.kubernetes.io/name: app}, ports: [{port: 80, targetPort: http}]}}]}
- x-app: {}
  resources: [{apiVersion: v1, kind: Service, metadata: {name: b}, spec: {selector: {app.kubernetes.io/name: apq}, ports: [{port: 80}]}}]
  x-warnings: ['resources[0].spec.selector."app.kubernetes.io/name"']

dangling-port:
- x-pod: {containers: [{name: app, ports: [{name: metrics, containerPort: 9090}]}]}
- x-app: {k8s_config: {port: 5000}}
  x-pod: {containers: [{name: app, ports: [{name: http, containerPort: 8080}]}]}
- x-app: {k8s_config: {patches: {Service: {spec: {ports: [{port: 8080, targetPort: web}]}}}}}
  x-warnings: ["app.k8s_config.patches.Service.spec.ports[0].targetPort"]

dangling-reference:
- x-pod: {volumes: [{name: more, configMap: {name: app-config}}]}
- x-pod: {volumes: [{name: more, configMap: {name: app-confg}}]}
  x-warnings: ["pod.volumes[0].configMap.name"]

service-fields:
- x-app: {ports: {http: 8080}, k8s_config: {patches: {Service: {spec: {ports: [{name: http, port: 80}]}}}}}
  x-warnings: ["app.k8s_config.patches.Service.spec.ports[0].port"]
- x-app: {ports: {http: {port: 8080, service_port: 80}}, k8s_config: {patches: {Service: {spec: {ports: [{name: http, port: 80}]}}}}}
- x-app: {command: [CMD, run], health_check: {command: [CMD-SHELL, a b]}}
  x-errors: ["app.command[0]", "app.health_check.command[0]"]
- x-app: {command: [postgres -c a=b], k8s_config: {replicas: 3, autoscale: {min: 2, max: 5}}}
  x-warnings: ["app.command[0]", app.k8s_config.autoscale.min]
- x-app: {command: [/opt/my app/run, a b]}
- x-app: {kind: job, schedule: "@daily", volumes: {a: /a, b: {path: /b, type: memory, size: 1Mi}}, files: {/a/x: {content: ""}}}
- {x-app: {schedule: "@daily"}, x-errors: [app.schedule]}
- x-app: {files: {/a: {content: a, secret: b}, /b: {mode: "0444"}, /b/c: {content: c}}}
  x-errors: [app.files./a.secret, app.files./b, app.files./b/c]
- x-app: {volumes: {a: {path: /a, type: scratch, class: fast}, b: {path: /a/}, c: {path: /c, source: /srv}}}
  x-errors: [app.volumes.a.class, app.volumes.b.path, app.volumes.c.source]
- security: {pod_security: privileged}
  x-app: {volumes: {a: {path: /a, type: host}, b: {path: /b, type: host, source: ./b}}}
  x-errors: [app.volumes.a, app.volumes.b.source]
- {x-app: {init: {app: {command: [a]}, b: {}}}, x-errors: [app.init.app, app.init.b]}
- {x-app: {health_check: {endpoint: /up, tcp: 80}}, x-errors: [app.health_check.tcp]}
- {x-app: {egress: {a: {host: a.dev}, b: {port: 1}, c: {cidr: 10.0.0.0/8}}}, x-errors: [app.egress.a, app.egress.b]}
- {x-app: {k8s_config: {autoscale: {min: 3, max: 2}}}, x-errors: [app.k8s_config.autoscale.min]}
- {x-app: {kind: job, k8s_config: {autoscale: {max: 2}}}, x-errors: [app.k8s_config.autoscale]}
- {mode: multi_user, x-app: {k8s_config: {ingress: {host: a.dev, gateway: public, tls_secret: a}}}, x-errors: [app.k8s_config.ingress.tls_secret]}
- x-app: {kind: stateful, k8s_config: {deployment_name: a1234567890123456789012345678901234567890123456789012}}
  x-errors: [app.k8s_config.deployment_name]

service-reference:
- x-app: {env: {A: "${services:db.url}", B: "${service.db.host}", C: "${SERVICE:-a.host}"}}
  x-warnings: [app.env.A, app.env.B]
- x-app: {depends_on: {}, env: {A: "${service:app.url}"}}
- x-app: {env: {A: "$${service:app.url}"}}
- {x-app: {env: {A: "${service:app.url}"}}, x-warnings: [app.env.A]}
- x-app: {image: "a:1", health_check: {command: [ping, "${service:app.host}"]}}
  x-warnings: ["app.health_check.command[1]"]

declared-connections:
- security: {network_isolation: true, connections: declared}
  services:
    custom_services:
      db: {deployment: k8s, image: "db:1", ports: {sql: 5432}}
      web: {deployment: k8s, image: "a:1", env: {A: "pg://db:5432/a", B: "a.db:1", C: "web:1"}}
      api: {deployment: k8s, image: "a:1", env: {A: "db:5432"}, depends_on: {db: none}}
  x-warnings: [services.custom_services.web.env.A]
- {mode: enterprise, security: {connections: declared}}
- {mode: multi_user, security: {connections: declared}, x-warnings: [security.connections]}

restricted-pods:
- {mode: multi_user, security: {pod_security: baseline}}
- {mode: enterprise, security: {pod_security: baseline}, x-errors: [security.pod_security]}
- mode: enterprise
  resources: [{apiVersion: v1, kind: Namespace, metadata: {name: provisioning, labels: {pod-security.kubernetes.io/enforce: baseline}}}]
  x-warnings: ['resources[0].metadata.labels."pod-security.kubernetes.io/enforce"']

stock-settings:
- services: {gitea: null, coredns: null, oci_registry: null}
- services: {gitea: {deployment: local, local_config: {binary_path: /bin/gitea, data_dir: /srv/git, port: 3000}, config: {server: {SSH_PORT: 22}}}}
  x-warnings: [services.gitea.config.server.SSH_PORT]
- {mode: multi_user, services: {gitea: {k8s_config: {storage: null}}}, x-warnings: [services.gitea.k8s_config]}
- {mode: multi_user, services: {gitea: {kind: stateful, k8s_config: {replicas: 2}}}, x-warnings: [services.gitea.k8s_config.replicas]}
- mode: multi_user
  services: {oci_registry: {k8s_config: {replicas: 2, storage: null}, config: {http: {secret: "${secret:S}"}}}}
  x-warnings: [services.oci_registry.k8s_config.replicas]
- {services: {oci_registry: {config: {storage: {inmemory: null}}}}, x-warnings: [services.oci_registry.config.storage.inmemory]}
- {mode: multi_user, services: {gitea: {config: {repository: {ROOT: /var/lib/gitea/all}, lfs: {PATH: lfs}}}}}
- {mode: multi_user, services: {gitea: {config: {repository: {ROOT: /git}}, volumes: {git: {path: /git}}}}}
- {mode: multi_user, services: {gitea: {config: {repository: {ROOT: /var/lib/gitea2}}}}, x-warnings: [services.gitea.config.repository.ROOT]}
- services: {oci_registry: {config: {storage: {filesystem: {rootdirectory: /data}}}}}
  x-warnings: [services.oci_registry.config.storage.filesystem.rootdirectory]
- {mode: multi_user, services: {oci_registry: {config: {http: {addr: ":6000"}}}, coredns: {config: {bind: 0.0.0.0}}}}
- {mode: multi_user, services: {oci_registry: {config: {http: {addr: "localhost:5000"}}}}, x-warnings: [services.oci_registry.config.http.addr]}
- {mode: multi_user, services: {coredns: {config: {bind: 127.0.0.1}}}, x-warnings: [services.coredns.config.bind]}
- services: {oci_registry: {config: {storage: {s3: {bucket: b}, delete: {enabled: true}}}}}
- services: {oci_registry: {config: {storage: {filesystem: null, inmemory: {}}}}}
- services: {oci_registry: {config: {storage: {s3: {bucket: b}}}, env: {REGISTRY_STORAGE_S3_REGION: r}}}
- services: {oci_registry: {config: {storage: {s3: {bucket: b}, gcs: {bucket: b}}}}}
  x-errors: [services.oci_registry.config.storage.gcs]
- services: {oci_registry: {config: {storage: {filesystem: {maxthreads: 30}}}, env: {REGISTRY_STORAGE_S3_BUCKET: b}}}
  x-errors: [services.oci_registry.config.storage.filesystem]
- services: {oci_registry: {config: {storage: {filesystem: null}}}}
  x-errors: [services.oci_registry.config.storage.filesystem]
- mode: multi_user
  services: {oci_registry: {k8s_config: {replicas: 2, storage: null}, config: {storage: {s3: {bucket: b}}}}}
  x-warnings: [services.oci_registry.k8s_config.replicas]
- mode: multi_user
  services:
    oci_registry:
      k8s_config: {replicas: 2, storage: null}
      config: {storage: {s3: {bucket: b}}, http: {secret: "${secret:HTTP_SECRET}"}}
- {mode: multi_user, services: {gitea: {command: [gitea, web]}}, x-warnings: [services.gitea.command]}
- services: {gitea: {deployment: local, local_config: {binary_path: /usr/bin/gitea, data_dir: /srv/git, port: 3000}, env: {GITEA__ui__THEMES: a}}}
  x-warnings: [services.gitea.env.GITEA__ui__THEMES]
- {mode: multi_user, services: {coredns: {config: {forward: ". {$UP}"}, env: {UP: 10.0.0.2}}}}
- {mode: multi_user, services: {coredns: {config: {log: ". {$HOME}"}}}, x-warnings: [services.coredns.config.log]}

stock-tls:
- services: {oci_registry: {local_config: {tls_enabled: true}, config: {http: {tls: {certificate: /c.crt, key: /c.key}}}}}
- services:
    oci_registry:
      local_config: {tls_enabled: true}
      env: {REGISTRY_HTTP_TLS_CERTIFICATE: /c.crt, REGISTRY_HTTP_TLS_KEY: /c.key}
- services: {oci_registry: {local_config: {tls_enabled: true}}}
  x-errors: [services.oci_registry.local_config.tls_enabled]
- services: {oci_registry: {local_config: {tls_enabled: true}, config: {http: {tls: {certificate: /c.crt}}}}}
  x-errors: [services.oci_registry.local_config.tls_enabled]
- services: {gitea: {deployment: local, local_config: {image: "gitea:1", data_dir: /srv/git, port: 3000, tls_enabled: true}}}
  x-errors: [services.gitea.local_config.tls_enabled]
- services:
    gitea: {deployment: local, local_config: {image: "gitea:1", data_dir: /srv/git, port: 3000, tls_enabled: true}, config: {server: {CERT_FILE: /c.crt, KEY_FILE: /c.key}}}
- services: {coredns: {deployment: local, local_config: {image: "coredns:1", data_dir: /srv/dns, port: 53, tls_enabled: true}}}
  x-warnings: [services.coredns.local_config.tls_enabled]

unit-ports:
- services: {coredns: {deployment: local, local_config: {binary_path: /usr/bin/coredns, data_dir: /var/lib/dns, port: 53}}}
- services: {coredns: {deployment: local, local_config: {image: "coredns:1", data_dir: ~/dns, port: 53}}}
- services: {coredns: {deployment: local, local_config: {binary_path: /usr/bin/coredns, data_dir: ~/dns, port: 53}}}
  x-errors: [services.coredns.local_config.port]
- services: {coredns: {deployment: local, image: "coredns:1", local_config: {binary_path: ~/bin/coredns}}}
  x-errors: [services.coredns.local_config]
- services: {custom_services: {app: {image: "a:1", ports: {http: 80, admin: 9000}, local_config: {binary_path: bin/app}}}}
  x-errors: [app.ports.http]
- services: {custom_services: {app: {image: "a:1", ports: {http: 80}, local_config: {binary_path: bin/app, port: 8000}}}}
- services:
    coredns: {deployment: local, local_config: {binary_path: /usr/bin/coredns, data_dir: /srv/dns, port: 53}}
    custom_services: {app: {image: "a:1", ports: {http: 8080}, local_config: {binary_path: app}}}
  x-errors: [app.ports.http]
- services:
    coredns: {deployment: local, local_config: {binary_path: /usr/bin/coredns, data_dir: /srv/dns, port: 53}, config: {health: "localhost:8081"}}
    custom_services: {app: {image: "a:1", ports: {http: 8080}, local_config: {binary_path: app}}}
- services: {gitea: {deployment: local, local_config: {binary_path: /usr/bin/gitea, data_dir: /srv/git, port: 3000}}, orchestrator: {local_config: {port: 2222}}}
  x-errors: [services.orchestrator.local_config.port]

open-registry:
- &guarded
  mode: multi_user
  services:
    oci_registry:
      config: {auth: {htpasswd: {realm: acme, path: /auth/users}}}
      k8s_config: &exposed {ingress: {host: r.acme.dev, tls_secret: tls}}
- {<<: *guarded, services: {oci_registry: {env: {REGISTRY_AUTH_HTPASSWD_PATH: /auth/users}, k8s_config: *exposed}}}
- {<<: *guarded, services: {oci_registry: {config: {storage: {maintenance: {readonly: {enabled: true}}}}, k8s_config: *exposed}}}
- {<<: *guarded, services: {oci_registry: {config: {proxy: {remoteurl: "https://r.acme.dev"}}, k8s_config: *exposed}}}
- <<: *guarded
  services: {oci_registry: {k8s_config: {<<: *exposed, patches: {Ingress: {metadata: {annotations: {nginx.ingress.kubernetes.io/auth-type: basic}}}}}}}
- {<<: *guarded, services: {gitea: {k8s_config: *exposed}}}
- {<<: *guarded, services: {oci_registry: {k8s_config: *exposed}}, x-errors: [services.oci_registry.k8s_config.ingress]}
- <<: *guarded
  services: {oci_registry: {config: {auth: {silly: {realm: a, service: a}}}, k8s_config: *exposed}}
  x-errors: [services.oci_registry.k8s_config.ingress]

shared-namespace:
- x-app: {k8s_config: {namespace: defaults}}
- resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}}]
- {x-app: {k8s_config: {namespace: default}}, x-warnings: [app.k8s_config.namespace]}
- {x-app: {k8s_config: {namespace: kube-system}}, x-warnings: [app.k8s_config.namespace]}

replaced-settings:
- {mode: multi_user, services: {orchestrator: {k8s_config: {patches: {ConfigMap: {data: {more: text}}}}}}}
- x-app: {env: {PROVISIONING_CONFIG: /own.yaml}}
- {services: {orchestrator: {env: {PROVISIONING_CONFIG: /own.yaml}}}, x-warnings: [services.orchestrator.env.PROVISIONING_CONFIG]}
- mode: enterprise
  services: {orchestrator: {k8s_config: {patch: {spec: {template: {spec: {volumes: [{name: config, secret: {secretName: own}}]}}}}}}}
  x-warnings: ["services.orchestrator.k8s_config.patch.spec.template.spec.volumes[0]"]
- mode: enterprise
  services: {orchestrator: {k8s_config: {patches: {ConfigMap: {data: {config.yaml: "not: [yaml"}}}}}}
  x-warnings: ['services.orchestrator.k8s_config.patches.ConfigMap.data."config.yaml"']

blocked-traffic:
- {mode: enterprise, x-app: {k8s_config: {service_type: LoadBalancer}}}
- &balanced
  mode: multi_user
  x-app: {}
  resources:
  - &balancer
    apiVersion: v1
    kind: Service
    metadata: {name: outside}
    spec: {type: LoadBalancer, selector: {app.kubernetes.io/name: app}, ports: [{port: 80, targetPort: http}]}
- {<<: *balanced, mode: enterprise, x-warnings: ["resources[0].spec.type"]}
- <<: *balanced
  mode: enterprise
  resources:
  - *balancer
  - &admitting
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: outside}
    spec:
      podSelector: {matchLabels: {app.kubernetes.io/name: app}}
      ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8}}], ports: [{port: 8000, endPort: 9000}]}]
- <<: *balanced
  mode: enterprise
  resources:
  - *balancer
  - {<<: *admitting, spec: {podSelector: {}, ingress: [{ports: [{port: 80}]}]}}
  x-warnings: ["resources[0].spec.type"]
- mode: enterprise
  x-app: {k8s_config: {patches: {Service: {spec: {type: NodePort}}}}}
  x-warnings: [app.k8s_config.patches.Service.spec.type]
- &routed
  mode: enterprise
  x-app: {}
  resources:
  - &route
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: outside}
    spec: {tls: [{secretName: tls}], defaultBackend: {service: {name: app, port: {number: 8080}}}}
  x-warnings: ["resources[0].spec.defaultBackend.service.name"]
- <<: *routed
  resources:
  - *route
  - {<<: *admitting, spec: {podSelector: {}, ingress: [{from: [{namespaceSelector: {matchLabels: {role: edge}}}]}]}}
  x-warnings: []

repeated-item:
- x-pod: {containers: [{name: app, ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]}]}
- x-pod:
    containers:
    - {name: app, env: [{name: A, value: a}, {name: A, value: b}], ports: [{containerPort: 1}, {containerPort: 1}]}
  x-warnings: ["pod.containers[0].env[1]", "pod.containers[0].ports[1]"]

applied-metadata:
- resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a, generateName: a-}}]
- resources:
  - {apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: b, managedFields: [{manager: a}]}}
  x-warnings: ["resources[0].metadata.generateName", "resources[1].metadata.managedFields"]
