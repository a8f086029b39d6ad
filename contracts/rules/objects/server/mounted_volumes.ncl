# Internal. Each volume that a container mounts, or uses as a device, is one of its pod's.
let { each, field, get, inside, listing, refuse, .. } = import "support.ncl" in

let names_of = std.array.map (std.record.get_or "name" "") in

# A StatefulSet gives its pods a volume for each claim template.
let claimed = fun object =>
  get ["spec", "volumeClaimTemplates"] [] object |> std.array.map (get ["metadata", "name"] "")
in

fun kind object =>
  if std.record.has_field "pod" kind then
    let path = kind.pod @ ["spec"] in
    let pod = get path {} object in
    let volumes = names_of (field "volumes" [] pod) in
    let in_use = fun at use =>
      let name = std.record.get_or "name" "" use in
      if std.array.elem name volumes || name == "" || std.array.elem name (claimed object) then
        []
      else
        let known = volumes @ claimed object in
        let others = if known == [] then "" else ", or use %{listing "or" known}" in
        refuse (at @ ["name"]) "the pod has no volume `%{name}`" "add it to `volumes`%{others}"
    in
    let in_containers =
      each (fun at container =>
        [
          inside "volumeMounts" (each in_use) at container,
          inside "volumeDevices" (each in_use) at container,
        ]
      )
    in
    [inside "containers" in_containers path pod, inside "initContainers" in_containers path pod]
  else
    []
