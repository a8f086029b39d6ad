# What objects that are deployed together ask of each other. The server takes each of these
# mistakes, and what is missing may be in the cluster already, so all are warnings.
let { get, .. } = import "../lib.ncl" in
let support @ { container_lists, each_item, get_array, get_record, get_string, .. } =
  import "objects/support.ncl"
in
let { kind_of, name_of, namespace_of, .. } = support in
let inventory @ { advise, by_labels, by_name, each_object, pod_steps, .. } =
  import "objects/inventory.ncl"
in
let references_of = import "objects/references.ncl" in
let { any, filter, map, .. } = std.array in
let has = std.record.has_field in

# Otherwise what seems to be missing may have been left out for a fault, or have lost its name.
let is_whole = fun context =>
  context.is_whole && std.array.length (get_array ["displaced"] context) == 0
in

# The context lists the kinds that CRDs make so.
let is_cluster_scoped = fun context object =>
  inventory.is_cluster_scoped object
  || std.array.elem (inventory.scope_key object) (get_array ["cluster_scoped"] context)
in

let finding = fun path message advice => { paths = [path], include message } & advice in

# Where an object has the labels that select pods, with its selector in the long form.
let selection_of = fun object =>
  let long = fun field =>
    let steps = ["spec", field] in
    { include steps, selector = get_record steps object, labels = steps @ ["matchLabels"] }
  in
  kind_of object
  |> match {
    "Service" if get_string ["spec", "type"] object != "ExternalName" =>
      let steps = ["spec", "selector"] in
      { include steps, selector.matchLabels = get_record steps object, labels = steps },
    "PodDisruptionBudget" => long "selector",
    "NetworkPolicy" => long "podSelector",
    _ => { selector = {} },
  }
in
let selects_some = fun selector =>
  get_record ["matchLabels"] selector != {} || get_array ["matchExpressions"] selector != []
in

let port_names = fun field ports =>
  map (get [field] "") ports
  |> filter (fun port => std.is_number port || (std.is_string port && port != ""))
  |> map std.to_string
  |> std.array.dedup
in

let protocol_of = fun port =>
  let protocol = get_string ["protocol"] port in
  if protocol == "" then "TCP" else protocol
in

let in_target_ports = fun pods path service =>
  let { selector, .. } = selection_of service in
  let first_pod = fun test => pods.first_selected test (namespace_of service) selector in
  let any_pod = fun test => std.is_record (first_pod test) in
  let in_port = fun steps port =>
    let is_stated = !(std.array.elem (get ["targetPort"] 0 port) [0, ""]) in
    let key = if is_stated then "targetPort" else "port" in
    let target = get [key] 0 port in
    let field = if std.is_string target then "name" else "containerPort" in
    let named = fun pod => filter (fun own => get [field] null own == target) pod.ports in
    # A name is looked up together with its protocol.
    let serves = fun own => field != "name" || protocol_of own == protocol_of port in
    let has_target = fun pod => any serves (named pod) in
    # A program may listen on a port that nothing lists, and a headless Service forwards nothing.
    let is_known =
      if std.is_string target then
        any_pod (fun _ => true)
      else
        (is_stated || get_string ["spec", "clusterIP"] service != "None")
        && any_pod (fun pod => pod.ports != [])
    in
    let shown = std.to_string target in
    let lacking = fun what =>
      "the Service `%{name_of service}` leads nowhere: its pods have no %{what} `%{shown}`"
      |> finding (path @ steps @ [key])
    in
    if any_pod has_target || !is_known then
      []
    else if any_pod (fun pod => named pod != []) then
      lacking "%{protocol_of port} port" { help = "give both ports the same `protocol`" }
    else
      let listed = first_pod (fun pod => pod.ports != []) in
      lacking "port" (advise (port_names field (get_array ["ports"] listed)) shown)
  in
  if get ["kind"] "" service == "Service" && selects_some selector then
    each_item ["spec", "ports"] in_port service
  else
    []
in

let probe_ports =
  std.array.flat_map
    (fun probe => [[probe, "httpGet", "port"], [probe, "tcpSocket", "port"]])
    ["livenessProbe", "readinessProbe", "startupProbe"]
  @ map (fun hook => ["lifecycle", hook, "httpGet", "port"]) ["postStart", "preStop"]
in

let in_probes = fun path object =>
  let in_container = fun steps container =>
    let names = port_names "name" (get_array ["ports"] container) in
    probe_ports
    |> filter (fun [probe, ..] => std.is_record container && has probe container)
    |> map (fun probe =>
      let name = get_string probe container in
      if name == "" || std.array.elem name names then
        []
      else
        advise names name
        |> finding (path @ steps @ probe) "this container has no port named `%{name}`"
    )
  in
  pod_steps object
  |> match {
    [] => [],
    steps => map (fun list => each_item (steps @ [list]) in_container object) container_lists,
  }
in

let in_backend = fun { name, port, .. } service =>
  let ports = get_array ["spec", "ports"] service in
  let names = port_names (if std.is_string port.value then "name" else "port") ports in
  let wanted = std.to_string port.value in
  if ports == [] || std.array.elem wanted names then
    []
  else
    finding port.path "the Service `%{name}` has no port `%{wanted}`" (advise names wanted)
in

let in_keys = fun { kind, name, keys, .. } holder =>
  let parts = map (fun field => get_record [field] holder) ["data", "binaryData", "stringData"] in
  let advice = advise (std.array.flat_map std.record.fields parts) in
  # A controller fills in a token, and presumably a Secret that is empty.
  let is_filled_later =
    get_string ["type"] holder == "kubernetes.io/service-account-token"
    || (kind == "Secret" && std.array.all std.record.is_empty parts)
  in
  keys
  |> filter (fun { key, .. } => !is_filled_later && !(any (has key) parts))
  |> map (fun { key, path } =>
    finding path "the %{kind} `%{name}` has no key `%{key}`" (advice key)
  )
in

# Every cluster has these, and a Secret is usually made apart from the manifests.
let is_external = fun { kind, name, .. } =>
  kind
  |> match {
    "Secret" => true,
    "ConfigMap" => name == "kube-root-ca.crt",
    "ServiceAccount" => name == "default",
    "ClusterRole" => std.string.is_match "^(?:admin|cluster-admin|edit|view|system:.*)$" name,
    "Role" => std.string.is_match "^(?:extension-apiserver-authentication-reader|system:.*)$" name,
    _ => false,
  }
in

# A StatefulSet makes a claim `TEMPLATE-SET-N` for each pod.
let claim_prefixes = fun object =>
  get_array ["spec", "volumeClaimTemplates"] object
  |> map (fun template => "%{name_of template}-%{name_of object}")
in

# Calls `check reference found` for each reference of some objects, with those that it leads to.
let each_reference = fun is_wanted check named =>
  each_object (fun path object =>
    (if is_wanted object then references_of path object else [])
    |> map (fun reference =>
      let namespace = std.record.get_or "namespace" (namespace_of object) reference in
      check reference (named.find namespace reference.kind reference.name)
    )
  )
in

{
  dangling-selector = {
    doc = "The selector of a Service, PodDisruptionBudget or NetworkPolicy matches a pod",
    severity = 'warning,
    check_objects = fun context @ { objects, .. } =>
      let pods = by_labels objects in
      let in_object = fun path object =>
        let selection = selection_of object, namespace = namespace_of object in
        let pod = pods.first_selected (fun _ => true) namespace selection.selector in
        if !(selects_some selection.selector) || std.is_record pod then
          []
        else
          let { steps, advice } = pods.blame namespace (get_record selection.labels object) in
          finding
            (path @ (if steps == [] then selection.steps else selection.labels @ steps))
            "the %{kind_of object} `%{name_of object}` selects no pod"
            advice
      in
      if is_whole context then each_object in_object objects else [],
  },

  dangling-port = {
    doc = "The port that a Service, probe, Ingress or route leads to is there",
    severity = 'warning,
    check_objects = fun context @ { objects, .. } =>
      let in_reference = fun reference found =>
        if has "port" reference && std.array.length found == 1 then
          in_backend reference (std.array.first found)
        else
          []
      in
      let has_backends = fun object =>
        std.array.elem (get ["kind"] "" object) ["Ingress", "HTTPRoute", "GRPCRoute"]
      in
      [
        each_object in_probes objects,
        if is_whole context then each_object (in_target_ports (by_labels objects)) objects else [],
        each_reference has_backends in_reference (by_name objects) objects,
      ],
  },

  dangling-reference = {
    doc = "The ConfigMap, key, claim, account, role, Service or workload that is named is there",
    severity = 'warning,
    check_objects = fun context @ { objects, .. } =>
      let named = by_name objects in
      let set_of = std.array.group std.function.id in
      let claims = set_of (std.array.flat_map claim_prefixes objects) in
      let namespaces =
        objects
        |> filter (fun object => !(is_cluster_scoped context object))
        |> map (get ["metadata", "namespace"] "default")
        |> set_of
      in
      let is_elsewhere = fun reference @ { kind, name, .. } =>
        is_external reference
        || (has "namespace" reference && !(has reference.namespace namespaces))
        || (
          kind == "PersistentVolumeClaim"
          && has (std.string.replace_regex "-[0-9]+$" "" name) claims
        )
      in
      let in_reference = fun reference @ { kind, name, path, .. } =>
        match {
          [holder] if has "keys" reference => in_keys reference holder,
          [] if is_whole context && !(is_elsewhere reference) =>
            finding path "there is no %{kind} `%{name}`" (named.advice kind name),
          _ => [],
        }
      in
      each_reference (fun _ => true) in_reference named objects,
  },

  duplicate-object = {
    doc = "No object is defined twice",
    severity = 'warning,
    check_objects = fun context @ { objects, .. } =>
      objects
      |> each_object (fun path object => { include [path, object] })
      |> filter (fun { object, .. } => name_of object != "")
      |> std.array.group (fun { object, .. } =>
        let namespace = if is_cluster_scoped context object then "" else namespace_of object in
        "%{kind_of object} %{namespace}/%{name_of object}"
      )
      |> std.record.values
      |> map (fun [first, ..later] =>
        later
        |> map (fun { path, object } =>
          {
            paths = map (fun at => at @ ["metadata", "name"]) [path, first.path],
            message = "the %{kind_of object} `%{name_of object}` is defined twice",
            help = "the one that is applied last replaces the other: rename or remove one",
          }
        )
      ),
  },
}
