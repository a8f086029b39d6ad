# Internal. The owners and finalizers of any object. A custom resource's may have met no contract.
let { each, each_text, field, get, located, must_be, needs, refuse, refuse_if, .. } =
  import "support.ncl"
in

let in_owner = fun path owner =>
  [
    ["apiVersion", "kind", "name", "uid"]
    |> std.array.map (fun key => needs key "an owner" "copy it from the owning object" path owner),
    let version = field "apiVersion" "" owner in
    refuse_if
      (std.is_string version && std.string.is_match "/$|/.*/" version)
      (path @ ["apiVersion"])
      "`%{version}` names no version"
      "write it like `apps/v1`",
  ]
in

let in_owners = fun path owners =>
  let controllers =
    located path owners |> std.array.filter (fun one => get ["controller"] false one.item == true)
  in
  [
    each (fun at owner => if std.is_record owner then in_owner at owner else []) path owners,
    # The server drops an owner that is listed twice.
    if std.array.length (std.array.dedup (std.array.map (fun one => one.item) controllers)) < 2 then
      []
    else
      refuse
        ((std.array.last controllers).at @ ["controller"])
        "only one of an object's owners can be its controller"
        "remove `controller: true` from the others",
  ]
in

let own_finalizers = ["kubernetes", "orphan", "foregroundDeletion"] in
let in_finalizer = fun needs_domain path name =>
  if !(std.is_string name) then
    []
  else if needs_domain && !(std.string.contains "/" name || std.array.elem name own_finalizers) then
    refuse path "the finalizer `%{name}` has no domain" "write it like `example.com/cleanup`"
  else
    must_be "LabelKey" path name
in

# The oldest groups refuse a finalizer without a domain. The others only warn of it.
let is_strict =
  std.string.is_match
    (
      "^(?:v1$|(?:apps|autoscaling|batch)/"
      ++ m%"|(?:certificates|discovery|networking|rbac\.\w+|scheduling|storage)\.k8s\.io/)"%
    )
in

let in_finalizers = fun version path names =>
  [
    each_text (in_finalizer (is_strict version)) path names,
    refuse_if
      (std.array.elem "orphan" names && std.array.elem "foregroundDeletion" names)
      path
      "`orphan` keeps an object's dependents, and `foregroundDeletion` deletes them"
      "keep one",
  ]
in
{
  include in_finalizer,

  in_object = fun object =>
    let metadata = std.record.get_or "metadata" null object in
    let in_list = fun key check =>
      let items = std.record.get_or key null metadata in
      if std.is_array items then check ["metadata", key] items else []
    in
    if std.is_record metadata
    && (
      std.record.has_field "ownerReferences" metadata || std.record.has_field "finalizers" metadata
    ) then
      [in_list "ownerReferences" in_owners, in_list "finalizers" (in_finalizers object.apiVersion)]
    else
      [],
}
