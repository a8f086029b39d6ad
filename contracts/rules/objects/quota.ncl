# The pods that would be applied fit the totals, their namespace's limits and their volumes.
#
# `demands` has each workload's pods and what they take, in thousandths of a core and in bytes.
let { get, .. } = import "../../lib.ncl" in
let { amount, .. } = import "../../quantities.ncl" in
let support @ { each_item, each_of_kind, get_array, get_record, .. } =
  import "support.ncl"
in
let { name_of, namespace_of, of_kind, .. } = support in
let has = std.record.has_field in
let unless_faulty = import "../unless_faulty.ncl" in

let units = {
  cpu = { scale = 1000, size = 1000, name = "cores" },
  memory = { scale = 1, size = amount "1Gi", name = "GB" },
}
in
let counted = fun resource quantity => amount quantity * units."%{resource}".scale in
let shown = fun resource count =>
  let { size, name, .. } = units."%{resource}" in
  "%{-std.number.floor (-count / size * 1000) / 1000} %{name}"
in

let sum = fun size_of => std.array.fold_left (fun total item => total + size_of item) 0 in
let largest = fun size_of =>
  std.array.reduce_left (fun one other => if size_of other > size_of one then other else one)
in
let by_namespace = std.array.group (fun demand => demand.namespace) in

# The fields that make the largest workload large.
let causes = fun bound resource demand =>
  let size = fun { amounts, .. } => std.record.get_or "%{bound}.%{resource}" 0 amounts in
  [demand.pods_path]
  @ (
    if demand.containers == [] then
      []
    else
      [(largest size demand.containers).path @ ["resources", bound, resource]]
  )
in

let within_total = fun { objects, demands, totals, .. } resource =>
  let need = fun demand => demand.pods * demand.most."%{resource}" in
  let total = totals."%{resource}", needed = sum need demands in
  if needed > total.amount then
    let most = largest need demands in
    {
      paths = [total.path] @ causes "limits" resource most,
      message =
        "the pods' limits add up to %{shown resource needed}, "
        ++ "but `%{std.array.last total.path}` is %{shown resource total.amount}",
      help =
        "raise the total, or lower replicas or limits: "
        ++ "%{name_of (std.array.at most.position objects)} takes the most",
    }
  else
    []
in

# A quota of the user's own. One with scopes counts only some pods, so it is left to the server.
let within_quota = fun by_namespace index quota =>
  let own = std.record.get_or (namespace_of quota) [] by_namespace in
  let hard = get_record ["spec", "hard"] quota in
  let is_scoped =
    get ["spec", "scopes"] [] quota != [] || has "scopeSelector" (get_record ["spec"] quota)
  in
  let parse = std.string.find "^((?:limits|requests)\\.|)(cpu|memory)$" in
  let in_entry = fun key =>
    (parse key).groups
    |> match {
      [prefix, resource] =>
        let bound = if prefix == "limits." then "limits" else "requests" in
        let name = "%{bound}.%{resource}", path = [index, "spec", "hard", key] in
        let needed = sum (fun one => one.pods * std.record.get_or name 0 one.each) own in
        let unstated = std.array.flat_map (fun one => one.containers) own
        |> std.array.filter (fun { amounts, .. } => !(has name amounts))
        in
        if unstated != [] then
          {
            paths = [(std.array.first unstated).path, path],
            message = "the quota refuses a container that has no `%{name}`",
            help = "give it one, or add a LimitRange with a default",
            severity = 'warning,
          }
        else if needed > counted resource hard."%{key}" then
          {
            paths = [path],
            message =
              "the pods in %{namespace_of quota} need %{shown resource needed} of `%{name}`",
            help = "raise the quota, or lower replicas or %{bound}",
            severity = 'warning,
          }
        else
          [],
      _ => [],
    }
  in
  if is_scoped then [] else std.array.map in_entry (std.record.fields hard)
in

let within_range = fun objects demands index range =>
  let containers = std.array.flat_map (fun one => one.containers) demands in
  let in_container = fun steps limit resource { path, amounts } =>
    let request = std.record.get_or "requests.%{resource}" 0 amounts in
    let most = std.record.get_or "limits.%{resource}" request amounts in
    let bound = fun field => counted resource (get [field, resource] 0 limit) in
    let refuse = fun field key message help =>
      {
        paths = [path @ ["resources", key, resource], [index] @ steps @ [field]],
        include [message, help],
      }
    in
    let owner = name_of (std.array.at (std.array.first path) objects) in
    let given = fun field => "%{get [field, resource] "" limit}" in
    if request > most && most == bound "default" then
      refuse
        "default"
        "requests"
        (
          "this %{resource} request is above the limit of %{given "default"} "
          ++ "that the namespace gives a container"
        )
        "set `limits.%{resource}`, or lower the request"
    else if bound "max" > 0 && most > bound "max" then
      let message = "the namespace allows a %{resource} limit of %{given "max"} at most" in
      refuse "max" "limits" message "lower the limit of %{owner}, or raise the `max`"
    else if request < bound "min" then
      let message = "the namespace asks for a %{resource} request of %{given "min"} at least" in
      refuse "min" "requests" message "raise the request of %{owner}, or lower the `min`"
    else
      []
  in
  range
  |> each_item ["spec", "limits"] (fun steps limit =>
    (if get ["type"] "" limit == "Container" then std.record.fields units else [])
    |> std.array.map (fun resource => std.array.map (in_container steps limit resource) containers)
  )
in

{
  workloads-fit = {
    doc = "The limits of all pods together fit the total",
    check_objects = fun context @ { demands, totals, is_generated, is_untouched, .. } =>
      let by_namespace = std.array.group (fun demand => demand.namespace) demands in
      let in_quota = fun index quota =>
        if std.array.at index is_generated then [] else within_quota by_namespace index quota
      in
      [
        std.array.map (within_total context) (std.record.fields totals),
        if is_untouched then [] else each_of_kind "ResourceQuota" in_quota context,
      ],
  },

  valid-object.check_objects = fun context @ { demands, unusual, is_generated, is_untouched, .. } =>
    let all = by_namespace demands, few = by_namespace unusual in
    # The generated one has only defaults, and a generated container needs none.
    let in_range = fun index range =>
      let judged = if std.array.at index is_generated then few else all in
      within_range context.objects (std.record.get_or (namespace_of range) [] judged) index range
    in
    if is_untouched then [] else each_of_kind "LimitRange" in_range context,

  one-replica-per-volume = {
    doc = "Several replicas do not share a volume that one node mounts at a time",
    check_objects = fun context @ { demands, is_generated, .. } =>
      let is_single = fun claim =>
        std.array.all (std.string.contains "Once") (get_array ["spec", "accessModes"] claim)
      in
      let key = fun { object, .. } =>
        let name = "%{namespace_of object}/%{name_of object}" in
        unless_faulty "" (if is_single object then name else "")
      in
      let claims = std.array.group key (of_kind "PersistentVolumeClaim" context) in
      let in_claim = fun { namespace, pods, pods_path, position, .. } name =>
        let is_scaled = std.array.first pods_path != position in
        std.record.get_or "%{namespace}/%{name}" [] claims
        |> std.array.map (fun { index, .. } =>
          let is_stated = std.array.at index is_generated && std.array.at position is_generated in
          {
            paths = [pods_path, [index]],
            message = "%{pods} replicas would share one volume, which only one node can mount",
            help = "use one replica, `kind: stateful`, or a volume with `shared: true`",
            # Autoscaled pods are kept on one node, and those of `resources` may be meant for one.
            severity = if is_stated && !is_scaled then 'error else 'warning,
          }
        )
      in
      std.array.filter (fun demand => demand.pods > 1 && demand.claims != []) demands
      |> std.array.map (fun demand => std.array.map (in_claim demand) demand.claims),
  },
}
