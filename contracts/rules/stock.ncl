# A stock program would start, and listen where its peers are told that it does.
let { get, .. } = import "../lib.ncl" in
let { each_text, if_running, stock, .. } = import "support.ncl" in
let { host_of, is_loopback, .. } = import "../addresses.ncl" in
let has = std.record.has_field in

let finding = fun paths message help => [{ include [paths, message, help] }] in
let warning = fun paths message help => [{ include [paths, message, help], severity = 'warning }] in

# A rule's `check` from a function for each of some built-in services, where this workspace runs it.
let each_stock = fun checks { services, .. } =>
  std.record.fields checks
  |> std.array.map (fun key =>
    if_running checks."%{key}" ["services", key] (std.record.get_or key {} services)
  )
in

let blocks = ["local_config", "k8s_config"] in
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
  else if named == [] && std.is_record storage && has "inmemory" storage then
    warning
      [path @ ["config", "storage", "inmemory"]]
      "a key with no value is removed, so the registry keeps its files on disk"
      "write `inmemory: {}`"
  else
    []
in

let has_several = fun service =>
  get ["k8s_config", "autoscale", "max"] (get ["k8s_config", "replicas"] 1 service) service > 1
in
let counts = fun path =>
  [path @ ["k8s_config", "replicas"], path @ ["k8s_config", "autoscale", "max"]]
in

# For a program that keeps its data in files. `one-replica-per-volume` judges a common claim.
let files_apart = fun help path service =>
  let k8s = get ["k8s_config"] {} service, name = std.array.last path in
  let has_claim = has "storage" k8s || has "volumes" service || has "patch" k8s in
  let is_per_pod = !has_claim || get ["kind"] 'service service == 'stateful in
  if has_several service && is_per_pod && !(get ["volumes", "data", "shared"] false service) then
    warning (counts path) "each pod of %{name} would have data that the others lack" help
  else if k8s != {} && !has_claim then
    warning [path @ ["k8s_config"]] "%{name} would lose its data with each pod" help
  else
    []
in

let registry_files = fun path service =>
  if std.array.all (fun { name, .. } => name == "filesystem") (drivers path service)
  && !(has "REGISTRY_STORAGE" (variables service)) then
    files_apart "give it one pod and `storage`, or a driver such as `s3`" path service
  else
    []
in

let registry_replicas = fun path service =>
  if has_several service && registry_setting ["http", "secret"] service == "" then
    warning
      (counts path)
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

# Gitea listens on `SSH_PORT` too, unless it is given another.
let gitea_ssh = fun path service =>
  let is_said = fun key => setting ["server", key] service != "" in
  let port = "%{setting ["server", "SSH_PORT"] service}" in
  if is_native service
  && std.string.is_match "^[0-9]{1,3}$" port
  && !(std.array.any is_said ["SSH_LISTEN_PORT", "START_SSH_SERVER", "DISABLE_SSH"])
  && !(has "ssh" (get ["ports"] {} service)) then
    warning
      [path @ ["config", "server", "SSH_PORT"]]
      "Gitea serves SSH itself, and its unit may not listen on port %{port}"
      "set `SSH_LISTEN_PORT` to 2222, or turn `START_SSH_SERVER` off"
  else
    []
in

# A patch may mount anything, and nothing says where a user's home folder is.
let unwritable = fun settings path service =>
  let usual = stock.profiles."%{std.array.last path}".data_dir in
  let data =
    if is_native service then
      get ["local_config", "data_dir"] usual service
    else
      get ["k8s_config", "storage", "mount_path"] usual service
  in
  let volumes = std.record.values (get ["volumes"] {} service) in
  let folders = [data, "/tmp"] @ std.array.map (fun volume => volume.path) volumes in
  let is_absolute = fun text => std.is_string text && std.string.is_match "^/" text in
  let is_within = fun text folder =>
    std.string.contains "\n%{std.string.replace_regex "/+$" "" folder}/" "\n%{text}/"
  in
  let is_patched = std.array.any (fun block => has "patch" (get [block] {} service)) blocks in
  (if is_patched || !(is_absolute data) then [] else settings)
  |> std.array.filter (fun steps =>
    let text = setting steps service in
    is_absolute text && !(std.array.any (is_within text) folders)
  )
  |> std.array.map (fun steps =>
    warning
      [path @ ["config"] @ steps]
      "this path is in none of the folders where %{std.array.last path} can keep its data"
      "put it below %{data}, or add it to `volumes`"
  )
in

let out_of_reach = fun steps path service =>
  let address = setting steps service in
  let is_alone = !(is_native service || has "sidecars" service) in
  if is_alone && std.is_string address && address != "" && is_loopback (host_of address) then
    warning
      [path @ ["config"] @ steps]
      "nothing outside its container can reach %{std.array.last path} at this address"
      "remove it: a container listens on all its addresses, and `bind_address` chooses the host's"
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

{
  stock-settings = {
    doc = "Gitea, CoreDNS and the registry are given settings that they can start and work with",
    check =
      let all = fun checks path service => std.array.map (fun check => check path service) checks in
      each_stock {
        coredns = all [corefile_variables, out_of_reach ["bind"]],
        gitea =
          all [
            gitea_start,
            gitea_ssh,
            files_apart "give it one pod and `storage`, or a volume `data` that is `shared`",
            out_of_reach ["server", "HTTP_ADDR"],
            unwritable [
              ["server", "APP_DATA_PATH"],
              ["repository", "ROOT"],
              ["database", "PATH"],
              ["lfs", "PATH"],
            ],
          ],
        oci_registry =
          all [
            registry_storage,
            registry_replicas,
            registry_files,
            out_of_reach ["http", "addr"],
            unwritable [["storage", "filesystem", "rootdirectory"]],
          ],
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
}
