# Internal. Persistent volumes, their claims and classes, and the drivers behind them.
let support @ { at_most_one, by_field, distinct, each, each_entry, field, get, .. } =
  import "support.ncl"
in
let { inside, is_given, is_set, listed_once, must_be, needs, refuse, refuse_if, .. } = support in
let { in_node_selector, in_selector, .. } = import "selectors.ncl" in
let { amount, .. } = import "../../../quantities.ncl" in

let in_access_modes = fun path modes =>
  refuse_if
    (std.array.elem "ReadWriteOncePod" modes && std.array.any ((!=) "ReadWriteOncePod") modes)
    path
    "ReadWriteOncePod cannot be combined with another access mode"
    "keep one"
in

let in_size = fun path sizes =>
  if std.record.has_field "storage" sizes then
    refuse_if (amount sizes.storage <= 0) (path @ ["storage"]) "the size is not above 0" "raise it"
  else
    refuse (path @ ["storage"]) "the size is missing" "state it as `storage: 1Gi`"
in

let in_data_source = fun path source =>
  if is_given "apiGroup" source then
    must_be "Name" (path @ ["apiGroup"]) source.apiGroup
  else
    refuse_if
      (field "kind" "" source != "PersistentVolumeClaim")
      (path @ ["kind"])
      "without an `apiGroup`, the source can only be a PersistentVolumeClaim"
      "for a VolumeSnapshot, add `apiGroup: snapshot.storage.k8s.io`"
in

# The server drops a `dataSource` of any other kind.
let in_old_source = fun path source =>
  [field "apiGroup" "" source, field "kind" "" source]
  |> match {
    ["", "PersistentVolumeClaim"] or ["snapshot.storage.k8s.io", "VolumeSnapshot"] =>
      needs "name" "a source" "say which %{source.kind} to copy" path source,
    _ => [],
  }
in

let in_both_sources = fun path claim =>
  let identity = fun key =>
    std.array.map (fun part => get [key, part] null claim) ["apiGroup", "kind", "name"]
  in
  refuse_if
    (is_set "dataSource" claim && identity "dataSource" != identity "dataSourceRef")
    path
    "`dataSourceRef` and `dataSource` name different sources"
    "keep only `dataSourceRef`"
in

let one_given = fun names what path source =>
  let given = std.array.filter (fun name => is_given name source) names in
  refuse_if
    (std.array.length given != 1)
    path
    "%{what} has either %{support.listing "or" names}"
    "give exactly one"
in

let in_fibre_channel = fun path source =>
  let lun = field "lun" (-1) source in
  [
    one_given ["targetWWNs", "wwids"] "a Fibre Channel volume" path source,
    refuse_if
      (is_given "targetWWNs" source && (lun < 0 || lun > 255))
      (path @ ["lun"])
      "`targetWWNs` needs a `lun` from 0 to 255"
      "give the disk's logical unit number",
  ]
in

# The kinds of storage that both a pod and a PersistentVolume can name.
let shared_sources = {
  azureDisk = fun _ path disk =>
    let start = if field "kind" "" disk == "Managed" then "/subscriptions/" else "https://" in
    refuse_if
      (!((import "../../../lib.ncl").starts_with start (field "diskURI" start disk)))
      (path @ ["diskURI"])
      "the address of this kind of disk starts with `%{start}`"
      "a managed disk needs `kind: Managed`",
  fc = fun _ => in_fibre_channel,
  flocker = fun _ => one_given ["datasetName", "datasetUUID"] "a Flocker volume",
  iscsi = fun _ path source =>
    if is_given "chapAuthDiscovery" source || is_given "chapAuthSession" source then
      needs "secretRef" "CHAP" "name the Secret that has the credentials" path source
    else
      [],
}
in

let settings = [
  "accessModes",
  "capacity",
  "claimRef",
  "mountOptions",
  "nodeAffinity",
  "persistentVolumeReclaimPolicy",
  "storageClassName",
  "volumeAttributesClassName",
  "volumeMode",
]
in

let in_secret_reference = fun path reference =>
  [
    must_be "Name" (path @ ["name"]) (field "name" "" reference),
    must_be "DnsLabel" (path @ ["namespace"]) (field "namespace" "" reference),
  ]
in

let in_volume_fields =
  by_field (
    shared_sources
    & {
      accessModes = fun _ => in_access_modes,
      capacity = fun _ path capacity =>
        let in_other = fun at key _ =>
          refuse_if (key != "storage") at "a volume has no capacity but `storage`" "remove it"
        in
        [in_size path capacity, each_entry in_other path capacity],
      nodeAffinity = fun _ => inside "required" in_node_selector,
      "local" = fun spec path _ =>
        refuse_if
          (!(is_set "nodeAffinity" spec))
          path
          "a local volume must say which node has it"
          "add `nodeAffinity.required`, with a term on `kubernetes.io/hostname`",
      hostPath = fun spec path source =>
        refuse_if
          (
            field "path" "" source == "/"
            && field "persistentVolumeReclaimPolicy" "" spec == "Recycle"
          )
          (path @ ["path"])
          "recycling this volume would erase the whole node"
          "use another path or reclaim policy",
      csi = fun _ path source =>
        ["controllerExpand", "controllerPublish", "nodeExpand", "nodePublish"]
        |> std.array.map (fun step => "%{step}SecretRef")
        |> std.array.map (fun key => inside key in_secret_reference path source),
      volumeAttributesClassName = fun spec path _ =>
        refuse_if (!(is_set "csi" spec)) path "only a `csi` volume has attributes" "remove it",
    }
  )
in

let in_topology = fun path expressions =>
  [
    distinct "key" "expressions" path expressions,
    each (inside "values" listed_once) path expressions,
  ]
in
{
  include shared_sources,

  in_claim = fun path claim =>
    [
      needs "accessModes" "a claim" "add `accessModes: [ReadWriteOnce]`" path claim,
      in_size (path @ ["resources", "requests"]) (get ["resources", "requests"] {} claim),
      claim
      |> by_field
        {
          accessModes = fun _ => in_access_modes,
          selector = fun _ => in_selector,
          dataSource = fun _ => in_old_source,
          # It drops a reference to another namespace, too.
          dataSourceRef = fun _ at source =>
            if is_given "namespace" source then
              []
            else
              [in_data_source at source, in_both_sources at claim],
        }
        path,
    ],

  in_volume = fun path spec =>
    let sources =
      std.record.fields spec
      |> std.array.filter (fun key => !(std.array.elem key settings) && is_set key spec)
    in
    [
      in_volume_fields path spec,
      at_most_one sources "a PersistentVolume" path spec,
      refuse_if
        (sources == [])
        path
        "this PersistentVolume does not say where its storage is"
        "add a source such as `csi`, `nfs`, `local` or `hostPath`",
    ],

  in_class =
    by_field {
      allowedTopologies = fun _ path terms =>
        [
          each (inside "matchLabelExpressions" in_topology) path terms,
          support.repeated (std.serialize 'Json) (support.located path terms)
          |> std.array.map (fun { at, .. } => refuse at "this term is listed twice" "remove one"),
        ],
    },

  in_attributes = fun path class =>
    refuse_if
      (field "parameters" {} class == {})
      (path @ ["parameters"])
      "this class has no attributes"
      "add one of those that its driver knows",

  in_driver = inside "tokenRequests" (distinct "audience" "token requests"),
}
