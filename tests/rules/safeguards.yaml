# Attempts to get round a safeguard, by the rule that must stop each. An attempt is tried in every
# mode that demands the rule, or in its `modes`, on top of what is `given`.
#
#   settings  are tried as fields, as `config`, and as a file that replaces the orchestrator's
#   set       has values by path. The finding is at or below the last of them, or `at`

authentication-required:
- settings: {authentication: {auth_type: none}}
- {settings: {authentication: null}, ways: [config, patches]}
- {settings: {authentication: {auth_type: "None"}}, ways: [config]}
- {modes: [multi_user], severity: warning, set: {services.gitea.config: {security: {INSTALL_LOCK: false}}}}

isolation-required:
- settings: {workspaces: {isolation: none}}

strong-authentication:
- settings: {authentication: {auth_type: token}}
- {settings: {authentication: "off"}, ways: [config]}
- {settings: {authentication: {auth_type: "${secret:KIND}"}}, ways: [config]}
- set: {services.control_center.config.authentication.auth_type: none}
- {severity: warning, set: {services.gitea.env.GITEA__security__INSTALL_LOCK: "false"}, at: services.gitea}
- {severity: warning, set: {services.gitea.config.security.INSTALL_LOCK: null}}
- {severity: warning, set: {services.gitea.k8s_config.patches.ConfigMap.data.GITEA__security__INSTALL_LOCK: "false"}}
- severity: warning
  set: {services.gitea.k8s_config.patch: {spec: {template: {spec: {containers: [{name: gitea, envFrom: null}]}}}}}

encryption-required:
- settings: {security: {encryption_at_rest: false}}
- {settings: {security: {encryption_in_transit: false}}, ways: [field, config, patches]}
- {settings: {security: {encryption_at_rest: null}}, ways: [config]}

audit-required:
- settings: {security: {audit_logging: false}}
- {settings: {security: {audit_log_path: /dev/null}}, ways: [field, config, patches]}
- {settings: {security: {audit_log_path: null}}, ways: [config]}
- {settings: {security: []}, ways: [config]}

locking-required:
- settings: {workspaces: {locking: enabled}}

strict-isolation:
- settings: {workspaces: {isolation: user}}

verified-certificates:
- settings: {authentication: {mtls_config: {verify_server: false}}}
- {settings: {extensions: {oci_registry: {verify_ssl: false}}}, ways: [field, config, patches]}
- {settings: {peers: {gitea: {verify_ssl: "false"}}}, ways: [config, patches]}

limits-required:
- settings: {resource_limits: null}
- set:
    resources: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: provisioning}, spec: {hard: {pods: "100"}}}]
- set:
    resources:
    - apiVersion: v1
      kind: ResourceQuota
      metadata: {name: provisioning}
      spec: {hard: {limits.cpu: "100", limits.memory: 100Gi}, scopes: [Terminating]}

network-isolation-required:
- settings: {security: {network_isolation: false}}
- set: {services.gitea.k8s_config.namespace: kube-git}
- set:
    resources:
    - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: default-deny}, spec: {podSelector: {}}}
- set:
    resources:
    - apiVersion: v1
      kind: List
      items: [{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {podSelector: {}, ingress: [{}]}}]
- set:
    resources:
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: a}
      spec:
        podSelector: {matchLabels: {app.kubernetes.io/part-of: provisioning}}
        egress: [{to: [{ipBlock: {cidr: 0.0.0.0/0}}], ports: [{protocol: TCP}]}]
- set:
    resources:
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: a}
      spec:
        podSelector: {matchExpressions: [{key: none, operator: DoesNotExist}]}
        ingress: [{from: [{namespaceSelector: {matchLabels: {}}}], ports: [{port: 1, endPort: 65535}]}]
- set:
    resources:
    - apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: a}
      spec:
        podSelector: {matchExpressions: [{key: app.kubernetes.io/name, operator: NotIn, values: [none]}]}
        ingress: [{from: [{namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: Exists}]}}]}]
- set: {services.coredns.k8s_config.patches.NetworkPolicy.spec: {podSelector: {matchLabels: null}, egress: [{}]}}

redundant-orchestrator:
- set: {services.orchestrator.k8s_config.replicas: 1}
- set: {services.orchestrator.k8s_config.autoscale: {min: 1, max: 3}}
- given: {services: {orchestrator: {k8s_config: {autoscale: {min: 2, max: 3}}}}}
  set: {services.orchestrator.k8s_config.patches.HorizontalPodAutoscaler.spec.minReplicas: 1}
- set:
    resources:
    - &scaler
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: a}
      spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orchestrator}}
- set: {resources: [{apiVersion: v1, kind: List, items: [*scaler]}]}
- given: {services: {orchestrator: {k8s_config: {autoscale: {min: 2, max: 3}}}}}
  set: {resources: [*scaler]}
- {set: {services.orchestrator.kind: job}, at: services.orchestrator}

restricted-pods:
- set: {security.pod_security: baseline}
- severity: warning
  set:
    resources:
    - {apiVersion: v1, kind: Namespace, metadata: {name: provisioning, labels: {pod-security.kubernetes.io/enforce: null}}}
- severity: warning
  set:
    resources:
    - {apiVersion: v1, kind: Pod, metadata: {name: a, namespace: kube-system}, spec: {hostPID: true, containers: [{name: a, image: "a:1"}]}}
- severity: warning
  set: {services.gitea.k8s_config: {namespace: kube-git, patch: {spec: {template: {spec: {hostPID: true}}}}}}

pod-security:
- {modes: [multi_user, enterprise], set: {services.gitea.security.user: 0}}
- {modes: [multi_user, enterprise], set: {services.gitea.k8s_config.patch.spec.template.spec.hostPID: true}}
- modes: [enterprise]
  set: {services.gitea.k8s_config.patch.spec.template.spec.securityContext.seccompProfile: {type: Unconfined}}
- modes: [enterprise]
  given:
    resources:
    - {apiVersion: v1, kind: Namespace, metadata: {name: provisioning, labels: {pod-security.kubernetes.io/enforce: null}}}
  set: {services.gitea.k8s_config.patch.spec.template.spec.hostPID: true}

resource-security:
- modes: [multi_user, enterprise]
  severity: warning
  set:
    resources:
    - apiVersion: v1
      kind: List
      items: [&pod {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostPID: true, containers: [{name: a, image: a}]}}]

pinned-image:
- set: {services.gitea.k8s_config.image: gitea}
- set: {services.gitea.sidecars.a.image: a}
- set: {services.gitea.k8s_config.patch.spec.template.spec.containers: [{name: a, image: "a:latest"}]}
- set: {resources: [*pod]}
- set: {resources: [{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: List, items: [*pod]}]}]}
- set: {resources: [{apiVersion: v1, kind: PodList, items: [{metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}]}]}
- set: {services.gitea.k8s_config.patch.spec.template.spec.volumes: [{name: a, image: {reference: a}}]}

literal-secret:
- set: {services.gitea.env.DB_PASSWORD: hunter2hunter2}
- set: {services.gitea.config.database.PASSWD: hunter2hunter2}
- set: {services.gitea.k8s_config.patches.ConfigMap.data.DB_PASSWORD: hunter2hunter2}
- set:
    services.gitea.k8s_config.patch.spec.template.spec.containers:
    - {name: gitea, env: [{name: DB_PASSWORD, value: hunter2hunter2}]}
- set:
    resources:
    - {apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: hunter2hunter2}}]}
- set: {resources: [{apiVersion: v1, kind: SecretList, items: [{metadata: {name: a}, stringData: {a: hunter2hunter2}}]}]}

open-registry:
- {modes: [multi_user, enterprise], set: {services.oci_registry.k8s_config.ingress: {host: r.acme.dev, tls_secret: tls}}}
- {modes: [enterprise], set: {services.oci_registry.k8s_config.ingress: {host: r.acme.dev, gateway: infra/public}}}
- {modes: [enterprise], set: {services.oci_registry.k8s_config.service_type: NodePort}}
- {modes: [enterprise], set: {services.oci_registry.k8s_config.patches.Service.spec.type: LoadBalancer}}
- modes: [multi_user]
  set:
    resources:
    - apiVersion: v1
      kind: Service
      metadata: {name: a}
      spec: {externalIPs: [203.0.113.1], selector: {app.kubernetes.io/name: oci-registry}, ports: [{port: 5000}]}
- modes: [multi_user]
  set:
    resources:
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: a}
      spec: {tls: [{secretName: tls}], defaultBackend: {service: {name: oci-registry, port: {number: 5000}}}}
- modes: [multi_user]
  given:
    services:
      oci_registry:
        config: {auth: {htpasswd: {realm: acme, path: /auth/users}}}
        k8s_config: {ingress: {host: r.acme.dev, tls_secret: tls}}
  set: {services.oci_registry.config.auth: null}
  at: services.oci_registry
- modes: [cicd]
  set: {services.oci_registry: {deployment: local, local_config: {data_dir: /data, port: 5000, bind_address: 0.0.0.0}}}

transit-tls:
- modes: [multi_user, enterprise]
  settings: {extensions: {oci_registry: {endpoint: r.acme.dev}}}
- {modes: [cicd], settings: {extensions: {oci_registry: {tls_enabled: false}}}}
- {modes: [enterprise], settings: {peers: {gitea: {url: "http://git.acme.dev"}}}, ways: [config, patches]}
- {modes: [enterprise], set: {services.gitea.k8s_config.ingress: {host: git.acme.dev}}}
- modes: [enterprise]
  given: {services: {gitea: {k8s_config: {ingress: {host: git.acme.dev, tls_secret: tls}}}}}
  set: {services.gitea.k8s_config.patches.Ingress: {spec: {tls: null}}}
- modes: [enterprise]
  set:
    resources:
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: a}
      spec: {defaultBackend: {service: {name: gitea, port: {number: 3000}}}}
- {modes: [enterprise], severity: warning, set: {services.orchestrator.k8s_config.service_type: LoadBalancer}}
- modes: [cicd]
  given: {services: {orchestrator: {local_config: {bind_address: 0.0.0.0, tls_enabled: true}}}}
  set: {services.orchestrator.config.listen.tls: false}
  at: services.orchestrator
- modes: [cicd]
  given: {services: {orchestrator: {local_config: {binary_path: /usr/bin/orchestrator}}}}
  set: {services.orchestrator.config.listen.address: "::"}

loopback-without-auth:
- {modes: [solo], set: {services.orchestrator.local_config.bind_address: 0.0.0.0}}
- {modes: [solo], severity: warning, set: {services.orchestrator.config.listen.address: 0.0.0.0}}
- {modes: [solo], set: {services.orchestrator.local_config.patch.ports: ["9091:9090"]}}
- {modes: [solo], set: {services.orchestrator.local_config.patch.ports: [{target: 9090, published: "9091"}]}}
- {modes: [solo], set: {services.orchestrator.local_config.patch.network_mode: host}}
- &native
  modes: [solo]
  given:
    services:
      orchestrator: {local_config: {binary_path: /usr/bin/orchestrator}}
      oci_registry: {local_config: {binary_path: /usr/bin/registry}}
      gitea: {deployment: local, local_config: {binary_path: /usr/bin/gitea, data_dir: /var/lib/gitea, port: 3000}}
      coredns: {deployment: local, local_config: {binary_path: /usr/bin/coredns, data_dir: /var/lib/dns, port: 1053}}
  set: {services.orchestrator.config.listen.address: 0.0.0.0}
- {<<: *native, set: {services.orchestrator.config.listen: "0.0.0.0:9090"}}
- {<<: *native, set: {services.oci_registry.config.http.addr: ":5000"}}
- {<<: *native, set: {services.oci_registry.env.REGISTRY_HTTP_ADDR: "0.0.0.0:5000"}}
- {<<: *native, set: {services.gitea.config.server.HTTP_ADDR: 0.0.0.0}}
- {<<: *native, set: {services.gitea.config.server.HTTP_ADDR: null}}
- {<<: *native, set: {services.coredns.config.bind: 127.0.0.1 eth0}}
- {<<: *native, set: {services.coredns.config.bind: false}}
- modes: [solo]
  given:
    authentication: {auth_type: kms}
    services: {orchestrator: {local_config: {bind_address: 0.0.0.0}}}
  set: {services.orchestrator.config.authentication.auth_type: none}
  at: services.orchestrator
- modes: [solo]
  severity: warning
  set: {services.gitea: {deployment: k8s, k8s_config: {image: "gitea:1", service_type: NodePort}}}

shared-namespace:
- {modes: [multi_user], severity: warning, set: {services.gitea.k8s_config.namespace: kube-git}}
