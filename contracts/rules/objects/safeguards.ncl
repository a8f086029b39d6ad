# Internal. The modes' safeguards of limits and replicas, judged on the objects that would be applied.
let { get, .. } = import "../../lib.ncl" in
let { amount, .. } = import "../../quantities.ncl" in
let { get_array, get_record, name_of, replacements, .. } = import "support.ncl" in
let has = std.record.has_field in

{
  quotas = fun context @ { config, totals, .. } =>
    let scales = { cpu = 1000, memory = 1 } in
    replacements "ResourceQuota" context
    |> std.array.map (fun { index, object } =>
      std.record.fields totals
      |> std.array.map (fun resource =>
        let total = totals."%{resource}", path = ["spec", "hard", "limits.%{resource}"] in
        let allowed = get path null object in
        let is_scoped =
          get_array ["spec", "scopes"] object != []
          || get_record ["spec", "scopeSelector"] object != {}
        in
        let is_within = allowed != null && amount allowed * scales."%{resource}" <= total.amount in
        if is_within && !is_scoped then
          []
        else
          {
            paths = [[index] @ path],
            message =
              "%{config.mode_name} mode needs its limits, but this quota replaces "
              ++ "the generated one, and allows more than `%{std.array.last total.path}`",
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
