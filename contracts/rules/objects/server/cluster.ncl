# Internal. The small kinds that set a cluster up.
let support @ { each, each_text, field, forbid, get, inside, is_given, .. } =
  import "support.ncl"
in
let { must_be, needs, refuse, refuse_if, .. } = support in
let scheduling = import "scheduling.ncl" in
let compute = import "compute.ncl" in

let system_classes = { system-cluster-critical = 2000000000, system-node-critical = 2000001000 } in

let in_tolerations = fun path tolerations =>
  let key = fun toleration =>
    ["key", "operator", "value", "effect"]
    |> std.array.map (fun part => field part "" toleration)
    |> std.string.join " "
  in
  [
    each scheduling.in_toleration path tolerations,
    support.repeated key (support.located path tolerations)
    |> std.array.map (fun { at, .. } => refuse at "this toleration is listed twice" "remove one"),
  ]
in

let in_security_label = fun path key value =>
  let demand = fun regex what help =>
    refuse_if (!(std.is_string value && std.string.is_match regex value)) path what help
  in
  (std.string.find m%"^pod-security\.kubernetes\.io/(?:enforce|audit|warn)(-version|)$"% key).groups
  |> match {
    [""] =>
      demand
        "^(?:privileged|baseline|restricted)$"
        "this is not a level of Pod Security"
        "use privileged, baseline or restricted",
    [_] =>
      demand
        "^(?:latest|v1\\.(?:0|[1-9][0-9]*))$"
        "this is not a version of Pod Security"
        "use `latest`, or a release such as `v1.34`",
    _ => [],
  }
in

let in_backing = fun path spec =>
  if is_given "service" spec then
    [
      ["name", "namespace"]
      |> std.array.map (fun key => inside "service" (needs key "the Service" "add it") path spec),
      refuse_if
        (is_given "insecureSkipTLSVerify" spec && is_given "caBundle" spec)
        (path @ ["insecureSkipTLSVerify"])
        "a `caBundle` verifies what `insecureSkipTLSVerify` skips"
        "remove one",
    ]
  else
    forbid ["caBundle", "insecureSkipTLSVerify"] "needs a `service`" "add one" path spec
in
{
  in_namespace = fun path namespace =>
    let in_finalizers = each_text ((import "metadata.ncl").in_finalizer true) in
    [
      inside "spec" (inside "finalizers" in_finalizers) path namespace,
      inside "metadata" (inside "labels" (support.each_entry in_security_label)) path namespace,
    ],

  in_priority_class = fun path class =>
    let name = get ["metadata", "name"] "" class, value = field "value" 0 class in
    if std.string.is_match "^system-" name then
      refuse_if
        (field name null system_classes != value || is_given "globalDefault" class)
        (path @ ["metadata", "name"])
        "names that start with `system-` are kept for Kubernetes' own classes"
        "rename it"
    else
      refuse_if
        (value > 1000000000)
        (path @ ["value"])
        "priorities above 1,000,000,000 are kept for Kubernetes' own classes"
        "lower it",

  in_runtime_class = fun path class =>
    [
      inside "scheduling" (inside "tolerations" in_tolerations) path class,
      inside "overhead" (inside "podFixed" compute.in_units) path class,
    ],

  in_api_service = fun path service =>
    let spec = field "spec" {} service in
    let group = field "group" "" spec, version = field "version" "" spec in
    [
      refuse_if
        (get ["metadata", "name"] "" service != "%{version}.%{group}")
        (path @ ["metadata", "name"])
        "an APIService is named after its version and group"
        "call it `%{version}.%{group}`",
      if [group, version] == ["", "v1"] then [] else must_be "Name" ["spec", "group"] group,
      in_backing (path @ ["spec"]) spec,
    ],
}
