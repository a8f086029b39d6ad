# A stock program would start, and listen where its peers are told that it does.
let { each_service, get, .. } = import "../lib.ncl" in
let { all_services, each_text, stock, .. } = import "support.ncl" in
let has = std.record.has_field in

let finding = fun paths message help => [{ include [paths, message, help] }] in
let warning = fun paths message help => [{ include [paths, message, help], severity = 'warning }] in

# A rule's `check` from a function for each of some built-in services, where this workspace runs it.
let each_stock = fun checks { services, .. } =>
  std.record.fields checks
  |> std.array.map (fun key =>
    let service = services."%{key}" in
    if has "local_config" service || has "k8s_config" service then
      checks."%{key}" ["services", key] service
    else
      []
  )
in

let is_native = fun service => get ["local_config", "binary_path"] "" service != "" in
let variables = fun service => std.record.get_or "env" {} service in
let setting = fun steps service => get (["config"] @ steps) "" service in

let registry_setting = fun steps service =>
  let name = std.string.uppercase (std.string.join "_" (["registry"] @ steps)) in
  get [name] (setting steps service) (variables service)
in

let gitea_server = fun key service =>
  let own = setting ["server", key] service in
  if is_native service then own else get ["GITEA__server__%{key}"] own (variables service)
in

# The registry's storage drivers, each with the field that names it.
let drivers = fun path service =>
  let storage = get ["config", "storage"] {} service in
  let in_config =
    (if std.is_record storage then std.record.fields storage else [])
    |> std.array.filter (fun key => storage."%{key}" != null)
    |> std.array.map (fun key => { name = key, place = path @ ["config", "storage", key] })
  in
  let in_env =
    std.record.fields (variables service)
    |> std.array.filter (std.string.is_match "^REGISTRY_STORAGE_")
    |> std.array.map (fun key =>
      {
        name = std.string.lowercase (std.array.at 2 (std.string.split "_" key)),
        place = path @ ["env", key],
      }
    )
  in
  in_config @ in_env
  |> std.array.filter (fun { name, .. } => !(std.array.elem name stock.storage_options))
  |> std.array.group (fun { name, .. } => name)
  |> std.record.values
  |> std.array.map std.array.first
in

let registry_storage = fun path service =>
  let named = drivers path service, storage = setting ["storage"] service in
  if has "REGISTRY_STORAGE" (variables service) then
    []
  else if std.array.length named > 1 then
    let names = std.string.join "`, `" (std.array.map (fun { name, .. } => name) named) in
    finding
      (std.array.map (fun { place, .. } => place) named)
      "the registry would take each of `%{names}` for a storage driver, and refuses more than one"
      "keep one; beside it `storage` takes only %{std.string.join ", " stock.storage_options}"
  else if named == [] && std.is_record storage && has "filesystem" storage then
    finding
      [path @ ["config", "storage", "filesystem"]]
      "this removes the registry's only storage driver"
      "name another, such as `s3` or `inmemory: {}`"
  else
    []
in

let registry_replicas = fun path service =>
  let most = get ["k8s_config", "replicas"] 1 service in
  if get ["k8s_config", "autoscale", "max"] most service > 1
  && registry_setting ["http", "secret"] service == "" then
    warning
      [path @ ["k8s_config", "replicas"], path @ ["k8s_config", "autoscale", "max"]]
      "an upload that passes from one of the registry's pods to another would fail"
      "give them one key: set `config.http.secret` to \"${secret:HTTP_SECRET}\""
  else
    []
in

let gitea_start = fun path service =>
  if is_native service then
    std.record.fields (variables service)
    |> std.array.filter (std.string.is_match "^GITEA__")
    |> std.array.map (fun name =>
      warning
        [path @ ["env", name]]
        "outside a container, Gitea ignores `%{name}`"
        "put the setting in `config`, under its section"
    )
  else if std.array.any (std.string.contains "docker-entrypoint") (get ["command"] [] service) then
    []
  else if has "command" service then
    warning
      [path @ ["command"]]
      "`command` replaces the image's script that writes Gitea's settings to app.ini"
      "give it as `args`, which that script runs afterwards"
  else
    []
in

# CoreDNS fills these in from its environment, even between quotes.
let corefile_variables = fun path service =>
  each_text
    (fun place _key text =>
      (if std.string.contains "{$" text then std.string.find_all "\\{\\$(\\w+)\\}" text else [])
      |> std.array.map (fun { groups, .. } => std.array.first groups)
      |> std.array.filter (fun name => !(has name (variables service)))
      |> std.array.map (fun name =>
        warning
          [place]
          "CoreDNS replaces `{$%{name}}` with a variable that `env` does not set"
          "set it in `env`; a Corefile cannot hold this as text"
      )
    )
    (path @ ["config"])
    (get ["config"] {} service)
in

let without_certificate = fun has_certificate fields path service =>
  if get ["local_config", "tls_enabled"] false service && !(has_certificate service) then
    finding
      [path @ ["local_config", "tls_enabled"]]
      "nothing gives %{std.array.last path} a certificate, yet its peers are told to use https://"
      "set %{fields} in its `config`, or turn `tls_enabled` off"
  else
    []
in

# The ports that a stock program opens on the host beside its own, unless `config` moves them.
let side_ports = fun path service =>
  let side = fun name port fix => { include [name, port, fix] } in
  if !(is_native service) then
    []
  else if path == ["services", "coredns"] then
    let stated = std.record.fields (get ["config"] {} service) in
    ["health", "ready"]
    |> std.array.filter (fun name => !(std.array.any (std.string.is_match "^%{name}\\b") stated))
    |> std.array.map (fun name =>
      let { port, .. } = stock.profiles.coredns.endpoints."%{name}" in
      side "`%{name}` plugin" port "set `config.%{name}` of coredns to localhost and another port"
    )
  else
    let moves = ["DISABLE_SSH", "SSH_LISTEN_PORT", "SSH_PORT", "START_SSH_SERVER"] in
    if has "ssh" (get ["ports"] {} service)
    || std.array.any (fun key => gitea_server key service != "") moves then
      []
    else
      [side "SSH server" stock.profiles.gitea.more_ports.ssh "set `ports.ssh` of gitea"]
in

# The ports on which a program of the host listens, each with the field that has its number.
let listened_on = fun path service =>
  let ports = get ["ports"] {} service, local = service.local_config in
  let is_replaced = fun name =>
    has "port" local && (name == "http" || std.record.length ports == 1)
  in
  let in_block = { port = local.port, place = path @ ["local_config", "port"] } in
  let stated =
    std.record.fields ports
    |> std.array.filter (fun name => !(is_replaced name))
    |> std.array.map (fun name => { port = ports."%{name}".port, place = path @ ["ports", name] })
  in
  let usual =
    if std.array.length path == 2 && ports == {} then
      let { port, .. } = stock.profiles."%{std.array.last path}" in
      [{ include port, place = path @ ["local_config"] }]
    else
      []
  in
  (if has "port" local then [in_block] else usual) @ stated
in

# The fields that put a service in a user's home folder, as in provctl/plan/paths.py.
let personal_fields = fun path service =>
  let volumes = std.record.fields (get ["volumes"] {} service) in
  let matching = fun pattern =>
    std.array.filter (fun steps => std.string.is_match pattern (get steps "" service))
  in
  matching "^[^/]" [["local_config", "data_dir"], ["local_config", "config_path"]]
  @ matching "^[^/].*/" [["local_config", "binary_path"]]
  @ matching "^~" ([["working_dir"]] @ std.array.map (fun key => ["volumes", key, "source"]) volumes)
  |> std.array.map (fun steps => path @ steps)
in

{
  stock-settings = {
    doc = "Gitea, CoreDNS and the registry are given settings that they can start and work with",
    check =
      each_stock {
        coredns = corefile_variables,
        gitea = gitea_start,
        oci_registry = fun path service =>
          [registry_storage path service, registry_replicas path service],
      },
  },

  stock-tls = {
    doc = "A stock service with `tls_enabled` has a certificate",
    check =
      each_stock {
        coredns = fun path service =>
          if get ["local_config", "tls_enabled"] false service then
            warning
              [path @ ["local_config", "tls_enabled"]]
              "CoreDNS answers plain DNS whatever `tls_enabled` says"
              "turn it off, and keep CoreDNS on a network that you trust"
          else
            [],
        gitea =
          without_certificate
            (fun service =>
              let is_set = fun key => !(std.array.elem (gitea_server key service) ["", false]) in
              is_set "ENABLE_ACME" || (is_set "CERT_FILE" && is_set "KEY_FILE")
            )
            "`server.CERT_FILE` and `server.KEY_FILE`",
        oci_registry =
          without_certificate
            (fun service =>
              let is_set = fun steps => registry_setting (["http", "tls"] @ steps) service != "" in
              is_set ["letsencrypt", "cachefile"] || (is_set ["certificate"] && is_set ["key"])
            )
            "`http.tls.certificate` and `http.tls.key`",
      },
  },

  unit-ports = {
    doc = "A systemd unit can bind its ports",
    check = fun config =>
      let privileged = fun path service =>
        (if is_native service then listened_on path service else [])
        |> std.array.filter (fun { port, .. } => port < 1024 && personal_fields path service != [])
        |> std.array.map (fun { port, place } =>
          finding
            ([place] @ personal_fields path service)
            "%{std.array.last path} gets a user's unit, which cannot bind port %{port}"
            "use a port from 1024 up, or move its files out of `~` to get a system unit"
        )
      in
      let taken = fun owner own =>
        side_ports owner own
        |> std.array.map (fun side =>
          all_services config
          |> std.array.filter (fun { service, .. } =>
            is_native service || has "port" (get ["local_config"] {} service)
          )
          |> std.array.flat_map (fun { path, service } => listened_on path service)
          |> std.array.filter (fun { port, .. } => port == side.port)
          |> std.array.map (fun { port, place } =>
            finding
              [place, owner @ ["local_config"]]
              "the %{side.name} of %{std.array.last owner} listens on port %{port} too"
              "change this port, or %{side.fix}"
          )
        )
      in
      [each_service privileged config, each_stock { coredns = taken, gitea = taken } config],
  },
}
