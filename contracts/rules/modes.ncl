# The modes' safeguards. modes/index.ncl says which mode demands which.
let { get, .. } = import "../lib.ncl" in
let { stock, .. } = import "support.ncl" in
let { get_record, .. } = import "objects/support.ncl" in
let { each_address, each_file, each_view, in_every_view, platform_keys, shown, word, .. } =
  import "settings.ncl"
in
let in_objects = import "objects/safeguards.ncl" in
let has = std.record.has_field in

let but = fun config what view =>
  "%{config.mode_name} mode needs %{what}, but %{if view.who == "" then "" else "for %{view.who} "}"
in

# Demands that the word for the value of `section.field` passes a test.
let demand = fun section field accepts what advice config view =>
  let steps = [section, field] in
  let value = get steps null view.values in
  if !(view.sets steps) || accepts (word value) then
    []
  else
    {
      paths = [view.place steps],
      message = "%{but config what view}`%{field}` is %{shown value}",
      help = "set it to %{advice}",
    }
in
let one_of = fun words word => std.array.elem word words in
let none_of = fun words word => !(one_of (["", "false"] @ words) word) in
let switched_on = fun field what => demand "security" field (one_of ["true"]) what "true" in
let both = fun one other config view => [one config view, other config view] in

let keeps_its_log = fun config view =>
  let steps = ["security", "audit_log_path"] in
  let file = word (get steps null view.values) in
  # `audit-path` asks for the workspace's own.
  let is_lost = std.string.is_match "^/+dev/+null$" file || (file == "" && view.who != "") in
  let is_on = word (get ["security", "audit_logging"] null view.values) == "true" in
  if view.sets steps && is_on && is_lost then
    {
      paths = [view.place steps],
      message = "%{but config "an audit log" view}it is written nowhere",
      help = "give it a file, or /dev/stdout",
    }
  else
    []
in

let has_limits = fun config view =>
  let limits = get ["resource_limits"] null view.values in
  if view.sets ["resource_limits"] && !(std.is_record limits) then
    {
      paths = [view.place ["resource_limits"]],
      message = "%{config.mode_name} mode needs `resource_limits`",
      help = "keep the mode's limits, or set your own",
    }
  else
    []
in

let verifies = fun config view =>
  let in_block = fun steps block field =>
    if !(view.sets (steps @ [field])) || word (get [field] true block) == "true" then
      []
    else
      {
        paths = [view.place (steps @ [field])],
        message = "%{but config "certificate checks" view}`%{field}` is %{shown block."%{field}"}",
        help = "set it to true, and have the service trust the certificate's authority",
      }
  in
  let mtls = ["authentication", "mtls_config"] in
  [
    each_address (fun steps block _ => in_block steps block "verify_ssl") view,
    in_block mtls (get_record mtls view.values) "verify_server",
  ]
in

# Whoever finishes Gitea's installation is its administrator.
let with_locked_installer = fun judge =>
  let is_lock = std.string.is_match "^(?i:GITEA__security__)INSTALL_LOCK$" in
  let locked = fun config path value =>
    if one_of ["true", "1", "yes", "on"] (word value) then
      []
    else
      {
        paths = [path],
        message = "%{config.mode_name} mode needs authentication, but Gitea's installer is open",
        help = "keep `INSTALL_LOCK` on, and create the first user with `gitea admin user create`",
        severity = 'warning,
      }
  in
  {
    check = fun config =>
      let gitea = ["services", "gitea"], steps = ["config", "security", "INSTALL_LOCK"] in
      let service = get_record gitea config in
      let is_set = has "INSTALL_LOCK" (get_record (std.array.drop_last steps) service) in
      [
        each_view (judge config) config,
        if is_set && (has "local_config" service || get steps null service == null) then
          locked config (gitea @ steps) (get steps null service)
        else
          [],
      ],
    check_objects = fun context @ { config, given, .. } =>
      let variables = get_record ["gitea", "variables"] given in
      [
        each_file (judge config) context,
        std.array.filter is_lock (std.record.fields variables)
        |> std.array.map (fun name =>
          let { path, value } = variables."%{name}" in
          if value == null then [] else locked config path value
        ),
      ],
  }
in

let with_objects = fun judge in_objects =>
  {
    check = fun config => each_view (judge config) config,
    check_objects = fun context => [each_file (judge context.config) context, in_objects context],
  }
in

let replaced = fun key path =>
  {
    paths = [path],
    message = "this takes the place of the settings that are generated for %{key}",
    help = "the workspace's fields no longer reach it: put what is to differ in its `config`",
  }
in

{
  authentication-required =
    { doc = "There is authentication" }
    & with_locked_installer (
      let advice = "token, mtls, oauth or kms" in
      demand "authentication" "auth_type" (none_of ["none"]) "authentication" advice
    ),

  isolation-required =
    { doc = "Workspaces are isolated" }
    & in_every_view (
      demand "workspaces" "isolation" (none_of ["none"]) "isolation" "user or strict"
    ),

  strong-authentication =
    { doc = "Authentication is mtls, oauth or kms" }
    & with_locked_installer (
      let is_strong = one_of ["mtls", "oauth", "kms"] in
      demand "authentication" "auth_type" is_strong "strong authentication" "mtls, oauth or kms"
    ),

  encryption-required =
    { doc = "Data is encrypted at rest and in transit" }
    & in_every_view (
      both
        (switched_on "encryption_at_rest" "encryption at rest")
        (switched_on "encryption_in_transit" "encryption in transit")
    ),

  audit-required =
    { doc = "Audit logging is on" }
    & in_every_view (both (switched_on "audit_logging" "an audit log") keeps_its_log),

  network-isolation-required =
    { doc = "Every pod is behind network isolation" }
    & with_objects
      (switched_on "network_isolation" "network isolation")
      (import "objects/isolation.ncl").required,

  locking-required =
    { doc = "Locking is required" }
    & in_every_view (demand "workspaces" "locking" (one_of ["required"]) "locks" "required"),

  strict-isolation =
    { doc = "Isolation is strict" }
    & in_every_view (
      demand "workspaces" "isolation" (one_of ["strict"]) "strict isolation" "strict"
    ),

  limits-required =
    { doc = "There are resource limits, and the quotas hold to them" }
    & with_objects has_limits in_objects.quotas,

  verified-certificates = { doc = "Certificates are checked" } & in_every_view verifies,

  redundant-orchestrator = {
    doc = "An orchestrator on k8s has at least 2 replicas",
    check_objects = in_objects.redundancy,
  },

  replaced-settings = {
    doc = "A built-in service reads the settings that are generated for it",
    severity = 'warning,
    check = fun config =>
      let variable = "PROVISIONING_CONFIG" in
      let in_service = fun key path service =>
        let patch = std.serialize 'Json (get_record ["local_config", "patch"] service) in
        let is_patched =
          std.string.contains variable patch || std.string.contains stock.config_file patch
        in
        [
          if get ["env", variable] stock.config_file service == stock.config_file then
            []
          else
            replaced key (path @ ["env", variable]),
          if has stock.config_file (get_record ["files"] service) then
            replaced key (path @ ["files", stock.config_file])
          else
            [],
          if is_patched then replaced key (path @ ["local_config", "patch"]) else [],
        ]
      in
      platform_keys
      |> std.array.map (fun key =>
        let service = get_record ["services", key] config in
        if has "local_config" service then in_service key ["services", key] service else []
      ),
    check_objects = fun { given, .. } =>
      std.record.fields given
      |> std.array.map (fun key =>
        std.array.map (fun file => replaced key file.path) given."%{key}".files
      ),
  },
}
