# Internal. A Pod. The server fills in more of it than of a template, and then demands more.
let support @ { by_field, each, field, inside, is_given, is_set, refuse_if, .. } =
  import "support.ncl"
in
let in_template = import "pods.ncl" in
let { with_label_keys, .. } = import "scheduling.ncl" in

let in_image = fun path image =>
  refuse_if (image != std.string.trim image) path "the image has a space around it" "remove it"
in

let in_spec =
  by_field {
    containers = fun _ => each (inside "image" in_image),
    initContainers = fun _ => each (inside "image" in_image),
    nodeName = fun spec path node =>
      refuse_if
        (node != "" && is_given "schedulingGates" spec)
        path
        "a pod that waits at a scheduling gate cannot have a node yet"
        "remove `nodeName` or `schedulingGates`",
    overhead = fun spec path amounts =>
      refuse_if
        (amounts != {} && !(is_set "runtimeClassName" spec))
        path
        "a pod's overhead comes from its RuntimeClass"
        "remove it",
  }
in

# On the node's network each port is the node's, and a limit is also a request unless one is given.
let with_defaults = fun pod =>
  let with_host_port = fun port =>
    if is_given "hostNetwork" pod && !(is_given "hostPort" port) then
      std.record.update "hostPort" (field "containerPort" 0 port) port
    else
      port
  in
  let with_requests = fun resources =>
    let given = field "requests" {} resources in
    let limits =
      field "limits" {} resources
      |> std.record.filter (fun name _ => !(std.record.has_field name given))
    in
    std.record.update "requests" (limits & given) resources
  in
  let completed = fun container =>
    container
    |> support.updated "ports" (std.array.map with_host_port)
    |> support.updated "resources" with_requests
  in
  pod
  |> support.updated "containers" (std.array.map completed)
  |> support.updated "initContainers" (std.array.map completed)
  |> support.updated "resources" with_requests
in

fun path pod =>
  let labels = field "labels" {} (field "metadata" {} pod) in
  let completed = fun spec => with_label_keys labels (with_defaults spec) in
  [in_template path (support.updated "spec" completed pod), inside "spec" in_spec path pod]
