# What each service's image needs in order to start. The exporters know nothing else about them.
#
# In `args`, `env` and `settings`, these stand for the service's own values: {address},
# {port} and {address_and_port} (where it listens), {url} (where its users find it), {data_dir} and
# {config_file}. `container` and `host` add to a profile for one way of running the service, and
# `with_tls` for `tls_enabled`. `with_port` has the settings for a port that the workspace states,
# with the numbers {inside} and {outside}. `port_setting` and `tls_setting` say where a user's
# `config` or `env` can change how it listens, which probes and peers then follow.
# With `keeps_data` it writes in its data folder, and `writable` has its other folders by volume.
let { K8sResources, K8sServiceConfig, K8sStorage, .. } = import "../../contracts/modes.ncl" in

{
  # The contracts' defaults, for a service that leaves out the block that has them.
  defaults = {
    resources = {} | K8sResources,
    namespace = K8sServiceConfig.namespace,
    volume_size = K8sStorage.size,
  },

  # In a container, `~` and relative paths start here.
  home = "/var/lib/provisioning",
  config_file = "/etc/provisioning/config.yaml",

  # The files that the platform's own services get from Secrets, by the field that has the path.
  secret_files =
    let auth = fun block field name =>
      { path = ["authentication", block, field], secret = "provisioning-auth", key = name }
    in
    let extensions = fun block field name =>
      { path = ["extensions", block, field], secret = "provisioning-extensions", key = name }
    in
    [
      auth "token_config" "token_path" "token",
      auth "mtls_config" "client_cert_path" "tls.crt",
      auth "mtls_config" "client_key_path" "tls.key",
      auth "mtls_config" "ca_cert_path" "ca.crt",
      auth "oauth_config" "client_secret_path" "client-secret",
      extensions "gitea_config" "token_path" "gitea-token",
      extensions "oci_registry" "auth_token_path" "registry-token",
    ],

  profiles =
    let home_folder = home, own_file = config_file in
    let own = {
      port | default = 8080,
      user = 1000,
      data_dir = home_folder,
      writable.tmp = "/tmp",
      config_file = own_file,
      config_format = 'provisioning,
      env.PROVISIONING_CONFIG = "{config_file}",
      # For Compose, with {url} the health URL. The image is unknown, so it may have either program.
      health_command = "wget -q -O /dev/null {url} || curl -fsS -o /dev/null {url}",
    }
    in
    let platform =
      own
      & {
        is_platform = true,
        read_only = true,
        keeps_data = true,
        writable.home = home_folder,
        container.env.HOME = home_folder,
      }
    in
    {
      custom = own,
      # A service with its own `image`, which gets only what it states.
      stated = {
        user = own.user,
        data_dir = home_folder,
        config_file = own_file,
        config_format = 'plain,
        env = own.env,
        health_command = own.health_command,
      },
      orchestrator =
        platform
        & { port = 9090, knows_custom_services = true }
        & { calls = ["coredns", "gitea", "oci_registry"] },
      control_center =
        platform & { port = 9080, calls = ["orchestrator", "gitea", "oci_registry"] },

      coredns = {
        port = 53,
        # Some runtimes refuse port 53 to a user other than root.
        container_port = 1053,
        scheme = "dns",
        protocols = ["udp", "tcp"],
        user = 65532,
        # The binary carries this capability, and cannot be run without it on any port.
        capabilities = ["NET_BIND_SERVICE"],
        read_only = true,
        data_dir = "/var/lib/coredns",
        writable.tmp = "/tmp",
        config_file = "/etc/coredns/Corefile",
        config_format = 'corefile,
        args = ["-conf", "{config_file}"],
        settings = {
          # Not a plugin, but the port of the server block.
          port = "{port}",
          errors = true,
          health = ":8080",
          ready = ":8181",
          forward = ". /etc/resolv.conf",
          cache = 30,
        },
        host.settings = { bind = "{address}", health = "localhost:8080", ready = "localhost:8181" },
        # Each of these plugins has a server of its own, which answers one path only.
        endpoints = {
          health = { path = "/health", port = 8080 },
          ready = { path = "/ready", port = 8181 },
          prometheus = { path = "/metrics", port = 9153, host = "localhost" },
        },
        ready_path = "/ready",
        # Behind network isolation, its upstream servers stay within reach.
        egress_ports = [53],
      },

      gitea = {
        port = 3000,
        container_port = 3000,
        more_ports.ssh = 2222,
        user = 1000,
        read_only = true,
        data_dir = "/var/lib/gitea",
        keeps_data = true,
        writable.tmp = "/tmp",
        # Gitea writes its generated tokens to app.ini, so in a container that file stays in the
        # data volume, and the image copies these settings into it from the environment.
        config_file = "app.ini",
        config_format = 'gitea,
        settings = {
          # Without the lock, anyone could finish the installation and become the administrator.
          security.INSTALL_LOCK = true,
          service.DISABLE_REGISTRATION = true,
          server = { HTTP_ADDR = "{address}", HTTP_PORT = "{port}", ROOT_URL = "{url}/" },
          database.DB_TYPE = "sqlite3",
        },
        env.GITEA_WORK_DIR = "{data_dir}",
        container = {
          env = {
            GITEA_APP_INI = "{data_dir}/custom/conf/app.ini",
            GITEA_CUSTOM = "{data_dir}/custom",
            HOME = "{data_dir}/git",
          },
          # The image runs its arguments as the whole command.
          before_flags = ["gitea", "web"],
        },
        host = {
          args = ["web", "--config", "{config_file}"],
          writes_config = true,
          # A unit cannot write ~/.ssh, so Gitea serves SSH itself, as it does in the image.
          settings.server = {
            SSH_CREATE_AUTHORIZED_KEYS_FILE = false,
            START_SSH_SERVER = true,
            SSH_LISTEN_HOST = "{address}",
            SSH_PORT = more_ports.ssh,
          },
        },
        with_tls.server.PROTOCOL = "https",
        with_port.ssh.server = { SSH_LISTEN_PORT = "{inside}", SSH_PORT = "{outside}" },
        port_setting = { path = ["server", "HTTP_PORT"], variable = "GITEA__server__HTTP_PORT" },
        tls_setting = {
          path = ["server", "PROTOCOL"],
          variable = "GITEA__server__PROTOCOL",
          pattern = "^https$",
        },
        optional_secret = {
          path = ["security", "SECRET_KEY"],
          variable = "GITEA__security__SECRET_KEY",
          reason = "it uses a publicly known key, and a later change loses what it has encrypted",
        },
        health_command = "curl -fsS -o /dev/null {url}",
      },

      oci_registry = {
        port = 5000,
        container_port = 5000,
        # The image names no user, and any will do.
        user = 1000,
        read_only = true,
        data_dir = "/var/lib/registry",
        keeps_data = true,
        writable.tmp = "/tmp",
        config_file = "/etc/distribution/config.yml",
        config_format = 'distribution,
        args = ["serve", "{config_file}"],
        settings = {
          version = "0.1",
          log.level = "info",
          storage.filesystem.rootdirectory = "{data_dir}",
          http.addr = "{address_and_port}",
        },
        port_setting = { path = ["http", "addr"], variable = "REGISTRY_HTTP_ADDR" },
        tls_setting = {
          path = ["http", "tls", "certificate"],
          variable = "REGISTRY_HTTP_TLS_CERTIFICATE",
        },
        env.OTEL_TRACES_EXPORTER = "none",
        health_command = "wget -q -O /dev/null {url}",
      },
    },

  # The registry takes any other key of `storage` for a driver, and wants exactly one.
  storage_options = ["cache", "delete", "maintenance", "redirect", "tag"],

  coredns_plugins =
    std.string.split " " (
      "acl any auto autopath azure bind bufsize cache cancel chaos clouddns debug dns64 dnssec "
      ++ "dnstap erratic errors etcd file forward geoip grpc header health hosts k8s_external "
      ++ "kubernetes loadbalance local log loop metadata minimal multisocket nsid pprof "
      ++ "prometheus ready reload rewrite root route53 secondary sign template timeouts tls "
      ++ "trace transfer tsig view whoami"
    ),
}
