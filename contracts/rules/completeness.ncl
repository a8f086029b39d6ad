# A choice needs the settings and the services that go with it.
let { get, .. } = import "../lib.ncl" in
let has = std.record.has_field in

# `record` has chosen something by `field`, and must therefore have `block`.
let needs = fun path record field block contents =>
  if has block record then
    []
  else
    [
      {
        paths = [path @ [field], path @ [block]],
        message = "`%{field}` is %{record."%{field}"}, but there is no `%{block}`",
        help = "add `%{block}`%{contents}",
      }
    ]
in

let needs_service = fun config key path what =>
  if has key config.services && config.services."%{key}".deployment != 'disabled then
    []
  else
    [
      {
        paths = [path, ["services", key, "deployment"]],
        message = "%{what} the %{key} service, which is disabled",
        help = "deploy %{key}, or change `%{std.string.join "." path}`",
      }
    ]
in

{
  deployment-config = {
    doc = "A service has the block that its `deployment` selects",
    check_service = fun path service =>
      service.deployment
      |> match {
        'k8s => needs path service "deployment" "k8s_config" " with an `image`",
        'local =>
          needs path service "deployment" "local_config" " with a `data_dir` and a `port`",
        'remote => needs path service "deployment" "remote_config" " with an `endpoint`",
        _ => [],
      },
  },

  auth-config = {
    doc = "Authentication has the block that its `auth_type` selects",
    check = fun { authentication, .. } =>
      let needs = needs ["authentication"] authentication "auth_type" in
      authentication.auth_type
      |> match {
        'token => needs "token_config" " with a `token_path`",
        'mtls =>
          needs "mtls_config" " with `client_cert_path`, `client_key_path` and `ca_cert_path`",
        'oauth => needs "oauth_config" " with `provider_url`, `client_id` and `client_secret_path`",
        _ => [],
      },
  },

  extension-config = {
    doc = "Extensions have the settings that their `source` selects",
    check = fun { extensions, .. } =>
      let needs = needs ["extensions"] extensions "source" in
      extensions.source
      |> match {
        'local => needs "local_path" ", the folder of extensions",
        'gitea => needs "gitea_config" " with a `url`",
        'oci => needs "oci_registry" " with an `endpoint`",
        _ if has "gitea_config" extensions || has "oci_registry" extensions => [],
        _ => needs "local_path" ", `gitea_config` or `oci_registry`",
      },
  },

  mixed-extensions = {
    doc = "Extensions come from mixed sources only where that is allowed",
    check = fun { extensions, .. } =>
      if extensions.source == 'mixed && !extensions.allow_mixed then
        [
          {
            paths = [["extensions", "source"], ["extensions", "allow_mixed"]],
            message = "`source` is mixed, but `allow_mixed` is off",
            help = "set `allow_mixed` to true, or choose one source",
          }
        ]
      else
        [],
  },

  lock-provider = {
    doc = "Locking has a provider",
    check = fun { workspaces, .. } =>
      if workspaces.locking == 'disabled then
        []
      else
        needs
          ["workspaces"]
          workspaces
          "locking"
          "lock_provider"
          ": gitea, etcd, redis or filesystem",
  },

  needed-service = {
    doc = "Gitea runs if it keeps the locks, and CoreDNS if the platform changes its records",
    check = fun config @ { workspaces, security, .. } =>
      [
        if workspaces.locking != 'disabled
          && std.record.get_or "lock_provider" null workspaces == 'gitea then
          needs_service config "gitea" ["workspaces", "lock_provider"] "locks are kept by"
        else
          [],
        if security.dns_modification == 'coredns then
          needs_service config "coredns" ["security", "dns_modification"] "DNS changes go to"
        else
          [],
      ],
  },

  extension-registry = {
    doc = "The extensions' endpoint follows the registry that the mode pointed it at",
    severity = 'warning,
    check = fun config =>
      let endpoint = ["extensions", "oci_registry", "endpoint"] in
      let k8s = get ["services", "oci_registry", "k8s_config"] {} config in
      let usual = "oci-registry.provisioning.svc:5000" in
      let actual =
        if has "image" k8s then
          "%{k8s.service_name}.%{k8s.namespace}.svc:%{std.record.get_or "port" 5000 k8s}"
        else
          "your registry's address, and `tls_enabled` to true"
      in
      let registry = ["services", "oci_registry"] in
      let moved =
        (if has "image" k8s then ["namespace", "service_name", "port"] else [])
        |> std.array.map (fun field => registry @ ["k8s_config", field])
      in
      if get endpoint "" config == usual && actual != usual then
        [
          {
            paths = [endpoint, registry @ ["deployment"]] @ moved,
            message = "extensions come from %{usual}, where the registry no longer is",
            help = "set `extensions.oci_registry.endpoint` to %{actual}",
            replace = { old = usual, new = actual },
          }
        ]
      else
        [],
  },

  audit-path = {
    doc = "Audit logging has a file to write to",
    check = fun { security, .. } =>
      if security.audit_logging then
        needs
          ["security"]
          security
          "audit_logging"
          "audit_log_path"
          ", such as /var/log/provisioning/audit.log"
      else
        [],
  },
}
