# Any object of a kind that is built into Kubernetes, as an API server checks its fields under
# strict validation. An object of another API group passes with a warning: `validate` holds it to
# its CRD instead, where it has one.
#
# Each group's contracts are in a file of their own, which is read only when it is needed.
let declare = import "../declare.ncl" in
let lib = import "../lib.ncl" in
let built_in = import "kubernetes/kinds.ncl" in

let api_versions = std.record.fields built_in in
let quoted = fun names =>
  names |> std.array.map (fun name => "`%{name}`") |> std.string.join " or "
in

# `apps` for `apps/v1`, and "" for the core group, whose `apiVersion` is a version alone.
let group_of = fun api_version =>
  match { [group, _] => group, _ => "" } (std.string.split "/" api_version)
in

let Unchecked = fun group =>
  let reason = "`%{group}` is not a built-in API group, so this object is not checked" in
  declare
    ('Unchecked { field = "apiVersion", include reason })
    (std.contract.custom (fun _label value => 'Ok value))
in

# The API versions that have a kind.
let homes_of = fun kind =>
  api_versions
  |> std.array.filter (fun version =>
    std.is_string kind && std.record.has_field kind built_in."%{version}"
  )
in

# Refuses a kind that is not among `kinds`. A list is rarely what was meant, so none is offered.
let KindOf = fun version kinds =>
  let offered = std.array.filter (fun kind => !(std.string.is_match "List$" kind)) kinds in
  let hint = "it has %{std.string.join ", " offered}" in
  let words = { expected = "a kind of `%{version}`", include hint } in
  { kind | lib.Described words (lib.Choice kinds), .. }
in

let Custom = {
  kind | String,
  metadata | lib.Nullable (import "kubernetes/meta-v1.ncl").ObjectMeta | optional,
  ..
}
in

# Whether no CRD can have been meant by a group. `homes` are the groups that have the kind.
let is_slip = fun group homes =>
  !(std.string.contains "." group)
  || (homes != [] && std.string.is_match "\\.k8s(\\.[a-z]+)?$" group)
  || (import "../spelling.ncl").close_to homes group != []
in

# The verdict on an object whose `apiVersion` is a string that the server does not serve.
let unserved = fun label object =>
  let group = group_of object.apiVersion in
  let homes = homes_of (std.record.get_or "kind" null object) in
  let siblings = std.array.filter (fun version => group_of version == group) api_versions in
  let refuse = fun note =>
    'Error { message = "Kubernetes does not serve `%{object.apiVersion}`", notes = [note] }
  in
  if siblings == [] && !(is_slip group (std.array.map group_of homes)) then
    std.contract.check (std.contract.all_of [Unchecked group, Custom]) label object
  else if homes != [] then
    refuse "use %{quoted homes}"
  else if siblings != [] then
    refuse "the group has only %{quoted siblings}, which has no such kind"
  else if group == "extensions" then
    refuse "the group was removed, and no other has this kind"
  else
    refuse "no built-in group has this kind, and the group of a custom resource has a dot"
in

let rec
  List = {
    apiVersion | String,
    kind | String,
    metadata | lib.Nullable (import "kubernetes/meta-v1.ncl").ListMeta | optional,
    items | lib.Nullable (Array Object) | optional,
  },

  served = built_in & { v1 = { include List } },

  branches = std.record.map_values (lib.Tagged "kind") served,

  Object =
    declare ('Tagged { field = "apiVersion", include branches }) (
      std.contract.custom (fun label value =>
        let check = fun Contract => std.contract.check Contract label value in
        let version = lib.get ["apiVersion"] null value in
        let kind = lib.get ["kind"] null value in
        if !(std.is_record value) then
          check (lib.Described { expected = "a Kubernetes object" } { .. })
        else if !(std.is_string version) || version == "" then
          'Error { message = "expected a record with an `apiVersion`" }
        else if !(std.record.has_field version served) then
          unserved label value
        else if kind != null && kind != "List" && homes_of kind == [] then
          check (KindOf version (std.record.fields served."%{version}"))
        else
          check branches."%{version}"
      )
    )
in
Object
