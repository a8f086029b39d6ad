# A `patch` is no way round a field, or round the rules on that field.
let { get, starts_with, .. } = import "../lib.ncl" in
let { container_at, .. } = import "support.ncl" in
let { container_lists, each_item, get_record, get_string, is_label, pod_paths, .. } =
  import "objects/support.ncl"
in
let has = std.record.has_field in

let kinds = import "../generated_kinds.ncl" in

let pod = pod_paths.Deployment in
let directive = "$patch" in
let kind_of = fun service =>
  let kind = "%{get ["kind"] 'service service}" in
  kinds.by_service_kind."%{if kind == "job" && has "schedule" service then "scheduled" else kind}"
in

# An object keeps the name by which the others know it.
let in_patches = fun path k8s =>
  let patches = std.record.get_or "patches" {} k8s in
  std.record.fields patches
  |> std.array.map (fun kind =>
    [["apiVersion"], ["kind"], ["metadata", "name"], ["metadata", "namespace"]]
    @ [[directive], ["metadata", directive]]
    |> std.array.filter (fun steps =>
      has (std.array.last steps) (get_record (std.array.drop_last steps) patches."%{kind}")
    )
    |> std.array.map (fun steps =>
      let is_whole = std.array.last steps == directive in
      let place = path @ ["patches", kind] @ steps in
      {
        paths = if is_whole then [place, std.array.drop_last place] else [place],
        message = "a patch may not set `%{std.array.last steps}`",
        help = "objects are named after `deployment_name` and `service_name`",
      }
    )
  )
in

let without_index = fun path =>
  if std.is_number (std.array.last path) then std.array.drop_last path else path
in

# Calls `check report path service` if it has a patch. `report steps message help` makes a finding.
let with_patch = fun check path service =>
  if has "k8s_config" service && has "patch" service.k8s_config then
    let report = fun steps message help =>
      let place = path @ ["k8s_config", "patch"] @ steps in
      # What else is wrong with a container of the wrong name, or with what is
      # deleted or replaced whole, only follows from that.
      let is_container = std.array.last steps == "name" && std.array.length steps > 2 in
      let holder =
        if std.array.last steps == directive then
          [std.array.drop_last place |> without_index]
        else if is_container then
          [std.array.drop_last place]
        else
          []
      in
      [{ paths = [place] @ holder, include [message, help] }]
    in
    check report path service
  else
    []
in

let each_container = fun check patch =>
  [pod, pod_paths.CronJob]
  |> std.array.map (fun steps =>
    std.array.map (fun list => each_item (steps @ [list]) check patch) container_lists
  )
in

# Whether the path is there at all, if only as a `null`.
let mentions = fun steps value =>
  has (std.array.last steps) (get_record (std.array.drop_last steps) value)
in
let deletes = fun steps value => mentions steps value && get steps null value == null in

let template_labels = ["spec", "template", "metadata", "labels"] in
let by_selector = "set `selector`; it cannot change once the workload exists" in
let modelled = [
  { steps = ["metadata", "name"], help = "set `deployment_name`" },
  { steps = ["metadata", "namespace"], help = "set `namespace`" },
  { steps = ["spec", "replicas"], help = "set `replicas` in `k8s_config`" },
  { steps = ["spec", "schedule"], help = "set the service's `schedule`" },
  { steps = ["spec", "selector"], help = by_selector },
  { steps = template_labels @ ["app.kubernetes.io/name"], help = by_selector },
  { steps = template_labels @ ["app.kubernetes.io/part-of"], help = by_selector },
  { steps = pod @ ["resources"], help = "set `resources` in `k8s_config`" },
]
in
let essential = [
  ["metadata"],
  ["spec"],
  ["spec", "template"],
  ["spec", "template", "metadata"],
  template_labels,
  pod,
  pod @ ["containers"],
  pod @ ["volumes"],
  ["spec", "jobTemplate"],
  ["spec", "jobTemplate", "spec"],
  ["spec", "jobTemplate", "spec", "template"],
  pod_paths.CronJob,
]
in

let in_patch =
  with_patch (fun report path service =>
    let name = container_at path service in
    let patch = service.k8s_config.patch, kind = kind_of service in
    let refuse = fun steps => report steps "a patch may not set `%{std.array.last steps}`" in
    let keep = fun steps =>
      report
        steps
        "a patch may not delete `%{std.array.last steps}`"
        "delete single fields inside it"
    in
    let fixed = fun field value =>
      if has field patch && patch."%{field}" != value then
        refuse [field] "the workload is a %{kind}: set the service's `kind`"
      else
        []
    in
    let is_companion = fun called =>
      std.array.any (fun group => has called (get [group] {} service)) ["init", "sidecars"]
      || (has "wait_image" service.k8s_config && starts_with "wait-for-" called)
    in
    let in_container = fun steps container =>
      let called = get_string ["name"] container in
      let own_field = fun field =>
        if has field container then
          refuse (steps @ [field]) "set the `%{field}` field in its place"
        else
          []
      in
      if !(std.is_record container) then
        []
      else if has directive container && !(is_companion called) then
        refuse (steps @ [directive]) "the service's own container stays: change fields inside it"
      else if called == name && std.array.elem "containers" steps then
        [own_field "image", own_field "resources"]
      else if is_companion called then
        [own_field "image", own_field "resources"]
      else if called == name || !(is_label called) then
        report
          (steps @ ["name"])
          "this container needs a name of its own, in lower-case letters, digits and `-`"
          "the service's own container is `%{name}`"
      else if get ["image"] "" container == "" then
        report
          (steps @ ["name"])
          "`%{called}` would be a new container, but it has no `image`"
          "the service's own container is `%{name}`"
      else
        []
    in
    [
      fixed "apiVersion" kinds.versions."%{kind}",
      fixed "kind" kind,
      std.array.map
        (fun { steps, help } => if mentions steps patch then refuse steps help else [])
        modelled,
      std.array.map (fun steps => if deletes steps patch then keep steps else []) essential,
      [[]] @ essential
      |> std.array.map (fun steps =>
        let place = steps @ [directive] in
        if mentions place patch then refuse place "change single fields inside it" else []
      ),
      each_container in_container patch,
    ]
  )
in

{
  patch-scope = {
    doc = "A patch leaves alone what a field models, and what its object cannot do without",
    check_service = fun path service =>
      if has "k8s_config" service then
        [in_patch path service, in_patches (path @ ["k8s_config"]) service.k8s_config]
      else
        [],
  },
}
