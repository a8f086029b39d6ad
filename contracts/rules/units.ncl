# A program that systemd starts on the host can bind its ports.
let { get, .. } = import "../lib.ncl" in
let { all_services, stock, .. } = import "support.ncl" in
let has = std.record.has_field in

let finding = fun paths message help => [{ include [paths, message, help] }] in
let is_native = fun service => get ["local_config", "binary_path"] "" service != "" in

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
  else if path != ["services", "gitea"] then
    []
  else
    let moves = ["DISABLE_SSH", "SSH_LISTEN_PORT", "SSH_PORT", "START_SSH_SERVER"] in
    if has "ssh" (get ["ports"] {} service)
    || std.array.any (fun key => get ["config", "server", key] "" service != "") moves then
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
  @ matching "^~" [["working_dir"]]
  @ matching "^~" (std.array.map (fun key => ["volumes", key, "source"]) volumes)
  |> std.array.map (fun steps => path @ steps)
in

{
  unit-ports = {
    doc = "A systemd unit can bind its ports",
    check_service = fun path service =>
      (if is_native service then listened_on path service else [])
      |> std.array.filter (fun { port, .. } => port < 1024 && personal_fields path service != [])
      |> std.array.map (fun { port, place } =>
        finding
          ([place] @ personal_fields path service)
          "%{std.array.last path} gets a user's unit, which cannot bind port %{port}"
          "use a port from 1024 up, or move its files out of `~` to get a system unit"
      ),
    check = fun config =>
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
      ["coredns", "gitea"]
      |> std.array.map (fun key => taken ["services", key] (get ["services", key] {} config)),
  },
}
