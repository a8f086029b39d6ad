# What travels over a network is encrypted and authenticated where it has to be.
let { each_service, .. } = import "../lib.ncl" in
let { all_services, each_connection, .. } = import "support.ncl" in
let { host_of, is_loopback, service_namespace, .. } = import "../addresses.ncl" in
let { each_item, each_of_kind, get_array, get_string, name_of, .. } = import "objects/support.ncl" in
let has = std.record.has_field in

let auth_path = ["authentication", "auth_type"] in
let is_http = std.string.is_match "^http://" in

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

let plain_ingress = fun is_generated index ingress =>
  let certificates = std.array.map (get_array ["hosts"]) (get_array ["spec", "tls"] ingress) in
  let is_covered = fun host =>
    let wildcard = std.string.replace_regex "^[^.]+" "*" host in
    certificates
    |> std.array.any (fun hosts => hosts == [] || std.array.elem host hosts || std.array.elem wildcard hosts)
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

{
  tls-scheme = {
    doc = "An address is not `http://` while TLS is on",
    check =
      each_connection (fun path block field =>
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
      ),
  },

  transit-tls = {
    doc =
      "With encryption in transit, TLS is on wherever traffic leaves the machine or the cluster",
    check = fun config =>
      let own_services = short_names config in
      let outgoing = fun path block field =>
        let has_switch = has "tls_enabled" block in
        let is_plain = if has_switch then !block.tls_enabled else is_http block."%{field}" in
        let host = host_of block."%{field}" in
        if !is_plain || !(std.record.get_or "enabled" true block) then
          []
        else if service_namespace host != "" || is_loopback host || has host own_services then
          []
        else if has_switch then
          finding
            [path @ ["tls_enabled"], path @ [field]]
            "%{host} is reached"
            "set `tls_enabled` to true"
        else
          finding [path @ [field]] "%{host} is reached" "use https://"
      in
      let incoming = fun path service =>
        if has "local_config" service then
          let local = service.local_config, place = path @ ["local_config"] in
          if local.tls_enabled || is_loopback local.bind_address then
            []
          else
            finding
              [place @ ["bind_address"], place @ ["tls_enabled"]]
              "%{std.array.last path} listens on %{local.bind_address}"
              "set `tls_enabled` to true, or listen on 127.0.0.1"
        else
          []
      in
      if config.security.encryption_in_transit then
        [each_connection outgoing config, each_service incoming config]
      else
        [],
    check_objects = fun context @ { config, is_generated, .. } =>
      let check = fun index => plain_ingress (std.array.at index is_generated) index in
      if config.security.encryption_in_transit then each_of_kind "Ingress" check context else [],
  },

  loopback-without-auth = {
    doc = "Without authentication, services listen on loopback only",
    check = fun config =>
      let exposure = fun path service =>
        if has "local_config" service && !(is_loopback service.local_config.bind_address) then
          [
            {
              paths = [path @ ["local_config", "bind_address"], auth_path],
              message =
                "%{std.array.last path} listens on %{service.local_config.bind_address} "
                ++ "with no authentication",
              help = "listen on 127.0.0.1, or set `authentication.auth_type`",
            }
          ]
        else
          []
      in
      if config.authentication.auth_type == 'none then each_service exposure config else [],
    check_objects = fun context @ { config, .. } =>
      let report = fun index ingress =>
        {
          paths = [[index], auth_path],
          message = "%{name_of ingress} has an ingress, and the platform has no authentication",
          help = "set `authentication.auth_type`, unless the service has its own",
          severity = 'warning,
        }
      in
      if config.authentication.auth_type == 'none then each_of_kind "Ingress" report context else [],
  },
}
