# Internal. What an object names, each as `{ kind, name, path }` and perhaps:
#
#   namespace   where it is, if the object says so
#   keys        `{ key, path }` for each key of a ConfigMap or Secret that is read
#   port        `{ value, path }`, the name or number of a Service's port
let { get, .. } = import "../../lib.ncl" in
let { container_lists, each_item, get_string, kind_of, .. } = import "support.ncl" in
let { pod_steps, .. } = import "inventory.ncl" in
let { flat_map, flatten, .. } = std.array in

# `check path item` for each item at some steps below a path, with the results in one array.
let in_items = fun steps check path value =>
  if std.is_record value && std.record.has_field (std.array.first steps) value then
    flatten (each_item steps (fun below item => check (path @ below) item) value)
  else
    []
in
let in_field = fun field check path value =>
  let found = if std.is_record value then std.record.get_or field null value else null in
  if found == null then [] else check (path @ [field]) found
in
let all_of = fun checks path value => flat_map (fun check => check path value) checks in

let named = fun kind field at holder =>
  let name = get_string [field] holder in
  if name == "" then [] else [{ include [kind, name], path = at @ [field] }]
in
let with = fun field value => std.array.map (std.record.insert field value) in

let with_keys = fun kind field path source =>
  let key_of = fun at holder =>
    let key = get_string ["key"] holder in
    if key == "" then [] else [{ include key, path = at @ ["key"] }]
  in
  let keys = key_of path source @ in_items ["items"] key_of path source in
  let is_optional = get ["optional"] false source == true in
  if is_optional then [] else with "keys" keys (named kind field path source)
in

let in_config_map = with_keys "ConfigMap" "name", in_secret = with_keys "Secret" "name" in

let in_container =
  let either = fun config_map secret =>
    all_of [in_field config_map in_config_map, in_field secret in_secret]
  in
  all_of [
    in_items ["env"] (in_field "valueFrom" (either "configMapKeyRef" "secretKeyRef")),
    in_items ["envFrom"] (either "configMapRef" "secretRef"),
  ]
in

let in_volume =
  let config_map = in_field "configMap" in_config_map in
  all_of [
    config_map,
    in_field "secret" (with_keys "Secret" "secretName"),
    in_field "persistentVolumeClaim" (named "PersistentVolumeClaim" "claimName"),
    in_items ["projected", "sources"] (all_of [config_map, in_field "secret" in_secret]),
  ]
in

# `serviceAccount` is the old spelling, which counts only without the new one.
let in_account = fun path pod =>
  let is_old = get_string ["serviceAccountName"] pod == "" in
  named "ServiceAccount" (if is_old then "serviceAccount" else "serviceAccountName") path pod
in

let in_pod =
  all_of (
    [in_account, in_items ["volumes"] in_volume]
    @ std.array.map (fun list => in_items [list] in_container) container_lists
  )
in

let with_port = fun steps at backend =>
  let value = get steps null backend in
  let is_port = std.is_number value || std.is_string value in
  if is_port then with "port" { include value, path = at @ steps } else std.function.id
in
let with_namespace = fun holder =>
  let namespace = get_string ["namespace"] holder in
  if namespace == "" then std.function.id else with "namespace" namespace
in

let in_ingress =
  let in_backend =
    in_field "service" (fun path service =>
      let field = if get_string ["port", "name"] service == "" then "number" else "name" in
      # To AWS's load balancer controller, this names an annotation and no Service.
      if get_string ["port", "name"] service == "use-annotation" then
        []
      else
        named "Service" "name" path service |> with_port ["port", field] path service
    )
  in
  all_of [
    in_field "defaultBackend" in_backend,
    in_items ["rules"] (in_items ["http", "paths"] (in_field "backend" in_backend)),
  ]
in

let in_route =
  in_items ["rules"] (
    in_items ["backendRefs"] (fun path backend =>
      if get ["kind"] "Service" backend == "Service" && get_string ["group"] backend == "" then
        named "Service" "name" path backend
        |> with_port ["port"] path backend
        |> with_namespace backend
      else
        []
    )
  )
in

let by_own_kind = fun path target =>
  let has_group = get_string ["apiVersion"] target != "" in
  named (if has_group then kind_of target else get_string ["kind"] target) "name" path target
in

let in_binding =
  all_of [
    in_field "roleRef" by_own_kind,
    in_items ["subjects"] (fun path subject =>
      if get_string ["kind"] subject == "ServiceAccount" then
        with_namespace subject (by_own_kind path subject)
      else
        []
    ),
  ]
in

let by_kind = {
  ClusterRoleBinding = in_binding,
  GRPCRoute = in_field "spec" in_route,
  HTTPRoute = in_field "spec" in_route,
  HorizontalPodAutoscaler = in_field "spec" (in_field "scaleTargetRef" by_own_kind),
  Ingress = in_field "spec" in_ingress,
  RoleBinding = in_binding,
  StatefulSet = in_field "spec" (named "Service" "serviceName"),
}
in

fun path object =>
  let steps = pod_steps object in
  (if steps == [] then [] else in_pod (path @ steps) (get steps {} object))
  @ std.record.get_or (kind_of object) (fun _ _ => []) by_kind path object
