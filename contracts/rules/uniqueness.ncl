# No two things claim one port, name or host.
let { get, .. } = import "../lib.ncl" in
let { all_services, clashes, each_companion, is_running, name_at, .. } = import "support.ncl" in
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

# The volumes that Compose names.
let named_volumes = fun { path, service } =>
  let local = std.record.get_or "local_config" {} service in
  let owner = name_at path in
  let claim = fun place key volume =>
    {
      path = place,
      include owner,
      is_local = has "local_config" service,
      is_named = has "name" volume,
      name = get ["name"] "%{owner}-%{name_at [key]}" volume,
    }
  in
  let stated = fun holder settings =>
    let volumes = std.record.get_or "volumes" {} settings in
    std.record.to_array volumes
    |> std.array.filter (fun { value, .. } =>
      get ["type"] 'persistent value == 'persistent && !(has "from" value)
    )
    |> std.array.map (fun { field, value } => claim (holder @ ["volumes", field]) field value)
  in
  if is_running service && (has "image" service || has "image" local || has "build" local) then
    stated path service
    @ std.array.flatten (std.array.flatten (each_companion stated path service))
    @ (if has "data_dir" local then [claim (path @ ["local_config", "data_dir"]) "data" {}] else [])
  else
    []
in

let same_volumes = fun services =>
  let report = fun earlier later =>
    let is_meant = earlier.owner == later.owner || (earlier.is_named && later.is_named) in
    if is_meant || !(earlier.is_local || later.is_local) then
      []
    else
      {
        paths = [later.path, earlier.path],
        message = "%{earlier.owner} and %{later.owner} would share the volume `%{later.name}`",
        help = "give one of the two another `name`; to share a volume, use `from`",
      }
  in
  services
  |> std.array.flat_map (fun entry => unless_faulty [] (named_volumes entry))
  |> clashes (fun claim => claim.name) report
in

let taken_aliases = fun services =>
  let by_name = std.array.group (fun { path, .. } => name_at path) services in
  let in_alias = fun path index alias =>
    std.record.get_or alias [] by_name
    |> std.array.filter (fun other => other.path != path && has "local_config" other.service)
    |> std.array.map (fun other =>
      {
        paths = [path @ ["aliases", index], other.path],
        message = "this alias is the name of another service, whose callers may end up here",
        help = "choose another",
      }
    )
  in
  services
  |> std.array.map (fun { path, service } =>
    std.array.map_with_index (in_alias path) (std.record.get_or "aliases" [] service)
  )
in

# One Service may have a number for both protocols.
let same_node_ports = fun { objects, unusual_services, .. } =>
  let claims = fun index =>
    std.array.at index objects
    |> each_item ["spec", "ports"] (fun steps port =>
      { include index, path = [index] @ steps @ ["nodePort"], number = get ["nodePort"] 0 port }
    )
  in
  let report = fun earlier later =>
    if earlier.index == later.index then
      []
    else
      {
        paths = [later.path, earlier.path],
        message = "two Services take the node port %{later.number}",
        help = "change one, or leave it out for the cluster to choose",
      }
  in
  std.array.flat_map (fun index => unless_faulty [] (claims index)) unusual_services
  |> clashes (fun { number, .. } => if number == 0 then "" else "%{number}") report
in

# A block's port is the main port's number on the host, so that one is not counted twice.
let host_ports = fun { path, service } =>
  let local = std.record.get_or "local_config" {} service in
  let own = path, owner = std.array.last path in
  let claim = fun steps number protocol =>
    { path = own @ steps, include [owner, number, protocol] }
  in
  let ports = std.record.get_or "ports" {} service in
  let is_replaced = fun name =>
    has "port" local && (name == "http" || std.record.length ports == 1)
  in
  let stated = fun name =>
    let port = ports."%{name}" in
    let fields =
      (if has "publish" port then ["publish"] else [])
      @ (if has "binary_path" local then ["port"] else [])
    in
    (if is_replaced name then [] else fields)
    |> std.array.filter (fun field => field == "publish" || port.port != get ["publish"] 0 port)
    |> std.array.map (fun field => claim ["ports", name, field] port."%{field}" port.protocol)
  in
  (if has "port" local then [claim ["local_config", "port"] local.port 'tcp] else [])
  @ (if is_running service then std.array.flat_map stated (std.record.fields ports) else [])
in

# `resources` may replace these on purpose.
let is_replaceable = std.string.is_match "^(?:LimitRange|NetworkPolicy|ResourceQuota)$" in

let same_objects = fun { objects, displaced, is_generated, is_untouched, .. } =>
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
      paths =
        if is_given later.index || !is_by_hand then
          [name later, name earlier]
        else
          [name earlier, name later],
      message = "%{later.key} would be rendered twice",
      help =
        if is_by_hand then
          "rename this one; to change a service's own object, patch it"
        else
          "give one of the two services another name or namespace",
    }
  in
  # Of two generated objects with one name, the second is always displaced.
  let suspects = if is_untouched && displaced == [] then [] else objects @ displaced in
  let claims = std.array.map_with_index claim suspects in
  let { right, wrong } = std.array.partition (fun claim => claim.is_workload) claims in
  std.array.map (clashes (fun claim => claim.key) twice) [right, wrong]
in

{
  unique-port = {
    doc = "No two services take one port of the host",
    check = fun config =>
      let report = fun earlier later =>
        let owners = std.array.dedup [earlier.owner, later.owner] in
        {
          paths = [later.path, earlier.path],
          message =
            if earlier.owner == later.owner then
              "%{later.owner} takes port %{later.number} of the host twice"
            else
              "two local services listen on port %{later.number}",
          help = "give %{std.string.join " or " owners} another port",
        }
      in
      all_services config
      |> std.array.filter (fun { service, .. } =>
        unless_faulty false (has "local_config" service || has "ports" service)
      )
      |> std.array.flat_map (fun entry => unless_faulty [] (host_ports entry))
      |> clashes (fun { number, protocol, .. } => "%{number}/%{protocol}") report,
    check_objects = same_node_ports,
  },

  unique-name = {
    doc = "Services, their volumes and the rendered Kubernetes objects have different names",
    check = fun config =>
      if has "custom_services" config.services then
        let services = all_services config in
        let is_local = fun { service, .. } => unless_faulty false (has "local_config" service) in
        # Among services in a cluster, these clashes are those of their objects.
        let under_compose = [same_volumes services, taken_aliases services] in
        [same_keys services, if std.array.any is_local services then under_compose else []]
      else
        [],
    check_objects = same_objects,
  },

  unique-selector = {
    doc = "A service's `selector` matches no pod of another workload",
    severity = 'warning,
    check_objects = fun { objects, unusual, is_generated, .. } =>
      let { by_labels, .. } = import "objects/inventory.ncl" in
      let pods = by_labels objects in
      let in_workload = fun { position, namespace, .. } =>
        let workload = std.array.at position objects in
        let selector = get ["spec", "selector"] {} workload in
        let is_other = fun pod => pod.workload != name_of workload in
        let other = pods.first_selected is_other namespace selector in
        if std.array.at position is_generated && selector != {} && std.is_record other then
          {
            paths = [[position, "spec", "selector"]],
            message = "the selector of %{name_of workload} also matches %{other.workload}'s pods",
            help = "add a label that only this service's pods have",
          }
        else
          []
      in
      std.array.map in_workload unusual,
  },

  unique-host = {
    doc = "No two ingresses take the same requests",
    severity = 'warning,
    check_objects = fun context =>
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
      of_kind "Ingress" context
      |> std.array.flat_map (fun ingress => unless_faulty [] (routes ingress))
      |> clashes (fun route => route.key) report,
  },
}
