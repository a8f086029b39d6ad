# Internal. The modes' safeguards, judged on the objects that would be applied.
let { get, starts_with, .. } = import "../../lib.ncl" in
let { amount, .. } = import "../../quantities.ncl" in
let support @ { each_item, each_of_kind, get_array, get_record, get_string, .. } =
  import "support.ncl"
in
let { name_of, namespace_of, of_kind, .. } = support in
let has = std.record.has_field in

let selects_all = fun policy =>
  let selector = get_record ["spec", "podSelector"] policy in
  get ["matchLabels"] {} selector == {} && get ["matchExpressions"] [] selector == []
in
let denies_all = fun policy =>
  let types = get_array ["spec", "policyTypes"] policy in
  selects_all policy
  && std.array.all (fun type => std.array.elem type types) ["Ingress", "Egress"]
  && std.array.all (fun list => get_array ["spec", list] policy == []) ["ingress", "egress"]
in

# A rule with no port whose peers are none in particular, every namespace, or every address.
let is_open = fun direction rule =>
  let is_anyone = fun peer =>
    std.string.is_match "/0$" (get_string ["ipBlock", "cidr"] peer)
    && get_array ["ipBlock", "except"] peer == []
    || (get ["namespaceSelector"] null peer == {} && get ["podSelector"] {} peer == {})
  in
  let peers = get_array [direction] rule in
  get_array ["ports"] rule == [] && (peers == [] || std.array.any is_anyone peers)
in

# The objects of a kind in `resources` that took the place of a generated one.
let replacements = fun kind context =>
  let key = fun object => "%{namespace_of object}/%{name_of object}" in
  let lost = std.array.group key (std.array.filter (fun one => one.kind == kind) context.displaced) in
  (if lost == {} then [] else of_kind kind context)
  |> std.array.filter (fun { object, .. } => has (key object) lost)
in

{
  isolation = fun context @ { config, demands, is_generated, is_untouched, is_whole, .. } =>
    let needs = "%{config.mode_name} mode needs network isolation" in
    let by_namespace = std.array.group (fun { object, .. } => namespace_of object) in
    let isolated =
      by_namespace (std.array.filter (fun one => denies_all one.object) (of_kind "NetworkPolicy" context))
    in
    let replaced = by_namespace (replacements "NetworkPolicy" context) in
    let unguarded = fun namespace workloads =>
      let { position, .. } = std.array.first workloads in
      if (is_untouched && !(starts_with "kube-" namespace)) || has namespace isolated then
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
    let opened = fun index policy list direction =>
      policy
      |> each_item ["spec", list] (fun steps rule =>
        if selects_all policy && is_open direction rule then
          {
            paths = [[index] @ steps],
            message = "%{needs}, but this allows every pod all %{list}",
            help = "name the pods, the peers or the ports",
          }
        else
          []
      )
    in
    let in_policy = fun index policy =>
      if std.array.at index is_generated then
        []
      else
        [opened index policy "ingress" "from", opened index policy "egress" "to"]
    in
    if config.security.network_isolation then
      [
        std.array.group (fun demand => demand.namespace) (if is_whole then demands else [])
        |> std.record.map unguarded
        |> std.record.values,
        if is_untouched then [] else each_of_kind "NetworkPolicy" in_policy context,
      ]
    else
      [],

  quotas = fun context @ { config, totals, .. } =>
    let scales = { cpu = 1000, memory = 1 } in
    replacements "ResourceQuota" context
    |> std.array.map (fun { index, object } =>
      std.record.fields totals
      |> std.array.map (fun resource =>
        let total = totals."%{resource}", path = ["spec", "hard", "limits.%{resource}"] in
        let allowed = get path null object in
        if allowed != null && amount allowed * scales."%{resource}" <= total.amount then
          []
        else
          {
            paths = [[index] @ path],
            message =
              "%{config.mode_name} mode needs its limits, but this quota replaces the generated one, "
              ++ "and allows more than `%{std.array.last total.path}`",
            help = "give it another name, so that both apply",
          }
      )
    ),

  redundancy = fun { objects, config, demands, .. } =>
    let k8s = get ["services", "orchestrator", "k8s_config"] {} config in
    let is_orchestrator = fun { position, namespace, .. } =>
      namespace == k8s.namespace && name_of (std.array.at position objects) == k8s.deployment_name
    in
    (if has "namespace" k8s then demands else [])
    |> std.array.map (fun demand =>
      # With an autoscaler, the count that is given is its most.
      let [index, ..steps] = demand.pods_path in
      let field = if std.array.last steps == "maxReplicas" then "minReplicas" else "replicas" in
      let least = get ["spec", field] 1 (std.array.at index objects) in
      if is_orchestrator demand && least < 2 then
        {
          paths = [[index, "spec", field]],
          message =
            "%{config.mode_name} mode needs at least 2 orchestrator replicas, "
            ++ "but `%{field}` is %{least}",
          help = "with 2 or more, a node can fail or be drained without an outage",
        }
      else
        []
    ),
}
