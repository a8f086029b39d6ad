# Internal. The safeguards of limits and replicas, judged on the objects that would be applied.
let { get, .. } = import "../../lib.ncl" in
let { amount, .. } = import "../../quantities.ncl" in
let { get_array, get_record, name_of, namespace_of, of_kind, replacements, .. } =
  import "support.ncl"
in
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

  redundancy = fun context @ { objects, config, given, .. } =>
    let position = given.orchestrator.position in
    let workload = std.array.at position objects in
    let is_its_own = fun { object, .. } =>
      let target = get_record ["spec", "scaleTargetRef"] object in
      namespace_of object == namespace_of workload
      && get ["kind"] "" target == workload.kind
      && get ["name"] "" target == name_of workload
    in
    let at_least_two = fun field { index, object } =>
      let least = get ["spec", field] 1 object in
      if least < 2 then
        {
          paths = [[index, "spec", field]],
          message =
            "%{config.mode_name} mode needs at least 2 orchestrator replicas, "
            ++ "but `%{field}` is %{least}",
          help = "with 2 or more, a node can fail or be drained without an outage",
        }
      else
        []
    in
    if has "orchestrator" given then
      std.array.filter is_its_own (of_kind "HorizontalPodAutoscaler" context)
      |> match {
        [] => at_least_two "replicas" { index = position, object = workload },
        scalers => std.array.map (at_least_two "minReplicas") scalers,
      }
    else
      [],
}
