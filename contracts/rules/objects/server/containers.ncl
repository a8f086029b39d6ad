# Internal. One container: its ports, variables, probes, hooks and mounts.
let support @ { by_field_with, distinct, each, exactly_one, field, forbid, get, inside, .. } =
  import "support.ncl"
in
let { is_given, is_set, located_in, must_be, refuse, refuse_if, repeated, .. } = support in
let compute = import "compute.ncl" in
let isolation = import "isolation.ncl" in

# The ports that located containers, which run at the same time, take on their node.
let in_host_ports = fun containers =>
  let key = fun port =>
    if is_given "hostPort" port then
      let protocol = if is_given "protocol" port then port.protocol else "TCP" in
      "%{field "hostIP" "" port}:%{port.hostPort}/%{protocol}"
    else
      ""
  in
  containers
  |> std.array.flat_map (fun { at, item } => located_in "ports" at item)
  |> repeated key
  |> std.array.map (fun { at, item } =>
    refuse (at @ ["hostPort"]) "the node's port %{item.hostPort} is taken twice" "change one"
  )
in

let in_source = fun path source =>
  let sources = ["secretKeyRef", "configMapKeyRef", "fieldRef", "resourceFieldRef"] in
  if std.record.length source == 1
  && (is_set "secretKeyRef" source || is_set "configMapKeyRef" source) then
    []
  else
    [
      exactly_one sources "`valueFrom`" path source,
      inside "fieldRef" (inside "fieldPath" (must_be "FieldForVariable")) path source,
      inside "resourceFieldRef" compute.in_divisor path source,
    ]
in

let in_variable = fun path variable =>
  if std.record.get_or "valueFrom" null variable == null then
    []
  else if field "value" "" variable != "" then
    refuse (path @ ["valueFrom"]) "a variable has `value` or `valueFrom`, but not both" "remove one"
  else
    in_source (path @ ["valueFrom"]) variable.valueFrom
in

let in_probe = exactly_one ["httpGet", "tcpSocket", "grpc", "exec"] "a probe" in

let in_deciding_probe = fun _ path probe =>
  [
    in_probe path probe,
    refuse_if
      (field "successThreshold" 1 probe > 1)
      (path @ ["successThreshold"])
      "a %{std.array.last path} succeeds at its first success"
      "remove `successThreshold`, which is for the readinessProbe",
  ]
in

let in_hook = fun pod path hook =>
  let seconds = get ["sleep", "seconds"] 0 hook in
  let grace = field "terminationGracePeriodSeconds" 30 pod in
  [
    exactly_one ["exec", "httpGet", "sleep", "tcpSocket"] "a hook" path hook,
    refuse_if
      (seconds > 0 && seconds > grace)
      (path @ ["sleep", "seconds"])
      "the hook sleeps %{seconds} s, and the pod is killed after %{grace} s"
      "sleep less, or raise the pod's `terminationGracePeriodSeconds`",
  ]
in

let in_mount_options = fun container path mount =>
  let propagation = field "mountPropagation" "None" mount in
  let is_recursive = field "recursiveReadOnly" "Disabled" mount != "Disabled" in
  [
    refuse_if
      (is_given "subPath" mount && is_given "subPathExpr" mount)
      (path @ ["subPathExpr"])
      "a mount has `subPath` or `subPathExpr`, but not both"
      "remove one",
    refuse_if
      (propagation == "Bidirectional" && !(get ["securityContext", "privileged"] false container))
      (path @ ["mountPropagation"])
      "only a privileged container can share its mounts with the node"
      "use HostToContainer, or set `securityContext.privileged`",
    refuse_if
      (is_recursive && (!(is_given "readOnly" mount) || propagation != "None"))
      (path @ ["recursiveReadOnly"])
      "`recursiveReadOnly` is for a read-only mount that does not propagate"
      "set `readOnly: true`, and remove any `mountPropagation`",
  ]
in

let in_mount = fun within path mount =>
  if std.record.has_field "subPathExpr" mount
  || std.record.has_field "mountPropagation" mount
  || std.record.has_field "recursiveReadOnly" mount then
    in_mount_options within.container path mount
  else
    []
in

let in_device = fun pod container path device =>
  let name = field "name" "" device, mounts = field "volumeMounts" [] container in
  let is_unclaimed = fun volume =>
    field "name" "" volume == name
    && !(is_set "persistentVolumeClaim" volume || is_set "ephemeral" volume)
  in
  let mounted = fun key value => std.array.any (fun mount => field key "" mount == value) mounts in
  [
    refuse_if
      (std.array.any is_unclaimed (field "volumes" [] pod))
      (path @ ["name"])
      "the volume `%{name}` is no claim, so it cannot be a block device"
      "list it under `volumeMounts`",
    refuse_if
      (mounted "name" name || mounted "mountPath" (field "devicePath" "" device))
      path
      "this volume or path is also in `volumeMounts`"
      "use it either as a device or as a folder",
  ]
in

let in_resize_policy = fun pod path policy =>
  refuse_if
    (std.array.map (field "restartPolicy" "") [pod, policy] == ["Never", "RestartContainer"])
    (path @ ["restartPolicy"])
    "the pod never restarts a container, not even to resize it"
    "use NotRequired"
in

let in_readiness = fun path probe =>
  if std.record.get_or "terminationGracePeriodSeconds" null probe == null then
    in_probe path probe
  else
    refuse
      (path @ ["terminationGracePeriodSeconds"])
      "a readinessProbe never stops a container, so it has no grace period"
      "remove it"
in

let in_fields =
  by_field_with {
    ports = fun _ path ports => distinct "name" "ports" path ports,
    env = fun _ path variables => each in_variable path variables,
    envFrom = fun _ => each (exactly_one ["configMapRef", "secretRef"] "an entry of `envFrom`"),
    resources = fun within path resources => compute.in_resources within.pod path resources,
    resizePolicy = fun { pod, .. } path policies =>
      [distinct "resourceName" "policies" path policies, each (in_resize_policy pod) path policies],
    livenessProbe = in_deciding_probe,
    startupProbe = in_deciding_probe,
    readinessProbe = fun _ => in_readiness,
    lifecycle = fun { pod, .. } path hooks =>
      std.array.map (fun hook => inside hook (in_hook pod) path hooks) ["postStart", "preStop"],
    securityContext = fun within path context => isolation.in_context within.pod path context,
    volumeMounts = fun within path mounts =>
      [distinct "mountPath" "mounts" path mounts, each (in_mount within) path mounts],
    volumeDevices = fun { pod, container } path devices =>
      [
        distinct "name" "devices" path devices,
        distinct "devicePath" "devices" path devices,
        each (in_device pod container) path devices,
      ],
  }
in

let in_container = fun pod path container =>
  if field "image" "" container == "" then
    [
      refuse (path @ ["image"]) "this container has no image" "add `image`",
      in_fields { include [pod, container] } path container,
    ]
  else
    in_fields { include [pod, container] } path container
in
{
  include [in_container, in_host_ports],

  in_init_container = fun pod path container =>
    [
      in_container pod path container,
      in_host_ports [{ at = path, item = container }],
      if field "restartPolicy" "" container == "Always" then
        []
      else
        forbid
          ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"]
          "is not for an init container, which runs to its end"
          "remove it, or make this a sidecar with `restartPolicy: Always`"
          path
          container,
    ],
}
