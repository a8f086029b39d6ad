# Internal. ResourceQuotas and LimitRanges.
let support @ { by_field, distinct, each, each_entry, each_text, field, get, .. } =
  import "support.ncl"
in
let { inside, must_be, refuse, refuse_if, .. } = support in
let { in_whole, is_extended, is_huge, .. } = import "compute.ncl" in
let { amount, .. } = import "../../../quantities.ncl" in
let selectors = import "selectors.ncl" in

let is_compute = std.string.is_match "^(?:requests\\.|limits\\.)?(?:cpu|memory)$" in
let is_counted = fun name =>
  if std.string.contains "/" name then
    is_extended name && !(std.string.is_match "^requests\\." name)
  else
    !(std.string.is_match "cpu|memory|storage|hugepages-" name)
in

# A scope picks pods or claims, so the quota can limit only what those have.
let in_scope = fun spec path scope =>
  let fits = fun name =>
    if std.string.contains "/" name then
      true
    else if scope == "VolumeAttributesClass" then
      std.array.elem name ["persistentvolumeclaims", "requests.storage"]
    else
      name == "pods" || (scope != "BestEffort" && is_compute name)
  in
  let strays =
    std.record.fields (field "hard" {} spec) |> std.array.filter (fun name => !(fits name))
  in
  refuse_if
    (strays != [])
    path
    "a quota with the scope %{scope} cannot limit %{support.listing "or" strays}"
    "move that to a quota without scopes"
in

let in_opposites = fun path scopes =>
  ["BestEffort", "Terminating"]
  |> std.array.map (fun scope =>
    refuse_if
      (std.array.elem scope scopes && std.array.elem "Not%{scope}" scopes)
      path
      "no pod is both %{scope} and Not%{scope}"
      "make two quotas"
  )
in

let in_expression = fun spec path expression =>
  let scope = field "scopeName" "" expression in
  [
    in_scope spec (path @ ["scopeName"]) scope,
    if std.string.is_match "Class$" scope || field "operator" "" expression == "Exists" then
      selectors.in_requirement path expression
    else
      refuse (path @ ["operator"]) "the scope %{scope} has no values" "use the operator Exists",
  ]
in

let bounds = ["min", "defaultRequest", "default", "max"] in

let in_resource = fun path limit name =>
  let has = fun key => std.record.has_field name (field key {} limit) in
  let stated = std.array.filter has bounds in
  let value = fun key => get [key, name] 0 limit in
  let in_pair = fun low high =>
    refuse_if
      (amount (value low) > amount (value high))
      (path @ [low, name])
      "the `%{low}` of %{name}, %{value low}, is above its `%{high}`, %{value high}"
      "keep min, defaultRequest, default and max in rising order"
  in
  let ratio = get ["maxLimitRequestRatio", name] null limit in
  let ceiling = if has "default" then "default" else "max" in
  [
    if stated == [] then [] else std.array.zip_with in_pair stated (std.array.drop_first stated),
    refuse_if
      (
        ratio != null
        && (
          amount ratio < 1
          || (has "min" && has "max" && amount ratio * amount (value "min") > amount (value "max"))
        )
      )
      (path @ ["maxLimitRequestRatio", name])
      "no limit can be %{ratio} times its request"
      "use a ratio from 1 up to `max` divided by `min`",
    refuse_if
      (
        (is_extended name || is_huge name)
        && has "defaultRequest"
        && has ceiling
        && amount (value "defaultRequest") != amount (value ceiling)
      )
      (path @ ["defaultRequest", name])
      "`%{name}` cannot be shared, so its request must equal its limit"
      "remove it from `defaultRequest`",
  ]
in

let in_limit = fun path limit =>
  let type = field "type" "" limit, maps = bounds @ ["maxLimitRequestRatio"] in
  let form = if std.array.elem type ["Pod", "Container"] then "Container" else "Limited" in
  let in_names = each_entry (fun at name _ => must_be "%{form}Resource" at name) in
  let bounds_size = fun key => std.record.has_field "storage" (field key {} limit) in
  let names = std.array.flat_map (fun key => std.record.fields (field key {} limit)) maps in
  [
    std.array.map (fun key => inside key in_names path limit) maps,
    std.array.map (in_resource path limit) (std.array.dedup names),
    ["default", "defaultRequest"]
    |> std.array.map (fun key =>
      refuse_if
        (type == "Pod" && field key {} limit != {})
        (path @ [key])
        "a whole pod has no defaults"
        "move `%{key}` to a limit of the type Container"
    ),
    refuse_if
      (
        type == "PersistentVolumeClaim"
        && !(bounds_size "min" || bounds_size "max")
      )
      path
      "this limit does not bound the size of a claim"
      "add `min.storage` or `max.storage`",
  ]
in
{
  in_quota =
    by_field {
      hard = fun _ =>
        each_entry (fun path name most => if is_counted name then in_whole path name most else []),
      scopes = fun spec path scopes =>
        [each_text (in_scope spec) path scopes, in_opposites path scopes],
      scopeSelector = fun spec =>
        inside "matchExpressions" (fun path expressions =>
          [
            each (in_expression spec) path expressions,
            in_opposites path (std.array.map (field "scopeName" "") expressions),
          ]
        ),
    },

  in_limit_range =
    inside "limits" (fun path limits =>
      [distinct "type" "limits" path limits, each in_limit path limits]
    ),
}
