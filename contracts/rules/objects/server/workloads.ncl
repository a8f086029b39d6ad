# Internal. Pods, the workloads that keep them running, and their disruption budgets.
let support @ { by_field, each, field, get, inside, .. } =
  import "support.ncl"
in
let { is_set, refuse, refuse_if, updated, .. } = support in
let selectors = import "selectors.ncl" in
let in_template = import "pods.ncl" in
let storage = import "storage.ncl" in

let in_restarting = fun kind path pod =>
  if field "restartPolicy" "" pod == "" && !(std.record.has_field "activeDeadlineSeconds" pod) then
    []
  else
    [
      refuse_if
        (!(std.array.elem (field "restartPolicy" "" pod) ["", "Always"]))
        (path @ ["restartPolicy"])
        "the pods of a %{kind} always restart"
        "remove `restartPolicy`; work that ends is a Job",
      refuse_if
        (is_set "activeDeadlineSeconds" pod)
        (path @ ["activeDeadlineSeconds"])
        "the pods of a %{kind} have no deadline"
        "remove it; work that ends is a Job",
    ]
in

let labels_of = fun spec => field "labels" {} (field "metadata" {} (field "template" {} spec)) in

# A StatefulSet gives its pods their host names, and its claims replace volumes of the same name.
let as_member = fun spec =>
  let claims = std.array.map (get ["metadata", "name"] "") (field "volumeClaimTemplates" [] spec) in
  let as_claim = fun volume =>
    if std.array.elem (field "name" "" volume) claims then
      { name = volume.name, persistentVolumeClaim = {} }
    else
      volume
  in
  updated "spec" (fun pod =>
    pod
    |> updated "hostname" (fun _ => "")
    |> updated "subdomain" (fun _ => "")
    |> updated "volumes" (std.array.map as_claim)
  )
in

# The checks of a workload's spec: those that all of them share, and `own`.
let workload = fun kind own =>
  let as_started = if kind == "StatefulSet" then as_member else fun _ template => template in
  let shared = {
    selector = fun spec path selector =>
      if field "matchLabels" {} selector == {} && field "matchExpressions" [] selector == [] then
        refuse
          path
          "an empty selector would claim every pod of the namespace"
          "repeat the pod template's labels under `matchLabels`"
      else
        selectors.in_own_selector (labels_of spec) path selector,
    template = fun spec path template =>
      [
        in_template path (as_started spec template),
        inside "spec" (in_restarting kind) path template,
      ],
  }
  in
  by_field (shared & own)
in

let is_zero = fun count => std.string.is_match "^0+%?$" "%{count}" in
let in_pace = fun surge unavailable path rolling =>
  refuse_if
    (
      is_zero (field "maxSurge" surge rolling)
      && is_zero (field "maxUnavailable" unavailable rolling)
    )
    (path @ [if is_set "maxSurge" rolling then "maxSurge" else "maxUnavailable"])
    "with no pod to add and none to spare, a rollout cannot start"
    "set `maxSurge` or `maxUnavailable` above 0"
in

let not_rolling = fun type path strategy =>
  refuse_if
    (is_set "rollingUpdate" strategy)
    (path @ ["rollingUpdate"])
    "the strategy is %{type}, which has no `rollingUpdate`"
    "remove `rollingUpdate`, or use the type RollingUpdate"
in

let in_deadline = fun path spec =>
  let deadline = field "progressDeadlineSeconds" 600 spec, ready = field "minReadySeconds" 0 spec in
  refuse_if
    (deadline <= ready)
    path
    "a rollout times out after %{deadline} s, and a pod needs %{ready} s to count as ready"
    "set `progressDeadlineSeconds` above `minReadySeconds`"
in

# Its name becomes that of a volume.
let in_claim_template = fun path claim =>
  [
    support.must_be "DnsLabel" (path @ ["metadata", "name"]) (get ["metadata", "name"] "" claim),
    inside "spec" storage.in_claim path claim,
  ]
in

# No contract says this, since the server overlooks it under the strategy OnDelete.
let in_share = fun path share =>
  let is_percentage = std.string.is_match "^0*(?:100|[0-9]{1,2})%$" in
  refuse_if
    (if std.is_number share then share < 0 else !(is_percentage share))
    path
    "`%{share}` is neither a number of pods nor a percentage up to 100%"
    "a number takes no quotes, and neither can be negative or a fraction"
in

let in_daemon_pace = fun path rolling =>
  [
    inside "maxSurge" in_share path rolling,
    inside "maxUnavailable" in_share path rolling,
    in_pace 0 1 path rolling,
    refuse_if
      (!(is_zero (field "maxSurge" 0 rolling) || is_zero (field "maxUnavailable" 1 rolling)))
      (path @ ["maxSurge"])
      "a DaemonSet either adds pods or takes them down during a rollout, not both"
      "set `maxUnavailable: 0`, which is 1 unless given, or remove `maxSurge`",
  ]
in

{
  include in_template,

  in_deployment =
    workload "Deployment" {
      strategy = fun _ path strategy =>
        if field "type" "" strategy == "Recreate" then
          not_rolling "Recreate" path strategy
        else
          inside "rollingUpdate" (in_pace 1 1) path strategy,
      progressDeadlineSeconds = fun spec path _ => in_deadline path spec,
      minReadySeconds = fun spec path _ =>
        if is_set "progressDeadlineSeconds" spec then [] else in_deadline path spec,
    },

  in_daemon_set =
    workload "DaemonSet" {
      updateStrategy = fun _ path strategy =>
        if field "type" "" strategy == "OnDelete" then
          []
        else
          inside "rollingUpdate" in_daemon_pace path strategy,
    },

  in_replica_set = workload "ReplicaSet" {},

  in_stateful_set =
    workload "StatefulSet" {
      updateStrategy = fun _ path strategy =>
        if field "type" "" strategy == "OnDelete" then not_rolling "OnDelete" path strategy else [],
      volumeClaimTemplates = fun _ => each in_claim_template,
    },

  # Its selector is a plain map, and is the pod template's labels unless given.
  in_replication_controller = fun path spec =>
    [
      inside "template" in_template path spec,
      inside "template" (inside "spec" (in_restarting "ReplicationController")) path spec,
      inside "selector" (selectors.in_wanted (labels_of spec)) path spec,
      refuse_if
        (labels_of spec == {} && field "selector" {} spec == {})
        (path @ ["template"])
        "the pods have no labels by which to select them"
        "add `metadata.labels` to the template",
    ],

  in_budget = fun path spec =>
    [
      refuse_if
        (is_set "minAvailable" spec && is_set "maxUnavailable" spec)
        (path @ ["maxUnavailable"])
        "a PodDisruptionBudget has `minAvailable` or `maxUnavailable`, but not both"
        "remove one",
      inside "selector" selectors.in_selector path spec,
    ],
}
