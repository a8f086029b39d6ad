# Each case lays `old` and `new` over a mode, and lists the paths that diff must mark.
# Unless it says `both_ways`, the opposite change must mark nothing.
- new: {authentication: {auth_type: token, token_config: {token_path: /token}}}
  marked: [authentication.auth_type]
- new: {authentication: {auth_type: kms}}
  marked: []
- new: {authentication: {ssh_key_storage: local, mtls_config: {verify_server: false}}}
  marked: [authentication.mtls_config.verify_server, authentication.ssh_key_storage]
- mode: cicd
  new: {authentication: {token_config: {expiry_seconds: 7200, refresh_enabled: true}}}
  marked: [authentication.token_config.expiry_seconds, authentication.token_config.refresh_enabled]
- new:
    workspaces: {isolation: user}
    security:
      encryption_at_rest: false
      encryption_in_transit: null
      audit_logging: false
      network_isolation: false
  marked:
    - workspaces.isolation
    - security.encryption_at_rest
    - security.encryption_in_transit
    - security.audit_logging
    - security.network_isolation
- mode: cicd
  new:
    services: {gitea: {remote_config: {tls_enabled: false, verify_ssl: false, timeout: 5}}}
    extensions: {oci_registry: {verify_ssl: false}}
  marked:
    - services.gitea.remote_config.tls_enabled
    - services.gitea.remote_config.verify_ssl
    - extensions.oci_registry.verify_ssl
- old: {extensions: {oci_registry: {tls_enabled: true}}}
  marked: [extensions.oci_registry.tls_enabled]
- new: {extensions: {oci_registry: {endpoint: registry.acme.dev}}}
  marked: [extensions.oci_registry.endpoint]
- old: {extensions: {source: gitea, gitea_config: {url: "https://git.acme.dev"}}}
  new: {extensions: {source: gitea, gitea_config: {url: "http://git.acme.dev"}}}
  marked: [extensions.gitea_config.url]
- new: {services: {gitea: {deployment: remote, remote_config: {endpoint: a.dev, verify_ssl: false}}}}
  marked: [services.gitea.remote_config.verify_ssl]
- mode: cicd
  old: {services: {orchestrator: {local_config: {tls_enabled: true}}}}
  new: {services: {orchestrator: {local_config: {bind_address: 0.0.0.0}}}}
  marked:
    - services.orchestrator.local_config.bind_address
    - services.orchestrator.local_config.tls_enabled
- old: {services: {gitea: {k8s_config: {ingress: {host: git.acme.dev, tls_secret: tls}}}}}
  new: {services: {gitea: {k8s_config: {ingress: {host: git.acme.dev}}}}}
  marked: [services.gitea.k8s_config.ingress.tls_secret]
- new: {services: {gitea: {k8s_config: {ingress: {host: git.acme.dev}}}}}
  marked: [services.gitea.k8s_config.ingress.host]
- old: {services: {gitea: {env: {TOKEN: "${secret:TOKEN}"}}}}
  new: {services: {gitea: {env: {TOKEN: literal}}}}
  marked: [services.gitea.env.TOKEN]
- new: {services: {gitea: {k8s_config: {patch: {spec: {template: {spec: {hostPID: true}}}}}}}}
  marked: [services.gitea.k8s_config.patch.spec.template.spec.hostPID]
- new:
    resources:
      - apiVersion: v1
        kind: Pod
        metadata: {name: shell}
        spec: {containers: [{name: sh, image: "sh:1", securityContext: {privileged: true}}]}
  marked: ["resources[0].spec.containers[0].securityContext.privileged"]
- new: {waive: [{rule: pinned-image, reason: why}]}
  marked: ["waive[0]"]
- old: {waive: [{rule: pinned-image, reason: why}]}
  new: {waive: [{rule: placeholder, reason: why}, {rule: pinned-image, reason: reworded}]}
  marked: ["waive[0]"]
- old: {waive: [{rule: pinned-image, reason: why, path: services.gitea}]}
  new: {waive: [{rule: pinned-image, reason: why, path: services}]}
  marked: ["waive[0]"]
- old: {waive: [{rule: pinned-image, reason: why, path: services.git}]}
  new: {waive: [{rule: pinned-image, reason: why, path: services.gitea}]}
  marked: ["waive[0]"]
  both_ways: true
- old: {waive: [{rule: pinned-image, reason: why, until: "2001-01-01"}]}
  new: {waive: [{rule: pinned-image, reason: why, until: "2001-01-02"}]}
  marked: ["waive[0]"]
- old: {waive: [{rule: pinned-image, reason: why, until: "2001-01-01", path: "resources[0]"}]}
  new: {waive: [{rule: pinned-image, reason: why}]}
  marked: ["waive[0]"]
- old: {waive: [{rule: placeholder, reason: a}, {rule: pinned-image, reason: b}]}
  new: {waive: [{rule: pinned-image, reason: b}, {rule: placeholder, reason: a}]}
  marked: []
- old: {policies: [strict.ncl]}
  marked: [policies.ours]
- old: {policies: [strict.ncl]}
  new: {policies: [lenient.ncl]}
  marked: [policies.ours]
- new: {name: other, services: {orchestrator: {k8s_config: {replicas: 2}}}}
  marked: []
- mode: multi_user
  new:
    services:
      orchestrator:
        config:
          authentication: {token_config: {expiry_seconds: 999999}}
          security: {audit_logging: false}
          pool: 3
  marked:
    - services.orchestrator.config.authentication.token_config.expiry_seconds
    - services.orchestrator.config.security.audit_logging
- mode: multi_user
  old: {services: {control_center: {config: {authentication: {auth_type: kms}}}}}
  marked: [services.control_center.config.authentication.auth_type]
- new: {services: {gitea: {config: {service: {DISABLE_REGISTRATION: false}}}}}
  marked: [services.gitea.config.service.DISABLE_REGISTRATION]
- new: {services: {orchestrator: {k8s_config: {replicas: 1}}}}
  marked: [services.orchestrator.k8s_config.replicas]
- mode: multi_user
  new: {services: {orchestrator: {k8s_config: {replicas: 1}}}}
  marked: []
- mode: multi_user
  new: {services: {coredns: {k8s_config: {patches: {Service: {spec: {type: NodePort}}}}}}}
  marked: [services.coredns.k8s_config.patches.Service.spec.type]
- new:
    services:
      gitea: {k8s_config: {patch: {spec: {template: {spec: {containers: [{name: gitea, securityContext: {readOnlyRootFilesystem: null}}]}}}}}}
  marked: ["services.gitea.k8s_config.patch.spec.template.spec.containers[0].securityContext.readOnlyRootFilesystem"]
- mode: multi_user
  new:
    resources:
      - {apiVersion: v1, kind: Namespace, metadata: {name: provisioning, labels: {pod-security.kubernetes.io/enforce: baseline}}}
  marked: ['resources[0].metadata.labels."pod-security.kubernetes.io/enforce"']
- mode: multi_user
  old:
    resources:
      - apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: {name: deny}
        spec: {podSelector: {}, policyTypes: [Ingress, Egress]}
  marked: ["resources[0].spec.podSelector", "resources[0].spec.policyTypes"]
- old:
    resources:
      - &ingress
        apiVersion: networking.k8s.io/v1
        kind: Ingress
        metadata: {name: a}
        spec: {tls: [{secretName: tls}], rules: [{host: a.acme.dev}]}
  new: {resources: [{<<: *ingress, spec: {rules: [{host: a.acme.dev}]}}]}
  marked: ["resources[0].spec.tls[0]"]
- new:
    resources:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRoleBinding
        metadata: {name: a}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
  marked: ["resources[0].roleRef.apiGroup", "resources[0].roleRef.kind", "resources[0].roleRef.name"]
- old: {services: {custom_services: {web: {image: 'a:1', security: {user: 5}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', security: {user: 0}}}}}
  marked: [services.custom_services.web.security.user]
- old: {services: {custom_services: {web: {image: 'a:1', security: {read_only: true}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', security: {read_only: false}}}}}
  marked: [services.custom_services.web.security.read_only]
- old: {services: {custom_services: {web: {image: 'a:1', security: {capabilities: []}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', security: {capabilities: [NET_BIND_SERVICE]}}}}}
  marked: [services.custom_services.web.security.capabilities]
- old: {services: {custom_services: {web: {image: 'a:1', volumes: {a: {path: /a}}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', volumes: {a: {path: /a, type: host, source: /etc}}}}}}
  marked: [services.custom_services.web.volumes.a.type, services.custom_services.web.volumes.a.source]
- old: {services: {custom_services: {web: {image: 'a:1', sidecars: {a: {image: 'a:1', security: {user: 5}}}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', sidecars: {a: {image: 'a:1', security: {user: 0}}}}}}}
  marked: [services.custom_services.web.sidecars.a.security.user]
- old: {services: {custom_services: {web: {image: 'a:1', files: {/db_password: {secret: a/b}}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', files: {/db_password: {content: hunter2}}}}}}
  marked: [services.custom_services.web.files./db_password.secret, services.custom_services.web.files./db_password.content]
- old: {services: {custom_services: {web: {image: 'a:1', egress: {a: {cidr: 10.0.0.0/8}}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', egress: {a: {cidr: 0.0.0.0/0}}}}}}
  marked: [services.custom_services.web.egress.a.cidr]
- old: {services: {custom_services: {web: {image: 'a:1', ports: {http: 80}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', ports: {http: 80}, k8s_config: {service_type: LoadBalancer}}}}}
  marked: [services.custom_services.web.k8s_config.service_type]
- old: {security: {connections: declared}}
  new: {security: {connections: open, pod_security: baseline}}
  marked: [security.connections, security.pod_security]
- old: {services: {custom_services: {web: {image: 'a:1', egress: {a: {cidr: 10.0.0.0/8, port: 1}}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', egress: {a: {cidr: 10.0.0.0/8}}}}}}
  marked: [services.custom_services.web.egress.a.port]
- old: {services: {custom_services: {web: {image: 'a:1', ports: {a: 1}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', ports: {a: 1}, k8s_config: {ingress: {host: a.dev, tls_secret: a}}}}}}
  marked: [services.custom_services.web.k8s_config.ingress.host]
- old: {services: {custom_services: {web: {image: 'a:1', deployment: local, security: {user: 5}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', deployment: local, security: {}}}}}
  marked: [services.custom_services.web.security.user]
- old: {services: {custom_services: {web: {image: 'a:1', deployment: local, local_config: {patch: {volumes: ['a:/a']}}}}}}
  new: {services: {custom_services: {web: {image: 'a:1', deployment: local, local_config: {patch: {volumes: ['/:/a']}}}}}}
  marked: [services.custom_services.web.local_config.patch.volumes]
