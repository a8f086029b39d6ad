# Internal. Where a local service can be reached, whichever setting decides it.
let { get, .. } = import "../lib.ncl" in
let { host_of, is_loopback, .. } = import "../addresses.ncl" in
let { each_item, get_record, get_string, .. } = import "objects/support.ncl" in
let { filter, flat_map, .. } = std.array in
let has = std.record.has_field in

# Where each program is told its address. The platform's own read `listen`.
let settings = {
  coredns = [],
  gitea = [["config", "server", "HTTP_ADDR"], ["config", "server", "SSH_LISTEN_HOST"]],
  oci_registry = [
    ["config", "http", "addr"],
    ["config", "http", "debug", "addr"],
    ["env", "REGISTRY_HTTP_ADDR"],
    ["env", "REGISTRY_HTTP_DEBUG_ADDR"],
  ],
}
in

# The plugin's arguments may stand in its key, in its value, or in both.
let in_corefile = fun plugins =>
  filter (std.string.is_match "^bind(?: |$)") (std.record.fields plugins)
  |> flat_map (fun key =>
    let value = plugins."%{key}" in
    [key] @ filter std.is_string (if std.is_array value then value else [value])
    |> flat_map (std.string.split " ")
    |> filter (fun word => word != "" && word != "bind")
    |> match { [] => [""], words => words }
    |> std.array.map (fun address => { steps = ["config", key], include address })
  )
in

let in_settings = fun path service =>
  let key = if std.array.length path == 2 then std.array.last path else "" in
  let is_free = key == "" && has "image" service in
  # Without its address, a program listens on all. Only the debug server is then off.
  let is_stated = fun steps =>
    has (std.array.last steps) (get_record (std.array.drop_last steps) service)
    && (get steps null service != null || !(std.array.elem "debug" steps))
  in
  let listen = ["config", "listen"] in
  let own = if get_string listen service == "" then listen @ ["address"] else listen in
  let stated =
    (if is_free then [] else std.record.get_or key [own] settings)
    |> filter (is_stated)
    |> std.array.map (fun steps => { include steps, address = get_string steps service })
  in
  if key == "coredns" then in_corefile (get_record ["config"] service) else stated
in

let in_patch = fun service =>
  let patch = ["local_config", "patch"] in
  let published = fun steps port =>
    let { groups, .. } = std.string.find "^(.*):[^:]*:[^:]*$" (get_string [] port) in
    { include steps, address = std.array.at_or 0 (get_string ["host_ip"] port) groups }
  in
  let mode = patch @ ["network_mode"] in
  each_item (patch @ ["ports"]) published service
  @ (if get_string mode service == "host" then [{ steps = mode, address = "" }] else [])
in

# A socket's path, or CoreDNS's name for the interface, is as local as an address.
let is_local = fun address =>
  is_loopback address || is_loopback (host_of address) || std.string.is_match "^(?:/|lo$)" address
in
let is_address = std.string.is_match "^[0-9a-fA-F]*[.:][0-9a-fA-F.:]*$" in

# What lets other machines reach a service, each as `{ path, address, severity }`. An address in
# its settings is less grave in a container, whose ports are published on `bind_address` alone.
fun path service =>
  let open = fun severity =>
    flat_map (fun found =>
      let place = path @ found.steps, text = found.address in
      let shown = if is_address text then text else "more than loopback" in
      if is_local text then [] else [{ path = place, address = shown, include severity }]
    )
  in
  if has "local_config" service then
    let local = service.local_config in
    open 'error [{ steps = ["local_config", "bind_address"], address = local.bind_address }]
    @ open (if has "binary_path" local then 'error else 'warning) (in_settings path service)
    @ open 'error (in_patch service)
  else
    []
