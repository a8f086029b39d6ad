# Internal. What several of the built-in rules share.
let { each_service, get, starts_with, .. } = import "../lib.ncl" in
let has = std.record.has_field in

{
  # `get` for free data, where a field may hold anything.
  get_array = fun path value =>
    let found = get path [] value in
    if std.is_array found then found else [],

  get_record = fun path value =>
    let found = get path {} value in
    if std.is_record found then found else {},

  get_string = fun path value =>
    let found = get path "" value in
    if std.is_string found then found else "",

  # Calls `check path item` for each item of the array at a path.
  each_item = fun steps check value =>
    get_array steps value
    |> std.array.map_with_index (fun index item => check (steps @ [index]) item),

  # An object's kind, with its API group unless that is built in: Knative has a Service too.
  kind_of = fun object =>
    let kind = get_string ["kind"] object, version = get_string ["apiVersion"] object in
    let group = std.array.first (std.string.split "/" version) in
    if std.string.is_match "^[^.]*$|\\.k8s\\.io$" group then kind else "%{kind}.%{group}",

  # Where each kind of workload has its pod, and where a pod has its containers.
  pod_paths =
    let template = ["spec", "template", "spec"] in
    {
      CronJob = ["spec", "jobTemplate"] @ template,
      DaemonSet = template,
      Deployment = template,
      Job = template,
      Pod = ["spec"],
      ReplicaSet = template,
      StatefulSet = template,
    },
  container_lists = ["containers", "initContainers"],

  amount = (import "../quantities.ncl").amount,

  # A service's key as Kubernetes, Compose and systemd know it.
  name_at = fun path => std.string.replace "_" "-" (std.array.last path),

  is_label = std.string.is_match "^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$",

  has_ingress = fun service => has "k8s_config" service && has "ingress" service.k8s_config,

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

  is_loopback = std.string.is_match "^(?:localhost|127(?:\\.[0-9]+){3}|\\[?[0:]+:0*1\\]?)$",
  is_service_domain = std.string.is_match "\\.svc(?:\\.cluster\\.local)?$",

  host_of =
    let parse = std.string.find "^(?:[^:/]*://)?(?:[^/?#]*@)?(\\[[^\\]]*\\]|[^:/?#]*[^:/?#.])" in
    fun address => std.string.lowercase (std.array.at_or 0 "" (parse address).groups),

  # Calls `check path block field` for each block whose `field` is the address of a server.
  each_connection = fun check config =>
    let in_block = fun section block field =>
      let parent = config."%{section}" in
      if has block parent then check [section, block] parent."%{block}" field else []
    in
    [
      each_service
        (fun path service =>
          if has "remote_config" service then
            check (path @ ["remote_config"]) service.remote_config "endpoint"
          else
            []
        )
        config,
      in_block "extensions" "oci_registry" "endpoint",
      in_block "extensions" "gitea_config" "url",
      in_block "authentication" "oauth_config" "provider_url",
    ],

  # `$${secret:` is plain text, not the start of a reference.
  unescaped = std.string.replace "$${secret:" "text",
  has_reference = fun text => std.string.contains "${secret:" (unescaped text),

  # The contracts' defaults, and what the built-in services' images need.
  stock = import "../../modes/stock/services.ncl",

  # The names of the volumes in a service's pod, before its patch.
  generated_volumes = fun config path k8s =>
    let profile =
      path |> match { ["services", key] => stock.profiles."%{key}", _ => stock.profiles.custom }
    in
    let only_if = fun holds names => if holds then names else [] in
    # These folders are writable already, so an audit log there needs no volume of its own.
    let is_elsewhere = fun file =>
      ["/dev", "/proc", "/tmp", stock.home, get ["storage", "mount_path"] stock.home k8s]
      |> std.array.all (fun folder => starts_with "/" file && !(starts_with "%{folder}/" file))
    in
    let audit_log = get ["security", "audit_log_path"] "" config in
    let audit = only_if (config.security.audit_logging && is_elsewhere audit_log) ["audit"] in
    let secret_files =
      stock.secret_files
      |> std.array.filter (fun file => get file.path "" config != "")
      |> std.array.map (fun file => std.string.replace "." "-" file.key)
    in
    only_if (profile.config_format != 'gitea) ["config"]
    @ only_if (has "storage" k8s || has "data" profile.writable) ["data"]
    @ ["tmp"]
    @ only_if (has "is_platform" profile) (audit @ secret_files),

  severity_in = fun config => if config.mode_name == 'enterprise then 'error else 'warning,
}
