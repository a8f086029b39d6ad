# Internal. The ways by which traffic from outside the cluster comes to pods.
let { get, .. } = import "../../lib.ncl" in
let { get_array, get_record, get_string, kind_of, name_of, namespace_of, of_kind, .. } =
  import "support.ncl"
in
let { pod_steps, .. } = import "inventory.ncl" in
let references_of = import "references.ncl" in
let { filter, flat_map, map, .. } = std.array in
let unless_faulty = import "../unless_faulty.ncl" in

let route_kinds = ["Ingress", "HTTPRoute", "GRPCRoute"] in

let direct = fun { index, object } =>
  let type = get_string ["spec", "type"] object, all = get_array ["spec", "ports"] object in
  let entrance = fun field what =>
    [{ include [index, what], path = [index, "spec", field], service = object, ports = all }]
  in
  if type == "NodePort" || type == "LoadBalancer" then
    entrance "type" type
  else if get_array ["spec", "externalIPs"] object != [] then
    entrance "externalIPs" "external address"
  else
    []
in

let routed = fun services index route =>
  references_of [index] route
  |> flat_map (fun reference =>
    let namespace = std.record.get_or "namespace" (namespace_of route) reference in
    let wanted = get ["port", "value"] null reference in
    let is_meant = fun port =>
      wanted == null || get ["port"] 0 port == wanted || get ["name"] "" port == wanted
    in
    std.record.get_or "%{namespace}/%{reference.name}" [] services
    |> map (fun { object, .. } =>
      {
        include index,
        what = kind_of route,
        path = reference.path,
        service = object,
        ports = filter is_meant (get_array ["spec", "ports"] object),
      }
    )
  )
in

{
  # Each as `{ index, path, what, service, ports }`: the object and the field that open it, a word
  # for it, and the Service and those of its ports that it leads to.
  all = fun context =>
    let services = of_kind "Service" context in
    let key = fun { object, .. } => unless_faulty "" "%{namespace_of object}/%{name_of object}" in
    let by_name = std.array.group key services in
    let routes = flat_map (fun kind => of_kind kind context) route_kinds in
    # A routine Service is open only inside the cluster.
    let unusual = { objects = context.objects, positions.Service = context.unusual_services } in
    map direct (of_kind "Service" unusual)
    @ map (fun { index, object } => routed by_name index object) routes
    |> flat_map (unless_faulty []),

  is_routed = fun entrance => std.array.elem entrance.what route_kinds,

  pod_labels = fun workload =>
    get_record (std.array.drop_last (pod_steps workload) @ ["metadata", "labels"]) workload,

  leads_to = fun workload { service, .. } =>
    let selector = get_record ["spec", "selector"] service, labels = pod_labels workload in
    namespace_of service == namespace_of workload
    && selector != {}
    && std.array.all
      (fun key => get [key] null labels == selector."%{key}")
      (std.record.fields selector),

  # Calls `check key entrance` for each that leads to one of these built-in services.
  each_to = fun keys check context @ { objects, given, .. } =>
    let entrances = all context in
    filter (fun key => std.record.has_field key given) keys
    |> map (fun key =>
      let workload = std.array.at given."%{key}".position objects in
      map (fun one => if leads_to workload one then check key one else []) entrances
    ),
}
