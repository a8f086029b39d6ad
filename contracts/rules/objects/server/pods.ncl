# Internal. A pod or a pod template: what concerns the whole of it, and where its parts are checked.
let support @ { by_field, distinct, distinct_among, each, each_entry, exactly_one, field, .. } =
  import "support.ncl"
in
let { get, inside, is_given, located_in, must_be, refuse, refuse_if, .. } = support in
let { in_container, in_host_ports, in_init_container } = import "containers.ncl" in
let isolation = import "isolation.ncl", scheduling = import "scheduling.ncl" in
let in_volumes = import "volumes.ncl" in
let compute = import "compute.ncl" in

let all_containers = fun path pod =>
  located_in "containers" path pod @ located_in "initContainers" path pod
in

let has_host_port = fun container =>
  std.array.any (std.record.has_field "hostPort") (field "ports" [] container)
in

let in_host_part = fun _ path name => if name == "" then [] else must_be "DnsLabel" path name in

let in_dns = fun path config =>
  refuse_if
    (std.string.length (std.string.join " " (field "searches" [] config)) > 2048)
    (path @ ["searches"])
    "the search domains have more than 2,048 characters in all"
    "remove some"
in

let in_claim =
  exactly_one ["resourceClaimName", "resourceClaimTemplateName"] "a pod's resource claim"
in

let in_spec =
  by_field {
    containers = fun pod path containers =>
      if containers == [] then
        refuse path "a pod needs at least one container" "add one, with a `name` and an `image`"
      else
        [
          each (in_container pod) path containers,
          distinct "name" "containers" path containers,
          if std.array.any has_host_port containers then
            in_host_ports (support.located path containers)
          else
            [],
        ],
    initContainers = fun pod path containers =>
      [
        each (in_init_container pod) path containers,
        distinct_among "name" "containers" (all_containers (std.array.drop_last path) pod)
        |> std.array.filter (fun { paths = [at], .. } => std.array.elem "initContainers" at),
      ],
    ephemeralContainers = fun _ path containers =>
      refuse_if
        (containers != [])
        path
        "ephemeral containers are only ever added to a running pod"
        "remove them, and use `kubectl debug`",
    volumes = fun _ => in_volumes,
    resources = fun pod => compute.in_pod_resources pod,
    overhead = fun _ => compute.in_units,
    resourceClaims = fun _ path claims =>
      [each in_claim path claims, distinct "name" "resource claims" path claims],

    dnsPolicy = fun pod path policy =>
      refuse_if
        (policy == "None" && get ["dnsConfig", "nameservers"] [] pod == [])
        path
        "with the dnsPolicy None, the pod has no name server"
        "add `dnsConfig.nameservers`",
    hostname = in_host_part,
    subdomain = in_host_part,
    dnsConfig = fun _ => in_dns,
    # The old spelling counts only in the absence of the new.
    serviceAccount = fun pod path name =>
      if name == "" || is_given "serviceAccountName" pod then [] else must_be "Name" path name,

    affinity = fun _ => scheduling.in_affinity,
    schedulingGates = fun _ => distinct "name" "scheduling gates",
    tolerations = fun _ => each scheduling.in_toleration,
    topologySpreadConstraints = fun _ => scheduling.in_spread,

    hostNetwork = isolation.in_host_network,
    hostUsers = isolation.in_host_users,
    os = isolation.in_os,
    securityContext = isolation.in_pod_context,
    shareProcessNamespace = fun pod path shares =>
      refuse_if
        (shares && is_given "hostPID" pod)
        path
        "the containers cannot share both the node's processes and a set of their own"
        "remove `shareProcessNamespace` or `hostPID`",
  }
in

let { starts_with, .. } = import "../../../lib.ncl" in
let apparmor = "container.apparmor.security.beta.kubernetes.io/" in
let seccomp = "seccomp.security.alpha.kubernetes.io/" in

# `owner` is a pod or a container, whose `securityContext` may state the profile as well.
let in_rival = fun name owner path text =>
  let stated = get ["securityContext", name] {} owner in
  let agrees =
    field "type" "" stated
    |> match {
      "Unconfined" => text == "unconfined",
      "RuntimeDefault" => text == "runtime/default" || text == "docker/default",
      "Localhost" => text == "localhost/%{field "localhostProfile" "" stated}",
      _ => true,
    }
  in
  refuse_if (!agrees) path "this contradicts `securityContext.%{name}`" "remove the annotation"
in

let containers_named = fun name pod =>
  field "containers" [] pod @ field "initContainers" [] pod
  |> std.array.filter (fun one => field "name" "" one == name)
in

let in_annotation = fun pod path key value =>
  let text = if value == null then "" else value in
  if key == "controller.kubernetes.io/pod-deletion-cost" then
    refuse_if
      (!(std.string.is_match "^(?:0|-[0-9]{1,10}|[1-9][0-9]{0,9})$" text))
      path
      "the cost of deleting a pod is a whole number"
      "write it like \"100\", with no `+` or leading 0"
  else if starts_with apparmor key then
    let name = std.string.replace apparmor "" key in
    let named = containers_named name pod in
    # In a lone Pod, the server first copies the annotation to a container that has no profile.
    let owner_for = fun one =>
      let has_own = get ["securityContext", "appArmorProfile"] null one != null in
      if has_own || !(std.array.elem "template" path) then one else pod
    in
    [
      std.array.map (fun one => in_rival "appArmorProfile" (owner_for one) path text) named,
      refuse_if
        (named == [])
        path
        "this AppArmor profile is for a container `%{name}`, which the pod lacks"
        "end the key with the name of a container",
      refuse_if
        (!(std.string.is_match "^(?:|runtime/default|unconfined|localhost/.*)$" text))
        path
        "`%{text}` is not an AppArmor profile"
        "use runtime/default, unconfined or localhost/NAME",
    ]
  else if key == "%{seccomp}pod" || starts_with "container.%{seccomp}" key then
    if std.string.is_match "^(?:(?:runtime|docker)/default|unconfined|localhost/.*)$" text then
      let name = std.string.replace "container.%{seccomp}" "" key in
      (if name == key then [pod] else containers_named name pod)
      |> std.array.map (fun owner => in_rival "seccompProfile" owner path text)
    else
      refuse
        path
        "`%{text}` is not a seccomp profile"
        "remove the annotation, which does nothing, and set `securityContext.seccompProfile`"
  else
    []
in

fun path template =>
  let in_annotations = each_entry (in_annotation (field "spec" {} template)) in
  [
    support.in_spec_of in_spec path template,
    inside "metadata" (inside "annotations" in_annotations) path template,
  ]
