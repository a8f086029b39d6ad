# Internal. Requests and limits of CPU, memory and other resources.
let support @ { each, each_entry, field, get, inside, .. } =
  import "support.ncl"
in
let { located_in, refuse, refuse_if, sum, .. } = support in
let { amount, .. } = import "../../../quantities.ncl" in

let is_huge = std.string.is_match "^hugepages-" in
# A resource that a device plugin or an operator adds, such as `nvidia.com/gpu`.
let is_extended = fun name =>
  std.string.contains "/" name && !(std.string.contains "kubernetes.io/" name)
in
let is_usual = fun name => name == "cpu" || name == "memory" in

# The server rounds each quantity up to these.
let thousandths = fun quantity => -(std.number.floor (-1000 * amount quantity)) in
let is_above = fun quantity bound =>
  amount quantity > amount bound && thousandths quantity > thousandths bound
in

let in_whole = fun path name quantity =>
  refuse_if
    (!(std.number.is_integer (amount quantity)))
    path
    "`%{name}` is counted in whole numbers, and %{quantity} is none"
    "round it up"
in

let in_unusual = fun path name quantity =>
  if is_extended name then
    in_whole path name quantity
  else if is_huge name then
    let page = amount (std.string.replace "hugepages-" "" name) in
    refuse_if
      (page <= 0 || amount quantity % page != 0)
      path
      "%{quantity} is not a whole number of the pages in `%{name}`"
      "name a page size, as in `hugepages-2Mi`, and ask for a multiple of it"
  else
    []
in

let in_request = fun limits path name request =>
  let limit = std.record.get_or name null limits in
  if !(is_usual name) && (is_extended name || is_huge name) then
    refuse_if
      (limit == null || amount limit != amount request)
      path
      "`%{name}` cannot be shared, so its request must equal its limit"
      "state it under `limits` alone"
  else if std.record.has_field name limits && request != limit && is_above request limit then
    refuse
      path
      "the %{name} request of %{request} is above the limit of %{field name 0 limits}"
      (
        if name == "memory" && std.is_string limit && std.string.is_match "m$" limit then
          "`m` means thousandths of a byte: write `Mi`"
        else
          "raise `limits.%{name}` or lower the request"
      )
  else
    []
in

let in_claims = fun pod path claims =>
  let declared = std.array.map (field "name" "") (field "resourceClaims" [] pod) in
  let in_name = fun at name =>
    refuse_if
      (!(std.array.elem name declared))
      at
      "the pod has no resource claim `%{name}`"
      "add it to the pod's `resourceClaims`"
  in
  let key = fun claim => "%{field "name" "" claim}/%{field "request" "" claim}" in
  [
    each (inside "name" in_name) path claims,
    support.repeated key (support.located path claims)
    |> std.array.map (fun { at, .. } => refuse at "this claim is listed twice" "remove one"),
  ]
in

let in_amounts = fun path resources =>
  let limits = field "limits" {} resources, requests = field "requests" {} resources in
  let names = std.record.fields limits @ std.record.fields requests in
  let of_requests = each_entry (in_request limits) (path @ ["requests"]) requests in
  if std.array.all is_usual names then
    of_requests
  else
    [
      of_requests,
      each_entry in_unusual (path @ ["limits"]) limits,
      refuse_if
        (std.array.any is_huge names && !(std.array.any is_usual names))
        path
        "huge pages cannot be asked for alone"
        "also state `cpu` or `memory`",
    ]
in

let request_of = fun name container => amount (get ["resources", "requests", name] 0 container) in

# The most that the containers ask for at one time. A sidecar runs from its start onwards.
let peak_request = fun name pod =>
  let start = fun so_far container =>
    let during = so_far.running + request_of name container in
    {
      running = if field "restartPolicy" "" container == "Always" then during else so_far.running,
      peak = std.number.max so_far.peak during,
    }
  in
  let { running, peak } =
    std.array.fold_left start { running = 0, peak = 0 } (field "initContainers" [] pod)
  in
  std.number.max peak (running + sum (std.array.map (request_of name) (field "containers" [] pod)))
in

let in_pod_amount = fun pod path name quantity =>
  refuse_if
    (quantity != null && amount quantity < peak_request name pod)
    path
    "the containers together request more %{name} than the pod's %{quantity}"
    "raise it, or lower their requests"
in

let in_pod_resource = fun path name _ =>
  refuse_if
    (!(is_usual name || is_huge name))
    path
    "`%{name}` cannot be set for a whole pod"
    "move it to a container's `resources`"
in

let in_container_limits = fun pod_limits { at, item } =>
  get ["resources", "limits"] {} item
  |> each_entry
    (fun path name limit =>
      refuse_if
        (std.record.has_field name pod_limits && amount limit > amount pod_limits."%{name}")
        path
        "this %{name} limit is above the whole pod's, which is %{field name 0 pod_limits}"
        "lower it, or raise the pod's"
    )
    (at @ ["resources", "limits"])
in
{
  include [in_whole, is_extended, is_huge],
  in_units = each_entry in_unusual,

  in_resources = fun pod path resources =>
    if std.record.has_field "claims" resources then
      [in_amounts path resources, inside "claims" (in_claims pod) path resources]
    else
      in_amounts path resources,

  in_pod_resources = fun pod path resources =>
    [
      in_amounts path resources,
      inside "requests" (each_entry (in_pod_amount pod)) path resources,
      inside "requests" (each_entry in_pod_resource) path resources,
      inside "limits" (each_entry in_pod_resource) path resources,
      located_in "containers" (std.array.drop_last path) pod
      |> std.array.map (in_container_limits (field "limits" {} resources)),
      support.forbid ["claims"] "is not for a whole pod" "move it to a container" path resources,
    ],

  # The unit in which a variable or a file shows a request or limit.
  in_divisor = fun path reference =>
    let divisor = field "divisor" 0 reference in
    let is_cpu = std.string.is_match "\\.cpu$" (field "resource" "" reference) in
    let units = ["1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"] in
    let allowed = [0, 1] @ std.array.map amount (if is_cpu then ["1m"] else units) in
    refuse_if
      (!(std.array.elem (amount divisor) allowed))
      (path @ ["divisor"])
      "%{divisor} is not a unit of `%{reference.resource}`"
      (if is_cpu then "use 1 or 1m" else "use 1, or one unit such as 1Mi or 1G"),
}
