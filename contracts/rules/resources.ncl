# The pods that would be applied, generated or from `resources`, are ones that their namespace admits.
let { get, .. } = import "../lib.ncl" in
let { get_record, get_string, kind_of, name_of, namespace_of, of_kind, pod_paths, .. } =
  import "objects/support.ncl"
in
let standards = import "objects/pod_security.ncl" in
let unless_faulty = import "unless_faulty.ncl" in

let enforced = ["metadata", "labels", "pod-security.kubernetes.io/enforce"] in
let rec flat = fun found =>
  let value = unless_faulty [] found in
  if std.is_array value then std.array.flat_map flat value else [value]
in

let refusal = fun level prefix { path, what } =>
  {
    paths = [prefix @ path],
    message = "a `%{level}` pod may not have %{what}",
    help = "its namespace enforces that Pod Security Standard, so no pod would start",
  }
in

# One finding for each security context, with all that it lacks.
let shortfalls = fun level prefix violations =>
  violations
  |> std.array.group (fun { path, .. } => std.serialize 'Json (std.array.drop_last path))
  |> std.record.values
  |> std.array.map (fun group =>
    let { path, .. } = std.array.first group in
    let settings = std.array.dedup (std.array.map (fun { lacks, .. } => lacks) group) in
    let holder = std.array.slice 0 (std.array.length path - 2) path in
    let noun = if holder == ["spec"] then "pod" else "container" in
    {
      paths = [prefix @ (if std.array.length settings > 1 then holder else path)],
      message = "this %{noun} is not `%{level}`, so its namespace would refuse it",
      help = "add to its `securityContext`: %{std.string.join ", " settings}",
    }
  )
in

let refused_pods = fun wants_generated { objects, is_generated, demands, .. } =>
  let namespaces = std.array.group (fun { object, .. } => unless_faulty "" (name_of object)) (of_kind "Namespace" objects) in
  demands
  |> std.array.filter (fun { position, namespace, .. } =>
    std.array.at position is_generated == wants_generated
    && std.record.has_field namespace namespaces
  )
  |> std.array.map (fun { position, namespace, .. } =>
    let object = std.array.at position objects in
    let level = get_string enforced (std.array.first namespaces."%{namespace}").object in
    let steps = std.array.drop_last pod_paths."%{kind_of object}" in
    let violations = flat (std.record.get_or level (fun _ => []) standards (get_record steps object)) in
    let { right, wrong } = std.array.partition (std.record.has_field "what") violations in
    let prefix = [position] @ steps in
    [std.array.map (refusal level prefix) right, shortfalls level prefix wrong]
  )
in

{
  pod-security = {
    doc = "A service's pod is within the Pod Security Standard of its namespace",
    check_objects = refused_pods true,
  },

  resource-security = {
    doc = "A workload in `resources` is within the Pod Security Standard of its namespace",
    severity = 'warning,
    check_objects = refused_pods false,
  },
}
