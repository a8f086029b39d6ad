# Internal. The volumes of a pod.
let support @ { at_most_one, by_field, distinct, distinct_among, each, exactly_one, .. } =
  import "support.ncl"
in
let { field, forbid, inside, located_in, must_be, needs, .. } = support in
let storage = import "storage.ncl" in
let compute = import "compute.ncl" in
let labels = import "labels.ncl" in

let in_pod_file = fun path file =>
  let in_resource = fun at reference =>
    [
      needs "containerName" "in a volume, `resourceFieldRef`" "say whose it is" at reference,
      compute.in_divisor at reference,
    ]
  in
  [
    exactly_one ["fieldRef", "resourceFieldRef"] "a file about the pod" path file,
    inside "fieldRef" (inside "fieldPath" (must_be "FieldForFile")) path file,
    inside "resourceFieldRef" in_resource path file,
  ]
in
let in_downward = inside "items" (each in_pod_file) in

let in_projections = fun path sources =>
  let with_items = ["configMap", "downwardAPI", "secret"] in
  let files = fun { at, item } =>
    with_items
    |> std.array.flat_map (fun kind => located_in "items" (at @ [kind]) (field kind {} item))
  in
  [
    each (at_most_one (with_items @ ["serviceAccountToken"]) "an entry of `sources`") path sources,
    each (inside "downwardAPI" in_downward) path sources,
    distinct_among "path" "files" (std.array.flat_map files (support.located path sources)),
  ]
in

let in_claim_metadata = fun path metadata =>
  let others =
    std.record.fields metadata
    |> std.array.filter (fun key => key != "labels" && key != "annotations")
  in
  [
    labels.in_metadata path metadata,
    forbid others "is not for a pod's own claim" "keep only labels and annotations" path metadata,
  ]
in

let in_source =
  by_field (
    storage.shared_sources
    & {
      downwardAPI = fun _ => in_downward,
      projected = fun _ => inside "sources" in_projections,
      csi = fun _ =>
        inside "nodePublishSecretRef" (fun path secret =>
          must_be "Name" (path @ ["name"]) (field "name" "" secret)
        ),
      ephemeral = fun _ =>
        inside "volumeClaimTemplate" (
          by_field { metadata = fun _ => in_claim_metadata, spec = fun _ => storage.in_claim }
        ),
    }
  )
in

# The catalog says all that there is to say about these.
let simple = ["configMap", "emptyDir", "hostPath", "persistentVolumeClaim", "secret"] in

let in_volume = fun path volume =>
  let sources = std.array.filter (fun key => key != "name") (std.record.fields volume) in
  if std.array.length sources == 1 && std.array.elem (std.array.first sources) simple then
    []
  else
    [at_most_one sources "a volume" path volume, in_source path volume]
in

fun path volumes => [distinct "name" "volumes" path volumes, each in_volume path volumes]
