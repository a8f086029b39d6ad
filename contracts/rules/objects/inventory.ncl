# Internal. Indexes a set of objects, so that a question about it costs the same at any size.
#
# An object without a namespace lands wherever kubectl points, so it may be in any of them.
let { get, .. } = import "../../lib.ncl" in
let { close_to } = import "../../spelling.ncl" in
let support @ { get_array, get_record, get_string, .. } = import "support.ncl" in
let { container_lists, kind_of, name_of, namespace_of, pod_paths, .. } = support in
let { filter, flat_map, length, map, .. } = std.array in
let has = std.record.has_field in

let cluster_scoped =
  (import "../../catalog/kubernetes/scopes.ncl")
  @ (import "../../catalog/kubernetes/custom-scopes.ncl")
  |> std.array.group std.function.id
in
let scope_key = fun object =>
  let group = std.string.replace_regex "/?[^/]*$" "" (get_string ["apiVersion"] object) in
  "%{group}/%{get_string ["kind"] object}"
in
let is_cluster_scoped = fun object => has (scope_key object) cluster_scoped in

# The server drops the namespace of a kind that has none.
let home_of = fun object => if is_cluster_scoped object then "" else namespace_of object in

# `index keys_of objects namespace key` gives the objects with that key, as seen from there.
let index = fun keys_of items =>
  let groups =
    items
    |> flat_map (fun item => map (fun key => { include [key, item] }) (keys_of item))
    |> std.array.group (fun entry => entry.key)
    |> std.record.map_values (fun entries =>
      let all = map (fun entry => entry.item) entries in
      { include all, by_namespace = std.array.group home_of all }
    )
  in
  fun namespace key =>
    if !(has key groups) then
      []
    else if namespace == "" then
      groups."%{key}".all
    else
      let { by_namespace, .. } = groups."%{key}" in
      let own = std.record.get_or namespace [] by_namespace in
      if has "" by_namespace then own @ by_namespace."" else own
in

# Controllers add these to each pod.
let is_added_later =
  std.string.is_match "^(?:(?:statefulset|batch|apps)\\.kubernetes\\.io/.*|job-name)$"
in
let pairs_of = fun labels =>
  std.record.fields labels
  |> filter (fun key => !(is_added_later key))
  |> map (fun key => "%{key}: %{get_string [key] labels}")
in

let satisfies = fun labels expression =>
  let key = get_string ["key"] expression in
  let is_listed = std.array.elem (get [key] null labels) (get_array ["values"] expression) in
  is_added_later key
  || (
    get_string ["operator"] expression
    |> match {
      "In" => is_listed,
      "NotIn" => !is_listed,
      "Exists" => has key labels,
      _ => !(has key labels),
    }
  )
in

let distinct = std.array.sort_dedup std.string.compare in
let quoted = fun names => names |> map (fun name => "`%{name}`") |> std.string.join ", " in

{
  include [is_cluster_scoped, pairs_of, satisfies, scope_key],

  # Calls `check path object` for each object.
  each_object = fun check => std.array.map_with_index (fun at object => check [at] object),

  # Where an object has its pod, or []. A custom workload usually has a Deployment's form.
  pod_steps = fun object =>
    let steps = std.record.get_or (get_string ["kind"] object) pod_paths.Deployment pod_paths in
    let has_pod = has "spec" object && length (get_array (steps @ ["containers"]) object) > 0 in
    if has_pod then steps else [],

  # `advise names name` is the `help`, and any `replace`, for a name that is not among `names`.
  advise = fun names =>
    let close = close_to names in
    fun name =>
      close name
      |> match {
        [meant, ..] => { help = "did you mean `%{meant}`?", replace = { old = name, new = meant } },
        _ if names == [] => { help = "there is none" },
        _ if length names <= 6 => { help = "there is only %{quoted names}" },
        _ => { help = "mend the name, or add what it names" },
      },

  # `find namespace kind name` gives the objects of that name.
  by_name = fun objects =>
    let lookup = index (fun object => ["%{kind_of object} %{name_of object}"]) objects in
    let advisers =
      std.array.group kind_of objects
      |> std.record.map_values (fun same => advise (distinct (map name_of same)))
    in
    {
      find = fun namespace kind name => lookup namespace "%{kind} %{name}",
      advice = fun kind name =>
        lookup "" "%{kind} %{name}"
        |> match {
          [other, ..] => { help = "there is one in the namespace `%{namespace_of other}`" },
          _ if has kind advisers => advisers."%{kind}" name,
          _ => { help = "add it, or deploy it first" },
        },
    },

  # The pods, each as `{ workload, metadata.namespace, labels, pairs, ports }`.
  by_labels = fun objects =>
    let as_pod = fun object =>
      let steps = pod_steps object in
      let containers = flat_map (fun list => get_array (steps @ [list]) object) container_lists in
      {
        workload = name_of object,
        metadata.namespace = namespace_of object,
        labels = get_record (std.array.drop_last steps @ ["metadata", "labels"]) object,
        pairs = pairs_of labels,
        ports = flat_map (get_array ["ports"]) containers,
      }
    in
    let pods = objects |> filter (fun object => pod_steps object != []) |> map as_pod in
    let lookup = index (fun pod => ["any"] @ pod.pairs) pods in
    let values_of =
      pods
      |> flat_map (fun pod => std.record.to_array pod.labels)
      |> filter (fun { value, .. } => std.is_string value)
      |> std.array.group (fun { field, .. } => field)
      |> std.record.map_values (fun entries =>
        advise (distinct (map (fun { value, .. } => value) entries))
      )
    in
    let advise_key = advise (std.record.fields values_of) in
    {
      # The first pod that a label selector matches and that passes a test, or null.
      first_selected = fun test namespace selector =>
        let wanted = pairs_of (get_record ["matchLabels"] selector) in
        let matches = fun pod =>
          std.array.all (fun pair => std.array.elem pair pod.pairs) wanted
          && std.array.all (satisfies pod.labels) (get_array ["matchExpressions"] selector)
        in
        map (lookup namespace) (if wanted == [] then ["any"] else wanted)
        |> std.array.reduce_left (fun few other => if length other < length few then other else few)
        |> std.array.try_fold_left
          (fun _ pod => if matches pod && test pod then 'Error pod else 'Ok null)
          null
        |> match {
          'Error pod => pod,
          _ => null,
        },

      # Why these labels match nothing, as `{ steps, advice }`.
      blame = fun namespace labels =>
        let pair = fun key => "%{key}: %{get_string [key] labels}" in
        std.record.fields labels
        |> filter (fun key => !(is_added_later key) && length (lookup namespace (pair key)) == 0)
        |> match {
          [] => { steps = [], advice.help = "no pod satisfies all of it at once" },
          [key, ..] =>
            {
              steps = [key],
              advice =
                let after = fun fact more =>
                  std.record.update "help" "%{fact}; %{more.help}" more
                in
                if length (lookup "" (pair key)) > 0 then
                  { help = "the pods with `%{pair key}` are in another namespace" }
                else if has key values_of then
                  after "no pod has `%{pair key}`" (values_of."%{key}" (get_string [key] labels))
                else
                  after "no pod has the label `%{key}`" (advise_key key),
            },
        },
    },
}
