# A service's references stand where they are read, and what it calls is declared.
let { each_resource, each_service, get, .. } = import "../lib.ncl" in
let { each_text, given, if_running, refuse_if, .. } = import "support.ncl" in
let has = std.record.has_field in

let as_text = fun help =>
  each_text (fun path _key text =>
    refuse_if
      (std.string.contains "${service:" (std.string.replace "$${service:" "" text))
      path
      "a service reference here is rendered as plain text"
      help
  )
in
let in_fields = fun fields help path holder =>
  given fields holder
  |> std.array.map (fun field => as_text help (path @ [field]) holder."%{field}")
in

let free_fields = ["env", "command", "args", "config", "files", "init", "sidecars"] in
let in_free_text = fun check path service =>
  given free_fields service
  |> std.array.map (fun field => each_text check (path @ [field]) service."%{field}")
in

let near_miss =
  let opening = m%"\$ ?[{(]{1,2} ?(?i:svc|s[ervic]{5,7}s?) ?[:./] ?"% in
  let is_like_one = std.string.is_match m%"%{opening}\w[\w.-]*\.(?:host|port|address|url)\b"% in
  fun path _key text =>
    refuse_if
      (std.string.contains "$" text && is_like_one (std.string.replace "${service:" "" text))
      path
      "this looks like a service reference, but is plain text"
      "write `${service:NAME.url}` or `${service:NAME.PORT.url}`"
in

# An address that is written out works under Compose, and is no connection.
let undeclared_calls = fun config =>
  let others = get ["services", "custom_services"] {} config in
  let host = "([a-z][a-z0-9-]*)", rest = m%"(?::[0-9]+|\.[a-z0-9-]+\.svc)\b"% in
  let hosts_in = std.string.find_all "(?:^|[@,=]|://)%{host}%{rest}|://%{host}(?:/|$)" in
  let in_service = fun path service =>
    let is_known = fun name =>
      name == std.array.last path
      || has name (get ["depends_on"] {} service)
      || std.string.contains "${service:%{name}." (std.serialize 'Json (get ["env"] {} service))
    in
    let in_text = fun place _key text =>
      hosts_in text
      |> std.array.map (fun found => std.string.join "" found.groups)
      |> std.array.filter (fun name => has name others && !(is_known name))
      |> std.array.map (fun name =>
        refuse_if
          true
          place
          "this address of %{name} is no declared connection, so the call is blocked"
          "write `${service:%{name}.address}`, or add it to `depends_on`"
      )
    in
    given (if has "k8s_config" service then ["env", "args", "command"] else []) service
    |> std.array.map (fun field => each_text in_text (path @ [field]) service."%{field}")
  in
  each_service in_service config
in

let is_declared = fun security => get ["connections"] 'open security == 'declared in

{
  service-reference = {
    doc = "A service reference stands where it is read",
    severity = 'warning,
    check = each_resource (as_text "write the address as the cluster has it"),
    check_service =
      let use_env = "put it in `env`, and use that variable here" in
      let in_service = fun path service =>
        let name = if has "k8s_config" service then "k8s_config" else "local_config" in
        let block = service."%{name}" in
        [
          if has "image" service || has "depends_on" service || has "build" block then
            []
          else
            in_fields
              free_fields
              "references are read in a service that has `depends_on` or its own `image`"
              path
              service,
          in_free_text near_miss path service,
          in_fields ["working_dir"] use_env path service,
          get ["health_check"] {} service
          |> in_fields ["command", "headers"] use_env (path @ ["health_check"]),
          in_fields ["patch", "patches", "build"] use_env (path @ [name]) block,
        ]
      in
      if_running in_service,
  },

  declared-connections = {
    doc = "Declared connections are enforced, and no other is written out",
    severity = 'warning,
    check = fun config => if is_declared config.security then undeclared_calls config else [],
    check_objects = fun { config = { security, .. }, demands, .. } =>
      refuse_if
        (is_declared security && !security.network_isolation && demands != [])
        ["security", "connections"]
        "without network isolation, a pod may call whatever it likes"
        "set `security.network_isolation` to true",
  },
}
