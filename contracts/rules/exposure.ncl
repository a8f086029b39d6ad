# What outsiders can reach asks who they are, and what is meant for them can be reached.
let { each_service, get, .. } = import "../lib.ncl" in
let { each_of_kind, get_record, name_of, .. } = import "objects/support.ncl" in
let { each_view, of_files, of_service, platform_keys, word, .. } = import "settings.ncl" in
let listening = import "listening.ncl" in
let entrances = import "objects/entrances.ncl" in
let { any, map, .. } = std.array in

let auth = ["authentication", "auth_type"] in
let has_none = fun values => std.array.elem (word (get auth null values)) ["", "none", "false"] in

let registry = ["services", "oci_registry"] in

# A cache of another registry takes no uploads either.
let takes_anonymous_uploads = fun settings variables =>
  let is_guard =
    std.string.is_match (
      "^REGISTRY_(?:AUTH_(?:HTPASSWD|TOKEN)|PROXY_REMOTEURL|HTTP_TLS_CLIENTCAS"
      ++ "|STORAGE_MAINTENANCE_READONLY)"
    )
  in
  let is_set = fun steps => !(std.array.elem (get steps null settings) [null, {}, [], ""]) in
  !(any is_guard (std.record.fields variables))
  && !(any is_set [["auth", "htpasswd"], ["auth", "token"], ["proxy", "remoteurl"]])
  && !(is_set ["http", "tls", "clientcas"])
  && get ["storage", "maintenance", "readonly", "enabled"] false settings != true
in
let open_registry = fun path how =>
  {
    paths = [path],
    message = "the registry takes uploads from anyone, and %{how}",
    help = "give it `config.auth`, with `htpasswd` or `token`, or keep it inside",
  }
in

# The annotations with which the common controllers ask for a password or a certificate.
let asks_who = fun route =>
  std.record.fields (get_record ["metadata", "annotations"] route)
  |> any (std.string.is_match "/auth-(?:type|url|tls-secret)$")
in

{
  loopback-without-auth = {
    doc = "Without authentication, services listen on loopback only",
    check = fun config =>
      let exposure = fun cause path service =>
        listening path service
        |> map (fun found =>
          {
            paths = [found.path, cause],
            message = "%{std.array.last path} listens on %{found.address} with no authentication",
            help = "listen on 127.0.0.1, or set `authentication.auth_type`",
            severity = found.severity,
          }
        )
      in
      config
      |> each_view (fun view =>
        if !(view.sets auth && has_none view.values) then
          []
        else if view.who == "" then
          each_service (exposure auth) config
        else if has_none config then
          []
        else
          exposure (view.place auth) ["services", view.who] config.services."%{view.who}"
      ),
    check_objects = fun context @ { config, .. } =>
      let warning = fun paths text =>
        {
          include paths,
          message = "%{text}, and the platform has no authentication",
          help = "set `authentication.auth_type`, unless the service has its own",
          severity = 'warning,
        }
      in
      let to_platform = fun key entrance =>
        let own = of_service key config in
        if has_none own.values then
          warning [entrance.path, own.place auth] "%{key} is reached by this %{entrance.what}"
        else
          []
      in
      if has_none config then
        [
          context
          |> each_of_kind "Ingress" (fun index ingress =>
            warning [[index], auth] "%{name_of ingress} has an ingress"
          ),
          std.array.filter (fun one => one.what != "Ingress") (entrances.all context)
          |> map (fun { path, service, what, .. } =>
            warning [path, auth] "%{name_of service} is reached by this %{what}"
          ),
        ]
      else
        entrances.each_to platform_keys to_platform context,
  },

  open-registry = {
    doc = "A registry that outsiders can reach takes no anonymous uploads",
    severity = 'warning,
    check = fun config =>
      let service = get_record registry config in
      let is_open =
        takes_anonymous_uploads (get_record ["config"] service) (get_record ["env"] service)
      in
      # Without authentication, `loopback-without-auth` has refused that address.
      (if has_none config then [] else listening registry service)
      |> std.array.filter (fun found => found.severity == 'error && is_open)
      |> map (fun found => open_registry found.path "listens on %{found.address}"),
    check_objects = fun context @ { config, given, objects, .. } =>
      let is_open =
        given.oci_registry.files
        |> match {
          [] => [get_record (registry @ ["config"]) config],
          _ => map (fun view => view.values) (of_files "oci_registry" given),
        }
        |> any (fun settings => takes_anonymous_uploads settings given.oci_registry.variables)
      in
      let in_entrance = fun _ { index, path, what, .. } =>
        if is_open && !(asks_who (std.array.at index objects)) then
          open_registry path "this %{what} opens it to the outside"
        else
          []
      in
      if has_none config then [] else entrances.each_to ["oci_registry"] in_entrance context,
  },

  blocked-traffic = {
    doc = "Behind network isolation, a policy admits what a Service or route lets in",
    severity = 'warning,
    check_objects = (import "objects/isolation.ncl").blocked,
  },
}
