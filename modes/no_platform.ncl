# What `platform: false` lays over a workspace.
let off = { deployment = 'disabled, auto_start = false } in
{
  settings = {
    services = {
      orchestrator = off,
      control_center = off,
      coredns = off,
      gitea = off,
      oci_registry = off,
    },
  },

  # Only the built-in services read these. They need no values, and no rule speaks of them.
  unread = [
    ["authentication"],
    ["extensions"],
    ["workspaces"],
    ["security", "audit_log_path"],
    ["security", "audit_logging"],
    ["security", "dns_modification"],
    ["security", "encryption_at_rest"],
    ["security", "secret_provider"],
    ["resource_limits", "max_cpu_cores_per_user"],
    ["resource_limits", "max_memory_gb_per_user"],
    ["resource_limits", "max_servers_per_user"],
    ["resource_limits", "max_storage_gb_per_user"],
  ],
}
