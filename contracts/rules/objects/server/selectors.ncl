# Internal. Selectors of labels and of nodes.
let { each, each_entry, each_text, field, inside, must_be, refuse, refuse_if, .. } =
  import "support.ncl"
in

let in_requirement = fun path requirement =>
  let operator = field "operator" "" requirement in
  let count = std.array.length (field "values" [] requirement) in
  let demand = fun holds what help =>
    refuse_if (!holds) (path @ ["values"]) "the operator %{operator} %{what}" help
  in
  operator
  |> match {
    "In" or "NotIn" =>
      demand (count > 0) "needs values" "list them in `values`, or use Exists or DoesNotExist",
    "Exists" or "DoesNotExist" =>
      demand (count == 0) "takes no values" "remove `values`, or use In or NotIn",
    "Gt" or "Lt" => demand (count == 1) "compares with one value" "give one number, in quotes",
    _ => [],
  }
in

let in_node_field = fun path requirement =>
  let values = field "values" [] requirement in
  [
    refuse_if
      (field "key" "" requirement != "metadata.name")
      (path @ ["key"])
      "`metadata.name` is the only field by which a node can be selected"
      "to select by a label, use `matchExpressions`",
    if !(std.array.elem (field "operator" "" requirement) ["In", "NotIn"]) then
      refuse (path @ ["operator"]) "a node's name is matched by In or NotIn" "use one of them"
    else if std.array.length values != 1 then
      refuse (path @ ["values"]) "`matchFields` takes one name" "give each node a term of its own"
    else
      each_text (must_be "Name") (path @ ["values"]) values,
  ]
in

let in_node_term = fun path term =>
  [
    inside "matchExpressions" (each in_requirement) path term,
    inside "matchFields" (each in_node_field) path term,
  ]
in

let in_label_value = fun path value =>
  if value == "" then [] else must_be "LabelValue" path value
in
let in_required_term = fun path term =>
  [
    in_node_term path term,
    inside "matchExpressions" (each (inside "values" (each_text in_label_value))) path term,
  ]
in

let holds_for = fun labels requirement =>
  let key = field "key" "" requirement in
  let exists = std.record.has_field key labels in
  let is_in = exists && std.array.elem (field key "" labels) (field "values" [] requirement) in
  field "operator" "" requirement
  |> match { "In" => is_in, "NotIn" => !is_in, "Exists" => exists, _ => !exists }
in

# Each of `wanted` is among the pod template's labels.
let in_wanted = fun labels path wanted =>
  let in_label = fun at key value =>
    if std.record.has_field key labels && field key "" labels == field key "" wanted then
      []
    else
      refuse
        at
        "the selector does not match the pods' own labels"
        "give the pod template's `metadata.labels` the same `%{key}: %{field key "" wanted}`"
  in
  if wanted == labels then [] else each_entry in_label path wanted
in
{
  include [in_requirement, in_node_term, in_wanted],

  in_selector = inside "matchExpressions" (each in_requirement),
  in_node_selector = inside "nodeSelectorTerms" (each in_required_term),

  # A workload's selector, which must select the pods that have `labels`.
  in_own_selector = fun labels path selector =>
    let in_expression = fun at requirement =>
      let malformed = in_requirement at requirement in
      if malformed != [] || holds_for labels requirement then
        malformed
      else
        refuse
          at
          "the selector does not match the pods' own labels"
          "change this expression, or `%{requirement.key}` in the pod template's `metadata.labels`"
    in
    let of_labels = inside "matchLabels" (in_wanted labels) path selector in
    if std.record.has_field "matchExpressions" selector then
      [of_labels, inside "matchExpressions" (each in_expression) path selector]
    else
      of_labels,
}
