# Internal. The spec of a HorizontalPodAutoscaler, in either version.
let support @ { by_field, each, field, forbid, inside, is_set, needs, refuse_if, .. } =
  import "support.ncl"
in
let { amount, .. } = import "../../../quantities.ncl" in

# For each type of metric, the field that describes it and the targets that it can have.
let types = {
  Resource = { key = "resource", targets = ["averageUtilization", "averageValue"], one = true },
  ContainerResource = { key = "containerResource", targets = Resource.targets, one = true },
  Pods = { key = "pods", targets = ["averageValue"], one = false },
  Object = { key = "object", targets = ["value", "averageValue"], one = false },
  External = { key = "external", targets = ["value", "averageValue"], one = true },
}
in

let in_target = fun type path target =>
  let in_positive = fun at quantity =>
    refuse_if (amount quantity <= 0) at "a target must be above 0" "raise it"
  in
  [
    refuse_if
      (!(std.array.any (fun key => is_set key target) type.targets))
      path
      "the target of this metric needs %{support.listing "or" type.targets}"
      "add the value to aim for",
    if type.one then support.at_most_one type.targets "this target" path target else [],
    inside "value" in_positive path target,
    inside "averageValue" in_positive path target,
  ]
in

let in_metric = fun path metric =>
  let type = types."%{metric.type}" in
  let others =
    std.record.values types
    |> std.array.map (fun one => one.key)
    |> std.array.filter ((!=) type.key)
  in
  [
    needs type.key "a metric of the type %{metric.type}" "add it, or change `type`" path metric,
    if is_set type.key metric then
      forbid others "is not for the type %{metric.type}" "make it a metric of its own" path metric
    else
      [],
    inside type.key (inside "target" (in_target type)) path metric,
  ]
in

let in_reference = fun path reference =>
  let version = field "apiVersion" "" reference, kind = field "kind" "" reference in
  refuse_if
    (
      !(std.string.is_match "^[^/]+/[^/]*$" version)
      && (kind != "ReplicationController" || std.string.contains "/" version)
    )
    (path @ ["apiVersion"])
    "the `apiVersion` must name the group of the %{kind} to scale"
    "such as `apiVersion: apps/v1`"
in

let in_direction = fun _ path rules =>
  refuse_if
    (field "policies" null rules == [])
    (path @ ["policies"])
    "an empty list of policies allows no scaling"
    "remove it for the default, or set `selectPolicy: Disabled`"
in

by_field {
  scaleTargetRef = fun _ => in_reference,
  maxReplicas = fun spec path most =>
    refuse_if
      (most < field "minReplicas" 1 spec)
      path
      "`maxReplicas` is below `minReplicas`, which is %{spec.minReplicas}"
      "raise it, or lower `minReplicas`",
  metrics = fun _ => each in_metric,
  behavior = fun _ => by_field { scaleDown = in_direction, scaleUp = in_direction },
}
