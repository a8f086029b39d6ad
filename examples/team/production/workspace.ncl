{
  name = "acme production",
  mode = 'enterprise,
  extends = ["../base.yaml"],

  services = {
    control_center.k8s_config.ingress = {
      host = "control.acme.dev",
      class = "nginx",
      tls_secret = "control-tls",
    },

    custom_services = {
      billing = {
        k8s_config = {
          replicas = 4,
          resources = { cpu_limit = "1", memory_request = "512Mi", memory_limit = "1Gi" },
          patch.spec.template.spec.nodeSelector."acme.dev/pool" = "payments",
        },
        # The pods share the database's 200 connections. This follows a later change of
        # `replicas`, such as one made with `--set`.
        config.pool_size = std.number.floor (200 / k8s_config.replicas),
        egress.payments = { host = "api.pay.example", port = 443 },
      },
      database = {
        deployment = 'remote,
        remote_config.endpoint = "postgres://production.db.acme.dev",
      },
    },
  },
}
