# Internal. What the rules about Kubernetes objects share.
let { get, .. } = import "../../lib.ncl" in
let unless_faulty = import "../unless_faulty.ncl" in

{
  # `get` for free data, where a field may hold anything.
  get_array = fun path value =>
    let found = get path [] value in
    if std.is_array found then found else [],

  get_record = fun path value =>
    let found = get path {} value in
    if std.is_record found then found else {},

  get_string = fun path value =>
    let found = get path "" value in
    if std.is_string found then found else "",

  # Calls `check path item` for each item of the array at a path.
  each_item = fun steps check value =>
    get_array steps value
    |> std.array.map_with_index (fun index item => check (steps @ [index]) item),

  # An object's kind, with its API group unless that is built in: Knative has a Service too.
  kind_of = fun object =>
    let kind = get_string ["kind"] object, version = get_string ["apiVersion"] object in
    let group = std.array.at_or 0 "" (std.string.split "/" version) in
    if std.string.is_match "^[^.]*$|\\.k8s\\.io$" group then kind else "%{kind}.%{group}",

  # Where each kind of workload has its pod, and where a pod has its containers.
  pod_paths =
    let template = ["spec", "template", "spec"] in
    {
      CronJob = ["spec", "jobTemplate"] @ template,
      DaemonSet = template,
      Deployment = template,
      Job = template,
      Pod = ["spec"],
      ReplicaSet = template,
      ReplicationController = template,
      StatefulSet = template,
    },
  # A custom kind most likely keeps its pod where a Deployment does.
  pod_path = fun kind => std.record.get_or kind pod_paths.Deployment pod_paths,
  container_lists = ["containers", "initContainers"],

  # Calls `check index object` for each object of a kind, in what `check_objects` is given.
  each_of_kind = fun kind check { objects, positions, .. } =>
    std.record.get_or kind [] positions
    |> std.array.map (fun index =>
      let object = std.array.at index objects in
      if kind_of object == kind then check index object else []
    ),

  # Those objects as `{ index, object }`, but for the ones whose version is faulty.
  of_kind = fun kind context =>
    each_of_kind kind (fun index object => [{ include [index, object] }]) context
    |> std.array.flat_map (unless_faulty []),

  # The objects of a kind in `resources` that took the place of a generated one.
  replacements = fun kind context =>
    let key = fun object => "%{namespace_of object}/%{name_of object}" in
    let lost = std.array.filter (fun one => one.kind == kind) context.displaced in
    let keys = std.array.group key lost in
    (if keys == {} then [] else of_kind kind context)
    |> std.array.filter (fun { object, .. } => std.record.has_field (key object) keys),

  is_label = std.string.is_match "^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$",
  name_of = get_string ["metadata", "name"],
  namespace_of = get_string ["metadata", "namespace"],
}
