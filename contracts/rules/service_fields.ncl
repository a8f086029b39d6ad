# The fields of one service agree with each other.
let { get, starts_with, .. } = import "../lib.ncl" in
let { clashes, container_at, given, if_running, name_at, refuse_if, .. } = import "support.ncl" in
let { each_item, get_string, .. } = import "objects/support.ncl" in
let has = std.record.has_field in

let warn_if = fun is_wrong path message help =>
  refuse_if is_wrong path message help |> std.array.map (fun one => one & { severity = 'warning })
in
let listing = fun names => std.string.join " and " (std.array.map (fun one => "`%{one}`") names) in

# Calls `check path entry` for each entry of the record in a field.
let each_entry = fun field check path holder =>
  let record = holder."%{field}" in
  (if has field holder then std.record.fields record else [])
  |> std.array.map (fun key => check (path @ [field, key]) record."%{key}")
in

let only_one = fun names path record =>
  let found = given names record in
  if std.array.length found < 2 then
    []
  else
    {
      paths = std.array.map (fun name => path @ [name]) (std.array.reverse found),
      message = "%{listing found} exclude each other",
      help = "keep one, and remove the other with `null` if a base has it",
    }
in

let in_file = fun path file =>
  let sources = ["source", "content", "base64", "secret"] in
  [
    only_one sources path file,
    refuse_if
      (given sources file == [])
      path
      "this file has nothing in it"
      "give it a `source`, a `content` or a `secret`",
  ]
in

let fields_by_type = {
  persistent = ["size", "class", "shared", "name"],
  borrowed = [],
  scratch = ["size"],
  memory = ["size"],
  host = ["source"],
}
in
let in_volume = fun is_in_cluster path volume =>
  let stated = "%{std.record.get_or "type" 'persistent volume}" in
  let type = if has "from" volume && stated == "persistent" then "borrowed" else stated in
  [
    given ["size", "class", "shared", "name", "source"] volume
    @ (if type == "borrowed" then [] else given ["from"] volume)
    |> std.array.map (fun field =>
      refuse_if
        (!(std.array.elem field fields_by_type."%{type}"))
        (path @ [field])
        "a %{type} volume has no `%{field}`"
        (if field == "source" then "set `type: host`, or use `files`" else "remove it")
    ),
    refuse_if
      (type == "host" && !(has "source" volume))
      path
      "a host volume needs a `source`"
      "give the path on the machine",
    refuse_if
      (type == "host" && is_in_cluster && !(starts_with "/" (get ["source"] "/" volume)))
      (path @ ["source"])
      "a node of the cluster has no path that is relative to this file"
      "give an absolute path, or use `files` for what is in the repository",
  ]
in

let distinct_places = fun path holder =>
  let trimmed = std.string.replace_regex "/$" "" in
  let files =
    holder
    |> each_entry "files" (fun path _ => { include path, at = trimmed (std.array.last path) }) path
  in
  let volumes =
    let mount = fun own volume => { path = own @ ["path"], at = trimmed volume.path } in
    each_entry "volumes" mount path holder
  in
  let twice = fun what help earlier later =>
    { paths = [later.path, earlier.path], message = "two %{what later}", include help }
  in
  let by_path = std.array.group (fun file => file.at) files in
  let rec file_above = fun at =>
    let folder = std.string.replace_regex "/[^/]*$" "" at in
    if folder == "" || has folder by_path then folder else file_above folder
  in
  [
    files @ volumes
    |> clashes (fun one => one.at) (twice (fun one => "things would be at %{one.at}") "move one"),
    volumes
    |> clashes
      (fun one => name_at (std.array.drop_last one.path))
      (twice (fun _ => "volumes have one name") "rename one: `_` and `-` count as the same"),
    (if files == [] then [] else files @ volumes)
    |> std.array.map (fun { path, at } =>
      let file = file_above at in
      refuse_if (file != "") path "%{file} is a file, so nothing can be inside it" "move one"
    ),
  ]
in

let in_command = fun path holder =>
  get ["command"] [] holder
  |> match {
    [first, ..] if first == "CMD" || first == "CMD-SHELL" =>
      refuse_if
        true
        (path @ ["command", 0])
        "`%{first}` is Compose's word, and no program"
        (if first == "CMD" then "remove it" else "write `sh, -c` in its place"),
    [first, ..] =>
      warn_if
        (std.string.is_match "^[^/ ]+ | -" first)
        (path @ ["command", 0])
        "all of this is taken for the name of the program"
        "write each word as an item, or put `sh, -c` before it",
    _ => [],
  }
in

let in_process = fun service path holder =>
  [
    in_command path holder,
    if has "files" holder || has "volumes" holder then
      [
        each_entry "files" in_file path holder,
        each_entry "volumes" (in_volume (has "k8s_config" service)) path holder,
        distinct_places path holder,
      ]
    else
      [],
  ]
in

let in_companion = fun service path companion =>
  let name = std.array.last path, own = std.array.slice 0 (std.array.length path - 2) path in
  let is_sidecar = std.array.at (std.array.length path - 2) path == "sidecars" in
  [
    refuse_if
      (name == container_at own service || (is_sidecar && has name (get ["init"] {} service)))
      path
      "another of the service's containers is called `%{name}`"
      "rename this one",
    refuse_if
      (given ["image", "command", "args"] companion == [])
      path
      "this would be a second copy of the service"
      "give it an `image` or a `command`",
    in_process service path companion,
  ]
in

let in_check = fun path check =>
  let kinds = ["command", "tcp", "grpc"] in
  # The default is there whether or not anyone wrote it.
  let usual = (import "../services.ncl").HealthCheck.endpoint in
  let has_endpoint = given kinds check != [] && std.record.get_or "endpoint" usual check != usual in
  [only_one ((if has_endpoint then ["endpoint"] else []) @ kinds) path check, in_command path check]
in

let in_egress = fun path egress =>
  [
    only_one ["host", "cidr"] path egress,
    refuse_if
      (given ["host", "cidr"] egress == [])
      path
      "this does not say where the server is"
      "give it a `host` or a `cidr`",
    refuse_if
      (has "host" egress && !(has "port" egress))
      path
      "a network policy cannot name a host, so this would allow everything"
      "give it a `port`",
  ]
in

let in_cluster = fun kind path k8s =>
  let ingress = path @ ["ingress"], autoscale = path @ ["autoscale"] in
  [
    if has "autoscale" k8s then
      let { min, max, .. } = k8s.autoscale in
      [
        refuse_if (kind == 'job) autoscale "a job has one pod" "remove `autoscale` with `null`",
        warn_if
          (k8s.replicas > min)
          (autoscale @ ["min"])
          "`autoscale` takes the place of %{k8s.replicas} `replicas`, and may go down to %{min}"
          "raise its `min`, or remove `replicas`",
        if min > max then
          {
            paths = [autoscale @ ["min"], autoscale @ ["max"]],
            message = "`min` is %{min}, which is above the `max` of %{max}",
            help = "raise `max`, or lower `min`",
          }
        else
          [],
      ]
    else
      [],
    if has "ingress" k8s && has "gateway" k8s.ingress then
      given ["class", "tls_secret"] k8s.ingress
      |> std.array.map (fun field =>
        refuse_if true (ingress @ [field]) "a Gateway has its own `%{field}`" "remove this"
      )
    else
      [],
    # Each pod has a label with the name and ten characters more.
    refuse_if
      (kind == 'stateful && std.string.length k8s.deployment_name > 52)
      (path @ ["deployment_name"])
      "no pod of a StatefulSet with so long a name could be made"
      "set a `deployment_name` of at most 52 characters",
  ]
in

# Callers are given the address that the fields state.
let moved_by_patch = fun path service =>
  let steps = ["k8s_config", "patches", "Service", "spec", "ports"] in
  service
  |> each_item steps (fun at patch =>
    let own = get ["ports", get_string ["name"] patch] {} service in
    let number = get ["service_port"] (get ["port"] 0 own) own in
    warn_if
      (own != {} && get ["port"] number patch != number)
      (path @ at @ ["port"])
      "callers are told the port %{number}, which this takes from the Service"
      "set `service_port` in `ports.%{patch.name}` instead"
  )
in

let in_service = fun path service =>
  let kind = std.record.get_or "kind" 'service service in
  let check = path @ ["health_check"] in
  [
    refuse_if
      (has "schedule" service && kind != 'job)
      (path @ ["schedule"])
      "only a job has a schedule"
      "add `kind: job`",
    in_process service path service,
    each_entry "init" (in_companion service) path service,
    each_entry "sidecars" (in_companion service) path service,
    each_entry "egress" in_egress path service,
    if has "health_check" service then
      [
        in_check check service.health_check,
        in_check (check @ ["liveness"]) (std.record.get_or "liveness" {} service.health_check),
      ]
    else
      [],
    if has "k8s_config" service then
      [in_cluster kind (path @ ["k8s_config"]) service.k8s_config, moved_by_patch path service]
    else
      [],
  ]
in

{
  service-fields = {
    doc = "A service's fields agree with each other",
    check_service = if_running in_service,
  },
}
