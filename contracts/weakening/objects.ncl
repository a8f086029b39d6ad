# Internal. What weakens security in the objects that are written by hand: patches and `resources`.
let { each_resource, each_service, get, .. } = import "../lib.ncl" in
let { each_item, get_array, get_record, get_string, kind_of, namespace_of, .. } =
  import "../rules/objects/support.ncl"
in
let { denies_all, open_rules, .. } = import "../rules/objects/isolation.ncl" in
let { elem, map, .. } = std.array in
let has = std.record.has_field in

let mark = fun is_weaker path message =>
  if is_weaker then [{ paths = [path], include message }] else []
in

# What takes a pod or a container out of its sandbox, by field. In a patch, `null` deletes.
let is_unconfined =
  let among = fun values value => elem value values in
  let is_given = fun value => !(elem value [null, 0, [], {}]) in
  let is_of_the_host = fun mount =>
    std.string.is_match "^[/~].*:" (if std.is_string mount then mount else "")
    || get ["type"] "" mount == "bind"
  in
  let no_profile = fun value => value == null || get ["type"] "" value == "Unconfined" in
  {
    privileged = among [true],
    allowPrivilegeEscalation = among [true],
    hostNetwork = among [true],
    hostPID = among [true],
    hostIPC = among [true],
    hostPath = is_given,
    hostPort = is_given,
    procMount = among ["Unmasked"],
    securityContext = among [null],
    seccompProfile = no_profile,
    appArmorProfile = no_profile,
    capabilities = fun value => get_array ["add"] value != [] || get ["drop"] null value == [],
    runAsNonRoot = among [false, null],
    runAsUser = among [0],
    readOnlyRootFilesystem = among [false, null],
    automountServiceAccountToken = among [true, null],
    # Compose's words.
    cap_add = is_given,
    devices = is_given,
    ipc = among ["host"],
    network_mode = among ["host"],
    pid = among ["host"],
    read_only = among [false, null],
    user = among [0, "0", "0:0", "root"],
    volumes = fun value => std.is_array value && std.array.any is_of_the_host value,
  }
in
let is_free = fun key => elem key ["annotations", "data", "environment", "labels", "stringData"] in
let rec escapes = fun path value =>
  if std.is_record value then
    std.record.fields value
    |> map (fun key =>
      if has key is_unconfined && is_unconfined."%{key}" value."%{key}" then
        mark true (path @ [key]) "a pod is less confined"
      else if is_free key then
        []
      else
        escapes (path @ [key]) value."%{key}"
    )
  else if std.is_array value then
    std.array.map_with_index (fun index item => escapes (path @ [index]) item) value
  else
    []
in

let enforce = "pod-security.kubernetes.io/enforce" in
let binding = fun path object =>
  let is_admin = get_string ["roleRef", "name"] object == "cluster-admin" in
  map (fun key => mark is_admin (path @ [key]) "it grants `cluster-admin`") ["roleRef", "subjects"]
in

# By kind, of an object or of a patch for one.
let by_kind = {
  ClusterRoleBinding = binding,
  RoleBinding = binding,
  Ingress = fun path ingress =>
    let spec = get_record ["spec"] ingress, message = "the ingress has no TLS" in
    let is_plain = get_array ["tls"] spec == [] && (has "kind" ingress || has "tls" spec) in
    [
      mark is_plain (path @ ["spec", "tls"]) message,
      ingress
      |> each_item ["spec", "rules"] (fun at _ => mark is_plain (path @ at @ ["host"]) message),
    ],
  Namespace = fun path namespace =>
    let labels = get_record ["metadata", "labels"] namespace in
    let relaxes = fun is_weaker steps =>
      mark is_weaker (path @ ["metadata", "labels"] @ steps) "pods are less confined"
    in
    [
      relaxes (has enforce labels && labels."%{enforce}" != "restricted") [enforce],
      relaxes (get ["%{enforce}-version"] "latest" labels != "latest") ["%{enforce}-version"],
      relaxes (std.record.get_or "labels" {} (get_record ["metadata"] namespace) == null) [],
    ],
  NetworkPolicy = fun path policy =>
    map (fun steps => mark true (path @ steps) "it allows anyone any port") (open_rules policy),
  Service = fun path service =>
    let message = "the service can be reached from outside the cluster" in
    let addresses = ["spec", "externalIPs"] in
    let is_open = elem (get ["spec", "type"] "" service) ["NodePort", "LoadBalancer"] in
    [
      mark is_open (path @ ["spec", "type"]) message,
      mark (get_array addresses service != []) (path @ addresses) message,
    ],
}
in
let in_object = fun kind path object =>
  [escapes path object, std.record.get_or kind (fun _ _ => []) by_kind path object]
in

# Each as `{ path, object }`, with the items of a list in its place.
let rec unlisted = fun path object =>
  if get_array ["items"] object == [] then
    [{ include [path, object] }]
  else
    std.array.flatten (each_item ["items"] (fun steps => unlisted (path @ steps)) object)
in
let resources = fun config => std.array.flatten (each_resource unlisted config) in

# A policy that denies all is gone, or no longer does.
let lost_isolation = fun before after =>
  let isolating = fun config =>
    resources config
    |> std.array.filter (fun one => kind_of one.object == "NetworkPolicy" && denies_all one.object)
  in
  let kept = std.array.group (fun one => namespace_of one.object) (isolating after) in
  isolating before
  |> map (fun { path, object } =>
    mark (!(has (namespace_of object) kept)) (["before"] @ path @ ["spec"]) "pods are not isolated"
  )
in

fun { before, after, .. } =>
  let in_service = fun path service =>
    let patches = ["k8s_config", "patches"] in
    [
      [["k8s_config", "patch"], ["local_config", "patch"]]
      |> map (fun steps => escapes (path @ steps) (get_record steps service)),
      std.record.to_array (get_record patches service)
      |> map (fun { field, value } => in_object field (path @ patches @ [field]) value),
    ]
  in
  [
    each_service in_service after,
    map (fun { path, object } => in_object (kind_of object) path object) (resources after),
    lost_isolation before after,
  ]
