# No two things claim one port, name or host.
let { get, .. } = import "../lib.ncl" in
let { all_services, clashes, name_at, .. } = import "support.ncl" in
let { each_item, get_string, kind_of, name_of, namespace_of, of_kind, pod_paths, .. } =
  import "objects/support.ncl"
in
let has = std.record.has_field in
let unless_faulty = import "unless_faulty.ncl" in

let same_keys =
  clashes
    (fun { path, service } => if service.deployment == 'disabled then "" else name_at path)
    (fun earlier later =>
      {
        paths = [later.path, earlier.path],
        message = "two services would be called `%{name_at later.path}`",
        help = "rename one of them: `_` and `-` count as the same",
      }
    )
in

# `resources` may replace these on purpose.
let is_replaceable = std.string.is_match "^(?:LimitRange|NetworkPolicy|ResourceQuota)$" in

let same_objects = fun { objects, displaced, is_generated, .. } =>
  let applied = std.array.length objects in
  let is_given = fun index => index < applied && !(std.array.at index is_generated) in
  let claim = fun index object =>
    let kind = kind_of object, name = name_of object, namespace = namespace_of object in
    {
      include index,
      # Of two services' objects, the workload says best what is wrong.
      is_workload = unless_faulty false (has kind pod_paths),
      key =
        if name == "" || (index >= applied && is_replaceable kind) then
          ""
        else
          "%{kind} %{namespace}%{if namespace == "" then "" else "/"}%{name}",
    }
  in
  let twice = fun earlier later =>
    let name = fun { index, .. } => [index, "metadata", "name"] in
    let is_by_hand = is_given earlier.index || is_given later.index in
    {
      paths = if is_given later.index || !is_by_hand then [name later, name earlier] else [name earlier, name later],
      message = "%{later.key} would be rendered twice",
      help =
        if is_by_hand then
          "rename this one; to change a service's own object, patch it"
        else
          "give one of the two services another name or namespace",
    }
  in
  let claims = std.array.map_with_index claim (objects @ displaced) in
  let { right, wrong } = std.array.partition (fun claim => claim.is_workload) claims in
  std.array.map (clashes (fun claim => claim.key) twice) [right, wrong]
in

{
  unique-port = {
    doc = "Local services have different ports",
    check = fun config =>
      let port = fun { service, .. } =>
        if has "local_config" service then "%{service.local_config.port}" else ""
      in
      let report = fun earlier later =>
        {
          paths = [later.path @ ["local_config", "port"], earlier.path @ ["local_config", "port"]],
          message = "two local services listen on port %{port later}",
          help = "give %{std.array.last earlier.path} or %{std.array.last later.path} another port",
        }
      in
      clashes port report (all_services config),
  },

  unique-name = {
    doc = "Services, and the Kubernetes objects that are rendered, have different names",
    check = fun config =>
      if has "custom_services" config.services then same_keys (all_services config) else [],
    check_objects = same_objects,
  },

  unique-host = {
    doc = "No two ingresses take the same requests",
    severity = 'warning,
    check_objects = fun { objects, .. } =>
      let routes = fun { index, object } =>
        object
        |> each_item ["spec", "rules"] (fun steps rule =>
          rule
          |> each_item ["http", "paths"] (fun _ route =>
            {
              path = [index] @ steps @ ["host"],
              address = "%{get_string ["host"] rule}%{get ["path"] "/" route}",
              key = "%{address} %{get ["pathType"] "" route}",
            }
          )
        )
        |> std.array.flatten
      in
      let report = fun earlier later =>
        {
          paths = [later.path, earlier.path],
          message = "two ingresses take the requests for %{later.address}",
          help = "give one of them another host or path",
        }
      in
      of_kind "Ingress" objects
      |> std.array.flat_map (fun ingress => unless_faulty [] (routes ingress))
      |> clashes (fun route => route.key) report,
  },
}
