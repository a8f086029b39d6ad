# Internal. The functions that call `check path image` for a service, and for an entry of
# `resources`.
let get = import "get.ncl" in
let { pod_path, .. } = import "rules/objects/support.ncl" in
let has = std.record.has_field in

fun check =>
  let own = fun field path holder =>
    let image = get [field] null holder in
    if std.is_string image then check (path @ [field]) image else []
  in
  let in_workload = fun path kind workload =>
    let in_item = fun list place item =>
      if list == "volumes" then
        own "reference" (place @ ["image"]) (get ["image"] {} item)
      else
        own "image" place item
    in
    ["initContainers", "containers", "volumes"]
    |> std.array.map (fun list =>
      let steps = pod_path kind @ [list] in
      let items = get steps [] workload in
      (if std.is_array items then items else [])
      |> std.array.map_with_index (fun index => in_item list (path @ steps @ [index]))
    )
  in
  let in_companions = fun path service group =>
    if has group service then
      let companions = service."%{group}" in
      std.record.fields companions
      |> std.array.map (fun name => own "image" (path @ [group, name]) companions."%{name}")
    else
      []
  in
  let in_block = fun path service name =>
    let block = service."%{name}", place = path @ [name] in
    let is_shared =
      has "image" service && std.record.get_or "image" service.image block == service.image
    in
    [
      if is_shared then own "image" path service else own "image" place block,
      in_companions path service "init",
      in_companions path service "sidecars",
      own "wait_image" place block,
      if !(has "patch" block) then
        []
      else if name == "local_config" then
        own "image" (place @ ["patch"]) block.patch
      else
        ["Deployment", "CronJob"]
        |> std.array.map (fun kind => in_workload (place @ ["patch"]) kind block.patch),
    ]
  in
  let in_service = fun path service =>
    if has "k8s_config" service then
      in_block path service "k8s_config"
    else if has "local_config" service then
      in_block path service "local_config"
    else
      []
  in
  let rec in_object = fun listed path object =>
    let items = get ["items"] [] object, kind = "%{get ["kind"] listed object}" in
    let in_item = in_object (std.string.replace_regex "List$" "" kind) in
    (if std.is_array items then items else [])
    |> std.array.map_with_index (fun index => in_item (path @ ["items", index]))
    |> std.array.prepend (in_workload path kind object)
  in
  { include in_service, in_resource = in_object "" }
