# Internal. What several of the built-in rules share.
let { each_service, get, .. } = import "../lib.ncl" in
let has = std.record.has_field in
let unless_faulty = import "unless_faulty.ncl" in

{
  refuse_if = fun is_wrong path message help =>
    if is_wrong then [{ paths = [path], include [message, help] }] else [],

  # Those of some names that a record has.
  given = fun names record => std.array.filter (fun name => has name record) names,

  # Whether this workspace runs a service itself, and a `check_service` for those that it does.
  is_running = fun service => has "k8s_config" service || has "local_config" service,
  if_running = fun check path service => if is_running service then check path service else [],

  # A service's key as Kubernetes, Compose and systemd know it.
  name_at = fun path => std.string.replace "_" "-" (std.array.last path),

  container_at = fun path service =>
    std.record.get_or "container_name" (name_at path) (std.record.get_or "k8s_config" {} service),

  # Every service as `{ path, service }`, for the rules that compare services with each other.
  all_services = fun { services, .. } =>
    let listed = fun prefix record =>
      std.array.map (fun key => { path = prefix @ [key], service = record."%{key}" })
    in
    let built_in =
      std.array.filter (fun key => key != "custom_services") (std.record.fields services)
    in
    let custom = std.record.get_or "custom_services" {} services in
    listed ["services"] services built_in
    @ listed ["services", "custom_services"] custom (std.record.fields custom),

  # Calls `check path settings` for each init step and sidecar of a service.
  each_companion = fun check path service =>
    std.array.filter (fun group => has group service) ["init", "sidecars"]
    |> std.array.map (fun group =>
      std.record.fields service."%{group}"
      |> std.array.map (fun name => check (path @ [group, name]) service."%{group}"."%{name}")
    ),

  # Calls `check path key text` for each string in free data. `key` is the nearest one above it.
  each_text = fun check =>
    let rec visit = fun path key value =>
      if std.is_string value then
        check path key value
      else if std.is_record value then
        # In Kubernetes' `{ name, value }` pairs, the name is the value's real key.
        let key_of = fun field => if field == "value" then get ["name"] field value else field in
        std.array.map
          (fun field => visit (path @ [field]) (key_of field) value."%{field}")
          (std.record.fields value)
      else if std.is_array value then
        std.array.map_with_index (fun index item => visit (path @ [index]) key item) value
      else
        []
    in
    fun path value => visit path "" value,

  # Calls `check path block field` for each block whose `field` is the address of a server: for
  # that of one service, for those of the platform's sections, and for all.
  remote_connection = fun check path service =>
    if has "remote_config" service then
      check (path @ ["remote_config"]) service.remote_config "endpoint"
    else
      [],
  platform_connections = fun check config =>
    let in_block = fun section block field =>
      let parent = config."%{section}" in
      if has block parent then check [section, block] parent."%{block}" field else []
    in
    [
      in_block "extensions" "oci_registry" "endpoint",
      in_block "extensions" "gitea_config" "url",
      in_block "authentication" "oauth_config" "provider_url",
    ],
  each_connection = fun check config =>
    [each_service (remote_connection check) config, platform_connections check config],

  # `$${secret:` is plain text, not the start of a reference.
  reference = (import "secret_patterns.toml").reference,
  unescaped = fun text => std.string.replace reference.escaped "text" text,
  has_reference = fun text =>
    std.string.contains "$" text && std.string.contains reference.opening (unescaped text),

  # Most secrets are given like this, and need none of the searches that other text does.
  is_plain_reference =
    let name = "[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?" in
    std.string.is_match "^\\$\\{secret:(?:%{name}/)?[A-Za-z][A-Za-z0-9_-]{0,99}\\}$",

  # The contracts' defaults, and what the built-in services' images need.
  stock = import "../../modes/stock/services.ncl",

  # Calls `report earlier later` for items with one key. The key "" claims nothing.
  clashes = fun key_of report items =>
    let groups = std.array.group (fun item => unless_faulty "" (key_of item)) items in
    std.record.fields groups
    |> std.array.filter (fun key => key != "" && std.array.length groups."%{key}" > 1)
    |> std.array.map (fun key =>
      let group = groups."%{key}" in
      std.array.map (report (std.array.first group)) (std.array.drop_first group)
    ),
}
