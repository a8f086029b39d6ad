# Each pod that would be applied, generated or from `resources`, is one that its namespace admits.
let { get, starts_with, .. } = import "../lib.ncl" in
let { get_record, get_string, kind_of, name_of, namespace_of, of_kind, pod_paths, .. } =
  import "objects/support.ncl"
in
let standards = import "objects/pod_security.ncl" in
let unless_faulty = import "unless_faulty.ncl" in

let enforced = ["metadata", "labels", "pod-security.kubernetes.io/enforce"] in
let rec flat = fun found =>
  let value = unless_faulty [] found in
  if std.is_array value then std.array.flat_map flat value else [value]
in

let refusal = fun level prefix { path, what } =>
  {
    paths = [prefix @ path],
    message = "a `%{level}` pod may not have %{what}",
    help = "no pod would start: do without it, or relax `security.pod_security`",
  }
in

# One finding for each security context, with all that it lacks.
let shortfalls = fun level prefix violations =>
  violations
  |> std.array.group (fun { path, .. } => std.serialize 'Json (std.array.drop_last path))
  |> std.record.values
  |> std.array.map (fun group =>
    let { path, .. } = std.array.first group in
    let settings = std.array.dedup (std.array.map (fun { lacks, .. } => lacks) group) in
    let holder = std.array.slice 0 (std.array.length path - 2) path in
    let noun = if holder == ["spec"] then "pod" else "container" in
    {
      paths = [prefix @ (if std.array.length settings > 1 then holder else path)],
      message = "this %{noun} is not `%{level}`, so its namespace would refuse it",
      help = "add to its `securityContext`: %{std.string.join ", " settings}",
    }
  )
in

let refused_pods = fun wants_generated context @ { objects, is_generated, unusual, .. } =>
  let namespaces =
    of_kind "Namespace" context
    |> std.array.group (fun { object, .. } => unless_faulty "" (name_of object))
  in
  # Where the mode demands it, a Namespace in `resources` is no way round it for a service.
  let is_demanded =
    wants_generated
    && std.array.elem "restricted-pods" context.safeguards
    && get ["security", "pod_security"] 'restricted context.config == 'restricted
  in
  let judged = fun { position, namespace, .. } =>
    let object = std.array.at position objects in
    let label = get_string enforced (std.array.first namespaces."%{namespace}").object in
    let is_exempt = label == "" && starts_with "kube-" namespace in
    let level = if is_demanded && !is_exempt then "restricted" else label in
    let steps = std.array.drop_last pod_paths."%{kind_of object}" in
    let standard = std.record.get_or level (fun _ => []) standards in
    let { right, wrong } =
      std.array.partition (std.record.has_field "what") (flat (standard (get_record steps object)))
    in
    let prefix = [position] @ steps in
    [std.array.map (refusal level prefix) right, shortfalls level prefix wrong]
  in
  unusual
  |> std.array.filter (fun { position, namespace, .. } =>
    std.array.at position is_generated == wants_generated
    && std.record.has_field namespace namespaces
  )
  |> std.array.map judged
in

{
  pod-security = {
    doc = "A service's pod is within the Pod Security Standard of its namespace",
    check_objects = refused_pods true,
  },

  restricted-pods = {
    doc = "The services' namespaces enforce the Pod Security Standard `restricted`",
    check = fun config =>
      let level = get ["security", "pod_security"] 'restricted config in
      if level == 'restricted then
        []
      else
        {
          paths = [["security", "pod_security"]],
          message = "%{config.mode_name} mode needs `restricted` pods, but this is %{level}",
          help = "give the services that need it a `security.user`, and remove this",
        },
    check_objects = fun context @ { objects, config, demands, is_untouched, .. } =>
      let used = std.array.group (fun demand => demand.namespace) demands in
      # The cluster's own namespaces enforce nothing, so there each pod is judged.
      let in_system = fun { position, namespace, .. } =>
        let object = std.array.at position objects in
        let steps = std.array.drop_last pod_paths."%{kind_of object}" in
        let needs = "%{config.mode_name} mode needs `restricted` pods" in
        let pod = get_record steps object in
        (if starts_with "kube-" namespace then flat (standards.restricted pod) else [])
        |> match {
          [] => [],
          [first, ..] =>
            {
              paths = [[position] @ steps @ first.path, [position, "metadata", "namespace"]],
              message = "%{needs}, but this is not one, and `%{namespace}` admits it",
              help =
                if std.record.has_field "what" first then
                  "do without %{first.what}"
                else
                  "add to its `securityContext`: %{first.lacks}",
              severity = 'warning,
            },
        }
      in
      let is_relaxed = get ["security", "pod_security"] 'restricted config != 'restricted in
      (if is_relaxed || is_untouched then [] else of_kind "Namespace" context)
      |> std.array.filter (fun { object, .. } => std.record.has_field (name_of object) used)
      |> std.array.filter (fun { object, .. } => !(starts_with "kube-" (name_of object)))
      |> std.array.filter (fun { object, .. } => get_string enforced object != "restricted")
      |> std.array.map (fun { index, object } =>
        {
          paths = [[index] @ enforced],
          message = "the namespace %{name_of object} does not enforce `restricted`",
          help = "give it the label `%{std.array.last enforced}: restricted`",
          severity = 'warning,
        }
      )
      |> std.array.prepend (std.array.map in_system (if is_relaxed then [] else context.unusual)),
  },

  shared-namespace = {
    doc = "The services have namespaces of their own",
    severity = 'warning,
    check_objects = fun context @ { demands, is_generated, safeguards, .. } =>
      let { denies_all, .. } = import "objects/isolation.ncl" in
      let isolated =
        std.array.filter (fun one => denies_all one.object) (of_kind "NetworkPolicy" context)
        |> std.array.group (fun one => namespace_of one.object)
      in
      let is_refused = fun namespace =>
        std.array.elem "network-isolation-required" safeguards
        && !(std.record.has_field namespace isolated)
      in
      let in_namespace = fun namespace own =>
        let finding = fun message =>
          {
            paths = [[(std.array.first own).position, "metadata", "namespace"]],
            include message,
            help = "give the services a namespace of their own",
          }
        in
        if namespace == "default" then
          finding "the labels, quota and policies of `default` will hit everyone else's pods there"
        else if starts_with "kube-" namespace && !(is_refused namespace) then
          finding "`%{namespace}` is taken for the cluster's, and gets no labels, quota or policies"
        else
          []
      in
      std.array.filter (fun demand => std.array.at demand.position is_generated) demands
      |> std.array.group (fun demand => demand.namespace)
      |> std.record.map in_namespace
      |> std.record.values,
  },

  resource-security = {
    doc = "A workload in `resources` is within the Pod Security Standard of its namespace",
    severity = 'warning,
    check_objects = refused_pods false,
  },
}
