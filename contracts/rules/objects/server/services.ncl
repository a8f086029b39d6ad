# Internal. The spec of a Service.
let support @ { by_field, distinct, each, each_text, field, get, inside, is_given, .. } =
  import "support.ncl"
in
let { listed_once, located, must_be, needs, refuse, refuse_if, repeated, .. } = support in
let addresses = import "addresses.ncl" in

let type_of = fun spec => if is_given "type" spec then spec.type else "ClusterIP" in
let is_headless = fun spec => field "clusterIP" "" spec == "None" in

# For a field that only some types have, unless it is left at `unset`.
let only_for = fun types unset spec path value =>
  refuse_if
    (value != unset && !(std.array.elem (type_of spec) types))
    path
    "a Service of the type %{type_of spec} has no `%{std.array.last path}`"
    "remove it, or set `type` to %{std.string.join " or " types}"
in
let with_addresses = ["ClusterIP", "NodePort", "LoadBalancer"] in

let taken_once = fun key path ports =>
  let with_protocol = fun port =>
    let protocol = if is_given "protocol" port then port.protocol else "TCP" in
    if is_given key port then "%{port."%{key}"}/%{protocol}" else ""
  in
  repeated with_protocol (located path ports)
  |> std.array.map (fun { at, item } =>
    refuse (at @ [key]) "two ports have the %{key} %{with_protocol item}" "change or remove one"
  )
in

# A dry run overlooks this, and a cluster may have another range.
let in_usual_range = fun path port =>
  if port == 0 || (30000 <= port && port <= 32767) then
    []
  else
    refuse
      path
      "the node port %{port} is outside 30000 to 32767, the range of most clusters"
      "choose one within it, or remove `nodePort` to be given one"
    & { severity = 'warning }
in

let in_ports = fun spec path ports =>
  let in_node_port = fun at port =>
    if type_of spec == "ClusterIP" then
      inside "nodePort" (only_for ["NodePort", "LoadBalancer"] 0 spec) at port
    else
      inside "nodePort" in_usual_range at port
  in
  let in_name = fun at port =>
    refuse_if
      (!(is_given "name" port))
      at
      "each of a Service's several ports needs a name"
      "add `name`"
  in
  [
    each in_node_port path ports,
    if std.array.length ports < 2 then
      []
    else
      [
        each in_name path ports,
        distinct "name" "ports" path ports,
        taken_once "port" path ports,
        taken_once "nodePort" path ports,
      ],
  ]
in

let in_cluster_ips = fun spec path ips =>
  let families = field "ipFamilies" [] spec in
  let in_ip = fun index ip =>
    let family = addresses.family_of ip in
    refuse_if
      (ip != "None" && std.array.at_or index family families != family)
      (path @ [index])
      "`%{ip}` is not of the family that `ipFamilies` has in this place"
      "list both in the same order"
  in
  [
    only_for with_addresses [] spec path ips,
    std.array.map_with_index in_ip ips,
    refuse_if
      (ips != [] && std.array.first ips != field "clusterIP" "" spec)
      path
      "the first of `clusterIPs` must also be the `clusterIP`"
      "set `clusterIP: %{std.array.first ips}`, or remove `clusterIPs`",
    refuse_if
      (
        std.array.length ips == 2
        && (
          std.array.elem "None" ips
          || addresses.family_of (std.array.first ips) == addresses.family_of (std.array.last ips)
        )
      )
      path
      "a Service has at most one IPv4 and one IPv6 address"
      "remove the second",
  ]
in

let in_families = fun spec path families =>
  [
    only_for with_addresses [] spec path families,
    listed_once path families,
    refuse_if
      (std.array.length families == 2 && field "ipFamilyPolicy" "" spec == "SingleStack")
      path
      "a Service with the policy SingleStack has one family"
      "remove one, or set `ipFamilyPolicy: PreferDualStack`",
  ]
in

let in_fields =
  by_field {
    ports = in_ports,
    clusterIP = fun spec path ip =>
      only_for (if ip == "None" then ["ClusterIP"] else with_addresses) "" spec path ip,
    clusterIPs = in_cluster_ips,
    ipFamilies = in_families,
    ipFamilyPolicy = only_for with_addresses null,
    externalIPs = fun _ => each_text addresses.in_reachable,
    allocateLoadBalancerNodePorts = only_for ["LoadBalancer"] null,
    loadBalancerClass = only_for ["LoadBalancer"] null,
    loadBalancerSourceRanges = only_for ["LoadBalancer"] [],
    externalTrafficPolicy = fun spec path policy =>
      if type_of spec == "ClusterIP" && is_given "externalIPs" spec then
        []
      else
        only_for ["NodePort", "LoadBalancer"] "" spec path policy,
    healthCheckNodePort = fun spec path port =>
      refuse_if
        (
          port != 0
          && (type_of spec != "LoadBalancer" || field "externalTrafficPolicy" "" spec != "Local")
        )
        path
        "only a LoadBalancer with `externalTrafficPolicy: Local` has this health check"
        "remove it",
    sessionAffinity = fun spec path affinity =>
      let steps = ["sessionAffinityConfig", "clientIP", "timeoutSeconds"] in
      let seconds = get steps 1 spec in
      refuse_if
        (affinity == "ClientIP" && (seconds < 1 || seconds > 86400))
        (std.array.drop_last path @ steps)
        "a client sticks to a pod for 1 to 86400 seconds"
        "use at most a day",
  }
in

let in_spec = fun path spec =>
  [
    in_fields path spec,
    if type_of spec != "ExternalName" then
      refuse_if
        (!(is_given "ports" spec || is_headless spec))
        (path @ ["ports"])
        "this Service has no port"
        "add `ports`, or make it headless with `clusterIP: None`"
    else if is_given "externalName" spec then
      must_be "FullHost" (path @ ["externalName"]) spec.externalName
    else
      needs "externalName" "a Service of the type ExternalName" "name the host" path spec,
  ]
in

# The older spelling of `loadBalancerSourceRanges`.
let in_source_ranges = fun spec path ranges =>
  if is_given "loadBalancerSourceRanges" spec then
    []
  else if type_of spec != "LoadBalancer" then
    only_for ["LoadBalancer"] null spec path ranges
  else
    std.string.split "," (std.string.trim ranges)
    |> std.array.map (fun range => if range == "" then [] else must_be "PaddedCidr" path range)
in

fun path service =>
  let key = "service.beta.kubernetes.io/load-balancer-source-ranges" in
  let in_annotations = inside key (in_source_ranges (field "spec" {} service)) in
  [
    inside "spec" in_spec path service,
    inside "metadata" (inside "annotations" in_annotations) path service,
  ]
