# What travels over a network is encrypted where it has to be.
let { each_service, get, .. } = import "../lib.ncl" in
let { all_services, platform_connections, remote_connection, .. } = import "support.ncl" in
let { host_of, is_loopback, service_namespace, .. } = import "../addresses.ncl" in
let { each_item, each_of_kind, get_array, get_string, name_of, .. } =
  import "objects/support.ncl"
in
let { each_address, each_file, each_view, platform_keys, word, .. } = import "settings.ncl" in
let listening = import "listening.ncl" in
let entrances = import "objects/entrances.ncl" in
let has = std.record.has_field in

let is_http = std.string.is_match "^(?i:http)://" in

# The workspace's own Services, by the short names that pods may use.
let short_names = fun config =>
  all_services config
  |> std.array.flat_map (fun { service, .. } =>
    if has "k8s_config" service then
      let { service_name, namespace, .. } = service.k8s_config in
      [service_name, "%{service_name}.%{namespace}"]
    else
      []
  )
  |> std.array.group (fun name => name)
in

let finding = fun places what help =>
  [
    {
      paths = places @ [["security", "encryption_in_transit"]],
      message = "`encryption_in_transit` is on, but %{what} without TLS",
      include help,
    }
  ]
in
let graded = fun severity => std.array.map (std.record.insert "severity" severity) in

let outgoing = fun config view =>
  let own_services = short_names config in
  view
  |> each_address (fun steps block field =>
    let address = get_string [field] block in
    let host = host_of address in
    let is_off = has "tls_enabled" block && word block.tls_enabled != "true" in
    # In the workspace's own fields, `tls-scheme` holds the address to the switch.
    let is_plain = is_off || (is_http address && (view.who != "" || !(has "tls_enabled" block))) in
    let is_inside = service_namespace host != "" || is_loopback host || has host own_services in
    let decided =
      std.array.map (fun key => steps @ [key]) (if is_off then ["tls_enabled", field] else [field])
      |> std.array.filter view.sets
    in
    if !is_plain || get ["enabled"] true block == false || is_inside || decided == [] then
      []
    else
      finding
        (std.array.map view.place decided)
        "%{host} is reached"
        (if is_off then "set `tls_enabled` to true" else "use https://")
  )
in

let incoming = fun path service =>
  let override = ["config", "listen", "tls"] in
  let is_free = std.array.length path > 2 && has "image" service in
  let is_overridden = !is_free && get override null service != null in
  let switch = if is_overridden then override else ["local_config", "tls_enabled"] in
  listening path service
  |> std.array.filter (fun _ => word (get switch false service) != "true")
  |> std.array.map (fun found =>
    finding
      [found.path, path @ switch]
      "%{std.array.last path} listens on %{found.address}"
      "set `%{std.array.last switch}` to true, or listen on 127.0.0.1"
    |> graded found.severity
  )
in

# A listener for plain HTTP often only redirects to another.
let plain_gateway = fun index gateway =>
  let protocols = each_item ["spec", "listeners"] (fun _ => get_string ["protocol"]) gateway in
  if protocols != [] && std.array.all (fun protocol => protocol == "HTTP") protocols then
    finding [[index, "spec", "listeners"]] "this gateway is served" "add a listener for HTTPS"
    |> graded 'warning
  else
    []
in

let plain_ingress = fun is_generated index ingress =>
  let certificates = std.array.map (get_array ["hosts"]) (get_array ["spec", "tls"] ingress) in
  let is_covered = fun host =>
    let wildcard = std.string.replace_regex "^[^.]+" "*" host in
    let covers = fun hosts => std.array.elem host hosts || std.array.elem wildcard hosts in
    std.array.any (fun hosts => hosts == [] || covers hosts) certificates
  in
  let report = fun steps =>
    if is_generated then
      finding
        [[index]]
        "the ingress of %{name_of ingress} is served"
        "add `tls_secret`, the name of the Secret that holds the host's certificate"
    else
      finding [[index] @ steps] "this ingress is served" "list its host under `spec.tls`"
  in
  if get_array ["spec", "rules"] ingress == [] && certificates == [] then
    report ["spec"]
  else
    ingress
    |> each_item ["spec", "rules"] (fun steps rule =>
      if is_covered (get_string ["host"] rule) then [] else report steps
    )
in

let at_odds = fun path block field =>
  if std.record.get_or "tls_enabled" false block && is_http block."%{field}" then
    [
      {
        paths = [path @ [field], path @ ["tls_enabled"]],
        message = "`%{field}` starts with http://, but `tls_enabled` is on",
        help = "use https://, or set `tls_enabled` to false",
        replace = { old = "http://", new = "https://" },
      }
    ]
  else
    []
in

{
  tls-scheme = {
    doc = "An address is not `http://` while TLS is on",
    check = platform_connections at_odds,
    check_service = remote_connection at_odds,
  },

  transit-tls = {
    doc =
      "With encryption in transit, TLS is on wherever traffic leaves the machine or the cluster",
    check = fun config =>
      if config.security.encryption_in_transit then
        let if_local = fun path service =>
          if has "local_config" service then incoming path service else []
        in
        [each_view (outgoing config) config, each_service if_local config]
      else
        [],
    check_objects = fun context @ { config, is_generated, .. } =>
      let in_ingress = fun index => plain_ingress (std.array.at index is_generated) index in
      let to_built_in = fun key entrance =>
        if entrances.is_routed entrance then
          []
        else
          finding [entrance.path] "this %{entrance.what} serves %{key}" "use an `ingress` with TLS"
          |> graded 'warning
      in
      if config.security.encryption_in_transit then
        [
          each_of_kind "Ingress" in_ingress context,
          each_of_kind "Gateway" plain_gateway context,
          entrances.each_to (platform_keys @ ["gitea", "oci_registry"]) to_built_in context,
          each_file (outgoing config) context,
        ]
      else
        [],
  },
}
