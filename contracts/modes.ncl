# The fields of an execution mode. Each contract here judges one value; rules.ncl judges the whole.
let { Choice, Keys, .. } = import "lib.ncl" in
let { KeyDefaults, SelectedBy, .. } = import "layering.ncl" in
let service_contracts = import "services.ncl" in
let values = import "values.ncl" in

let NamedAfterKeys =
  let is_name = std.string.is_match "^[a-z](?:[a-z0-9_-]{0,61}[a-z0-9])?$" in
  KeyDefaults {
    block = "k8s_config",
    fields = ["deployment_name", "service_name"],
    # A bad key is reported as a key. A stand-in keeps it from being two bad names as well.
    from_key = fun key =>
      if is_name key then std.string.replace "_" "-" key else "service-%{std.hash 'Md5 key}",
  }
in

{
  ModeName
    | doc "The execution modes."
    = [| 'solo, 'multi_user, 'cicd, 'enterprise |],

  ExecutionMode
    | doc "Everything that describes one environment of the platform."
    = {
      mode_name
        | doc "The execution mode."
        | ModeName,
      description
        | doc "What this environment is for."
        | String,
      platform
        | doc "With false, the five built-in services are disabled, and only your own run."
        | Bool
        | optional,
      authentication
        | doc "How users and services prove who they are."
        | AuthenticationStrategy,
      services
        | doc "The platform's services and your own, and where each one runs."
        | NamedAfterKeys
        | ServiceDeployments,
      extensions
        | doc "Where the platform's extensions come from."
        | ExtensionConfig,
      workspaces
        | doc "How users' workspaces are locked, versioned and kept apart."
        | WorkspacePolicy,
      security
        | doc "Encryption, auditing and isolation."
        | SecurityConfig,
      resource_limits
        | doc "Quotas for each user and for the whole platform."
        | ResourceLimits
        | optional,
    },

  AuthenticationStrategy
    | doc "The kind of authentication, and the settings of that kind."
    = {
      auth_type
        | doc "The kind of authentication."
        | [| 'none, 'token, 'mtls, 'oauth, 'kms |],
      token_config
        | doc "Applies when `auth_type` is token."
        | SelectedBy "auth_type" ['token]
        | TokenConfig
        | optional,
      mtls_config
        | doc "Applies when `auth_type` is mtls."
        | SelectedBy "auth_type" ['mtls]
        | MTLSConfig
        | optional,
      oauth_config
        | doc "Applies when `auth_type` is oauth."
        | SelectedBy "auth_type" ['oauth]
        | OAuthConfig
        | optional,
      ssh_key_storage
        | doc "Where SSH keys are kept."
        | [| 'local, 'kms, 'vault |]
        | default = 'local,
    },

  TokenConfig
    | doc "Authentication by bearer token."
    = {
      token_path
        | doc "The file that holds the token."
        | values.FilePath,
      token_format
        | doc "The kind of token."
        | [| 'jwt, 'opaque |]
        | default = 'jwt,
      expiry_seconds
        | doc "How long a token lasts."
        | values.WholeSeconds
        | default = 86400,
      refresh_enabled
        | doc "Whether a token can be renewed."
        | Bool
        | default = true,
    },

  MTLSConfig
    | doc "Authentication by client certificate."
    = {
      client_cert_path
        | doc "The file that holds the client certificate."
        | values.FilePath,
      client_key_path
        | doc "The file that holds the certificate's private key."
        | values.FilePath,
      ca_cert_path
        | doc "The file that holds the certificate authority's certificate."
        | values.FilePath,
      verify_server
        | doc "Whether the server's certificate is checked."
        | Bool
        | default = true,
    },

  OAuthConfig
    | doc "Authentication through an OAuth provider."
    = {
      provider_url
        | doc "The provider's URL."
        | values.Url,
      client_id
        | doc "The platform's client identifier at the provider."
        | values.Name,
      client_secret_path
        | doc "The file that holds the client secret."
        | values.FilePath,
      scopes
        | doc "The scopes to ask for."
        | Array values.Name
        | default = ["read", "write"],
      redirect_uri
        | doc "Where the provider sends users after they sign in."
        | values.Url
        | optional,
    },

  ServiceDeployments
    | doc "The services of the platform."
    = {
      orchestrator
        | doc "The service that runs provisioning tasks."
        | ServiceConfig,
      control_center
        | doc "The web interface."
        | ServiceConfig
        | optional,
      coredns
        | doc "The platform's DNS server, CoreDNS."
        | ServiceConfig
        | optional,
      gitea
        | doc "The git server, Gitea."
        | ServiceConfig
        | optional,
      oci_registry
        | doc "The registry of images and extensions, Distribution."
        | ServiceConfig
        | optional,
      custom_services
        | doc "Your own services, by name."
        | NamedAfterKeys
        | Keys values.ServiceKey
        | { _ | ServiceConfig }
        | optional,
    },

  ServiceConfig = service_contracts.ServiceConfig,
  LocalServiceConfig = service_contracts.LocalServiceConfig,
  RemoteServiceConfig = service_contracts.RemoteServiceConfig,
  K8sServiceConfig = service_contracts.K8sServiceConfig,
  K8sResources = service_contracts.K8sResources,
  K8sStorage = service_contracts.K8sStorage,
  K8sIngress = service_contracts.K8sIngress,
  HealthCheck = service_contracts.HealthCheck,

  ExtensionConfig
    | doc "The source of extensions, and the settings of that source."
    = {
      source
        | doc "Where extensions come from. With mixed, from every source that is set below."
        | [| 'local, 'gitea, 'oci, 'mixed |],
      local_path
        | doc "The folder of extensions. Applies when `source` is local or mixed."
        | SelectedBy "source" ['local, 'mixed]
        | values.Path
        | optional,
      gitea_config
        | doc "Applies when `source` is gitea or mixed."
        | SelectedBy "source" ['gitea, 'mixed]
        | GiteaConfig
        | optional,
      oci_registry
        | doc "Applies when `source` is oci or mixed."
        | SelectedBy "source" ['oci, 'mixed]
        | OCIExtensionConfig
        | optional,
      allow_mixed
        | doc "Whether `source` may be mixed."
        | Bool
        | default = false,
    },

  GiteaConfig
    | doc "Extensions from a Gitea server."
    = {
      url
        | doc "The server's URL."
        | values.Url,
      organization
        | doc "The organization that owns the extensions."
        | values.Name
        | default = "provisioning",
      username
        | doc "The user to sign in as."
        | values.Name
        | optional,
      token_path
        | doc "The file that holds that user's token."
        | values.FilePath
        | optional,
      verify_ssl
        | doc "Whether the server's certificate is checked."
        | Bool
        | default = true,
    },

  OCIExtensionConfig
    | doc "Extensions from an OCI registry."
    = {
      enabled
        | doc "Whether the registry is used."
        | Bool
        | default = true,
      endpoint
        | doc "The registry's URL or host."
        | values.Endpoint,
      namespace
        | doc "The part of the registry that holds the extensions."
        | values.Name
        | default = "provisioning-extensions",
      auth_token_path
        | doc "The file that holds the registry's token."
        | values.FilePath
        | optional,
      tls_enabled
        | doc "Whether to connect with TLS."
        | Bool
        | default = true,
      verify_ssl
        | doc "Whether the registry's certificate is checked."
        | Bool
        | default = true,
      cache_dir
        | doc "The folder for downloaded extensions."
        | values.Path
        | default = "~/.provisioning/oci-cache",
    },

  WorkspacePolicy
    | doc "The terms on which users work in the platform's workspaces."
    = {
      locking
        | doc "Whether a workspace is locked while someone changes it."
        | [| 'disabled, 'enabled, 'required |]
        | default = 'disabled,
      lock_provider
        | doc "What keeps the locks."
        | [| 'gitea, 'etcd, 'redis, 'filesystem |]
        | optional,
      git_integration
        | doc "Whether workspaces are kept in git."
        | [| 'disabled, 'optional, 'required |]
        | default = 'optional,
      isolation
        | doc "How far users' workspaces are kept apart."
        | [| 'none, 'user, 'strict |]
        | default = 'user,
      max_workspaces_per_user
        | doc "The most workspaces that one user may have."
        | values.PositiveCount
        | optional,
    },

  SecurityConfig
    | doc "The platform's security settings."
    = {
      encryption_at_rest
        | doc "Whether stored data is encrypted."
        | Bool
        | default = false,
      encryption_in_transit
        | doc "Whether traffic that leaves the machine or the cluster must use TLS."
        | Bool
        | default = false,
      secret_provider
        | doc "What the platform keeps its secrets in."
        | SecretProvider
        | default = {},
      dns_modification
        | doc "Which DNS the platform may change."
        | [| 'none, 'coredns, 'system |]
        | default = 'none,
      audit_logging
        | doc "Whether actions are written to an audit log."
        | Bool
        | default = false,
      audit_log_path
        | doc "The audit log's file."
        | values.FilePath
        | optional,
      network_isolation
        | doc "Whether pods are limited to the traffic that the platform needs."
        | Bool
        | default = false,
      connections
        | doc "Under isolation, whom a pod may call: any service (open, the default) or its own."
        | [| 'open, 'declared |]
        | optional,
      dns_resolvers
        | doc "Under isolation, name servers that are no pods of kube-system, such as a node's own."
        | Array values.Cidr
        | optional,
      pod_security
        | doc "The Pod Security Standard of the services' namespaces. The default is restricted."
        | [| 'restricted, 'baseline, 'privileged |]
        | optional,
    },

  SecretProvider
    | doc "A store of secrets."
    = {
      provider
        | doc "The kind of store."
        | Choice ["sops", "age", "vault", "kms"]
        | default = "sops",
    },

  ResourceLimits
    | doc "Quotas. A gigabyte here is 1024 × 1024 × 1024 bytes."
    = {
      max_servers_per_user
        | doc "The most servers that one user may provision."
        | values.PositiveCount
        | default = 10,
      max_cpu_cores_per_user
        | doc "The most CPU cores for one user."
        | values.Amount
        | default = 32,
      max_memory_gb_per_user
        | doc "The most memory for one user, in gigabytes."
        | values.Amount
        | default = 128,
      max_storage_gb_per_user
        | doc "The most storage for one user, in gigabytes."
        | values.Amount
        | default = 500,
      max_total_servers
        | doc "The most servers that all users together may provision."
        | values.PositiveCount
        | optional,
      max_total_cpu_cores
        | doc "The most CPU cores in all. It becomes a ResourceQuota."
        | values.Amount
        | optional,
      max_total_memory_gb
        | doc "The most memory in all, in gigabytes. It becomes a ResourceQuota."
        | values.Amount
        | optional,
    },
}
