# What a Kubernetes API server refuses when an object is created, beyond the catalog's contracts.
let kinds = import "objects/server/kinds.ncl" in

# A rule's `check_object` from `check kind object`, where `kind` is the object's entry in `kinds`.
let by_kind = fun check object =>
  let version = std.record.get_or "apiVersion" "" object in
  let kind = std.record.get_or "kind" "" object in
  if std.is_string version && std.is_string kind then
    check (std.record.get_or kind {} (std.record.get_or version {} kinds)) object
  else
    []
in
{
  resource-name = {
    doc = "An object has a name and a namespace that Kubernetes accepts",
    check_object = by_kind (import "objects/server/names.ncl"),
  },

  valid-labels = {
    doc = "Labels, annotations and node selectors are well formed",
    check_object = by_kind (import "objects/server/labels.ncl").in_object,
  },

  patch-volumes = {
    doc = "A container mounts only volumes that its pod has",
    check_object = by_kind (import "objects/server/mounted_volumes.ncl"),
  },

  valid-object = {
    doc = "An object's fields agree with each other, as the API server demands",
    check_object =
      let in_metadata = (import "objects/server/metadata.ncl").in_object in
      by_kind (fun kind object =>
        [in_metadata object, if std.record.has_field "check" kind then kind.check [] object else []]
      ),
  },
}
