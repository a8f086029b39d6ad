# Internal. Where a pod may run: affinities, tolerations and spread.
let support @ { by_field, each, each_text, field, inside, is_given, is_set, .. } =
  import "support.ncl"
in
let { located, refuse, refuse_if, repeated, .. } = support in
let { in_node_selector, in_node_term, in_selector, .. } = import "selectors.ncl" in

let required = "requiredDuringSchedulingIgnoredDuringExecution" in
let preferred = "preferredDuringSchedulingIgnoredDuringExecution" in

# Keys whose values are taken from the pod's own labels, and added to the term's selector.
let in_label_keys = fun term path keys =>
  refuse_if
    (keys != [] && !(is_set "labelSelector" term))
    path
    "`%{std.array.last path}` adds to a `labelSelector`, and there is none"
    "add `labelSelector`, which may be `{}`"
in

# The server takes a key that the selector has twice for one that it has added itself.
let in_match_keys = fun term path keys =>
  let selector = field "labelSelector" {} term in
  let selected =
    std.record.fields (field "matchLabels" {} selector)
    @ std.array.map (field "key" "") (field "matchExpressions" [] selector)
  in
  let in_key = fun at key =>
    refuse_if
      (std.array.length (std.array.filter ((==) key) selected) > 1)
      at
      "the `labelSelector` beside this selects by `%{key}` already"
      "remove it here, or there"
  in
  [in_label_keys term path keys, each_text in_key path keys]
in

let in_pod_term =
  by_field {
    labelSelector = fun _ => in_selector,
    namespaceSelector = fun _ => in_selector,
    mismatchLabelKeys = in_label_keys,
    matchLabelKeys = fun term path keys =>
      let in_key = fun at key =>
        refuse_if
          (std.array.elem key (field "mismatchLabelKeys" [] term))
          at
          "the label `%{key}` cannot both match and differ"
          "remove it here, or from `mismatchLabelKeys`"
      in
      [in_match_keys term path keys, each_text in_key path keys],
  }
in

let in_pod_affinity = fun _ path affinity =>
  [
    inside required (each in_pod_term) path affinity,
    inside preferred (each (inside "podAffinityTerm" in_pod_term)) path affinity,
  ]
in

let in_constraint =
  by_field {
    labelSelector = fun _ => in_selector,
    matchLabelKeys = in_match_keys,
    minDomains = fun constraint path _ =>
      refuse_if
        (field "whenUnsatisfiable" "" constraint != "DoNotSchedule")
        path
        "`minDomains` is only for a constraint that must hold"
        "remove it, or set `whenUnsatisfiable: DoNotSchedule`",
  }
in
{
  # A Pod's selectors gain a requirement for each of their `matchLabelKeys` among its labels.
  with_label_keys = fun labels =>
    let { updated, .. } = support in
    let in_term = fun term =>
      let added =
        field "matchLabelKeys" [] term
        |> std.array.filter (fun key => std.is_string key && std.record.has_field key labels)
        |> std.array.map (fun label => { key = label, operator = "Exists" })
      in
      let extended = fun one =>
        std.record.update "matchExpressions" (field "matchExpressions" [] one @ added) one
      in
      updated "labelSelector" extended term
    in
    let in_terms = fun affinity =>
      affinity
      |> updated required (std.array.map in_term)
      |> updated preferred (std.array.map (updated "podAffinityTerm" in_term))
    in
    fun pod =>
      pod
      |> updated "topologySpreadConstraints" (std.array.map in_term)
      |> updated "affinity" (fun all =>
        all |> updated "podAffinity" in_terms |> updated "podAntiAffinity" in_terms
      ),

  in_affinity =
    by_field {
      nodeAffinity = fun _ path affinity =>
        [
          inside required in_node_selector path affinity,
          inside preferred (each (inside "preference" in_node_term)) path affinity,
        ],
      podAffinity = in_pod_affinity,
      podAntiAffinity = in_pod_affinity,
    },

  in_toleration = fun path toleration =>
    [
      if field "operator" "" toleration == "Exists" then
        refuse_if
          (is_given "value" toleration)
          (path @ ["value"])
          "a toleration with the operator Exists has no value"
          "remove `value`, or use the operator Equal"
      else
        refuse_if
          (!(is_given "key" toleration))
          path
          "this toleration names no taint"
          "add `key`, or tolerate every taint with `operator: Exists`",
      refuse_if
        (is_set "tolerationSeconds" toleration && field "effect" "" toleration != "NoExecute")
        (path @ ["tolerationSeconds"])
        "`tolerationSeconds` delays an eviction, and only NoExecute evicts"
        "set `effect: NoExecute`, or remove it",
    ],

  in_spread = fun path constraints =>
    let key = fun one => "%{field "topologyKey" "" one} and %{field "whenUnsatisfiable" "" one}" in
    [
      each in_constraint path constraints,
      repeated key (located path constraints)
      |> std.array.map (fun { at, item } =>
        refuse (at @ ["topologyKey"]) "two constraints are for %{key item}" "make them one"
      ),
    ],
}
