# Internal. What the NetworkPolicies that would be applied deny, and what they let through.
let { get, starts_with, .. } = import "../../lib.ncl" in
let support @ { each_item, each_of_kind, get_array, get_record, get_string, .. } =
  import "support.ncl"
in
let { name_of, namespace_of, of_kind, replacements, .. } = support in
let { by_labels, pairs_of, satisfies, .. } = import "inventory.ncl" in
let entrances = import "entrances.ncl" in
let { all, any, filter, flat_map, map, .. } = std.array in
let has = std.record.has_field in

let selector = ["spec", "podSelector"] in
let is_empty = fun steps holder =>
  get_record (steps @ ["matchLabels"]) holder == {}
  && get_array (steps @ ["matchExpressions"]) holder == []
in

# Whether a selector names nothing in particular: it asks only for labels that all have, or says
# what to leave out.
let is_general = fun steps holder =>
  let common = {
    "app.kubernetes.io/part-of" = "provisioning",
    "app.kubernetes.io/managed-by" = "provctl",
  }
  in
  let names = ["app.kubernetes.io/name", "kubernetes.io/metadata.name"] in
  let is_wide = fun expression =>
    let key = get_string ["key"] expression in
    get_string ["operator"] expression
    |> match {
      "In" => has key common,
      "Exists" => has key common || std.array.elem key names,
      _ => true,
    }
  in
  let pairs = pairs_of (get_record (steps @ ["matchLabels"]) holder) in
  all (fun pair => std.array.elem pair (pairs_of common)) pairs
  && all is_wide (get_array (steps @ ["matchExpressions"]) holder)
in

let is_anyone = fun peer =>
  let leaves_out = fun steps =>
    get_array (steps @ ["matchExpressions"]) peer
    |> any (fun expression => get_string ["operator"] expression != "Exists")
  in
  let is_all = fun steps =>
    get_record (steps @ ["matchLabels"]) peer == {} && is_general steps peer && !(leaves_out steps)
  in
  if get_record ["ipBlock"] peer != {} then
    std.string.is_match "/0$" (get_string ["ipBlock", "cidr"] peer)
    && get_array ["ipBlock", "except"] peer == []
  else
    get ["namespaceSelector"] null peer != null
    && is_all ["namespaceSelector"]
    && is_empty ["podSelector"] peer
in
let is_every_port = fun port =>
  get ["port"] null port == null || (get ["port"] 0 port == 1 && get ["endPort"] 0 port == 65535)
in

# `port` has the `number`, `name` and `protocol` of a pod's port.
let allows = fun port rule =>
  let covers = fun listed =>
    let first = get ["port"] port.number listed in
    get ["protocol"] "TCP" listed == port.protocol
    && (
      if std.is_string first then
        first == port.name
      else
        first <= port.number && port.number <= get ["endPort"] first listed
    )
  in
  get_array ["ports"] rule == [] || any covers (get_array ["ports"] rule)
in

let target_of = fun pod port =>
  let target = get ["targetPort"] (get ["port"] 0 port) port in
  let field = if std.is_string target then "name" else "containerPort" in
  let own = std.array.at_or 0 {} (filter (fun own => get [field] null own == target) pod.ports) in
  {
    number = if std.is_string target then get ["containerPort"] 0 own else target,
    name = get_string ["name"] own,
    protocol = get ["protocol"] "TCP" port,
  }
in

# `policies_for context pod` gives those that limit what comes in to a pod. Each is filed under
# the rarest of its labels, so that a pod meets few of them.
let policies_for = fun context =>
  let limits_ingress = fun { object, .. } =>
    let types = get_array ["spec", "policyTypes"] object in
    types == [] || std.array.elem "Ingress" types
  in
  let policies = filter limits_ingress (of_kind "NetworkPolicy" context) in
  let wanted = fun one => pairs_of (get_record (selector @ ["matchLabels"]) one.object) in
  let counts = std.array.group std.function.id (flat_map wanted policies) in
  let count = fun pair => std.array.length counts."%{pair}" in
  let rarer = fun one other => if one == "" || count other < count one then other else one in
  let key = fun one => "%{namespace_of one.object} %{std.array.fold_left rarer "" (wanted one)}" in
  let filed = std.array.group key policies in
  fun pod =>
    flat_map (fun pair => get ["%{namespace_of pod} %{pair}"] [] filed) ([""] @ pod.pairs)
    |> filter (fun one =>
      all (fun pair => std.array.elem pair pod.pairs) (wanted one)
      && all (satisfies pod.labels) (get_array (selector @ ["matchExpressions"]) one.object)
    )
in

{
  denies_all = fun policy =>
    let types = get_array ["spec", "policyTypes"] policy in
    is_empty selector policy
    && all (fun type => std.array.elem type types) ["Ingress", "Egress"]
    && all (fun list => get_array ["spec", list] policy == []) ["ingress", "egress"],

  # The paths of the rules that allow anyone any port.
  open_rules = fun policy =>
    let in_list = fun list direction =>
      policy
      |> each_item ["spec", list] (fun steps rule =>
        let peers = get_array [direction] rule, ports = get_array ["ports"] rule in
        let is_to_anyone = peers == [] || any is_anyone peers in
        if is_to_anyone && (ports == [] || any is_every_port ports) then [steps] else []
      )
    in
    std.array.flatten (in_list "ingress" "from" @ in_list "egress" "to"),

  required = fun context @ { config, demands, is_generated, is_untouched, is_whole, .. } =>
    let needs = "%{config.mode_name} mode needs network isolation" in
    let by_namespace = std.array.group (fun { object, .. } => namespace_of object) in
    let isolated =
      by_namespace (filter (fun one => denies_all one.object) (of_kind "NetworkPolicy" context))
    in
    let replaced = by_namespace (replacements "NetworkPolicy" context) in
    let unguarded = fun namespace workloads =>
      let { position, .. } = std.array.first workloads in
      if has namespace isolated then
        []
      else
        {
          paths =
            if has namespace replaced then
              std.array.map (fun { index, .. } => [index, "spec"]) replaced."%{namespace}"
            else
              [[position, "metadata", "namespace"]],
          message = "%{needs}, but no policy denies all traffic in `%{namespace}`",
          help =
            if has namespace replaced then
              "this replaces a generated policy: give it another name"
            else
              "use a service's namespace that does not start with `kube-`, or add such a policy",
          severity = if std.array.at position is_generated then 'error else 'warning,
        }
    in
    let pods = by_labels context.objects in
    let opened = fun index policy =>
      let expressions = get_array (selector @ ["matchExpressions"]) policy in
      let is_left_out = fun pod => !(all (satisfies pod.labels) expressions) in
      let selects_all =
        is_general selector policy
        && (expressions == [] || pods.first_selected is_left_out (namespace_of policy) {} == null)
      in
      filter (fun _ => selects_all) (open_rules policy)
      |> map (fun steps =>
        {
          paths = [[index] @ steps],
          message = "%{needs}, but this allows every pod all %{std.array.at 1 steps}",
          help = "name the pods, the peers or the ports",
        }
      )
    in
    let is_in_doubt = fun demand => !is_untouched || starts_with "kube-" demand.namespace in
    if config.security.network_isolation then
      [
        filter is_in_doubt (if is_whole then demands else [])
        |> std.array.group (fun demand => demand.namespace)
        |> std.record.map unguarded
        |> std.record.values,
        if is_untouched then [] else each_of_kind "NetworkPolicy" opened context,
      ]
    else
      [],

  blocked = fun context @ { objects, is_generated, is_untouched, is_whole, .. } =>
    let pods = by_labels objects, policies_of = policies_for context in
    let in_entrance = fun entrance @ { path, service, ports, what, .. } =>
      let labels = get_record ["spec", "selector"] service in
      let first_pod = pods.first_selected (fun _ => true) (namespace_of service) in
      let pod = first_pod { matchLabels = labels } in
      let policies = if labels != {} && std.is_record pod then policies_of pod else [] in
      # A route's controller is a pod or a load balancer, which only the user's own policy can name.
      let admits = fun port { index, object } =>
        let may_name_it = entrances.is_routed entrance && !(std.array.at index is_generated) in
        get_array ["spec", "ingress"] object
        |> any (fun rule =>
          let peers = get_array ["from"] rule in
          let is_outside = fun peer => get_record ["ipBlock"] peer != {} || is_anyone peer in
          allows port rule && (may_name_it || peers == [] || any is_outside peers)
        )
      in
      map (target_of pod) (if policies == [] then [] else ports)
      |> filter (fun port => port.number != 0 && !(any (admits port) policies))
      |> match {
        [] => [],
        [port, ..] =>
          {
            paths = [path],
            message =
              "no NetworkPolicy admits what this %{what} brings "
              ++ "to port %{port.number} of `%{name_of service}`",
            help = "use the service's `service_type` or `ingress`, or add a policy in `resources`",
          },
      }
    in
    map in_entrance (if is_whole && !is_untouched then entrances.all context else []),
}
