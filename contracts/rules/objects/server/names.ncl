# Internal. An object's name, or what it is generated from, and its namespace.
let { get, matchers, refuse, refuse_if, .. } = import "support.ncl" in
let formats = import "../../../catalog/kubernetes/formats.ncl" in
let cluster_scoped = import "../../../catalog/kubernetes/scopes.ncl" in

let invalid = fun form key name noun =>
  refuse ["metadata", key] "`%{name}` is not a valid name for %{noun}" formats."%{form}".hint
in
let a_kind = fun object =>
  let kind = get ["kind"] "" object in
  "%{if std.string.is_match "^[AEIOU]" kind then "an" else "a"} %{kind}"
in

# The server keeps 58 characters of a prefix, and adds five.
let generated_from = fun prefix =>
  std.string.substring 0 (std.number.min 58 (std.string.length prefix)) prefix ++ "xxxxx"
in

# These kinds name other things after themselves, which leaves less room.
let in_length = fun key name object =>
  let at_most = fun most reason =>
    refuse_if
      (std.string.length name > most)
      ["metadata", key]
      "the name of %{a_kind object} has at most %{most} characters, since %{reason}"
      "shorten it by %{std.string.length name - most}"
  in
  [object.apiVersion, object.kind]
  |> match {
    ["batch/v1", "CronJob"] => at_most 52 "each of its Jobs adds 11",
    ["batch/v1", "Job"] if !(get ["spec", "manualSelector"] false object) =>
      at_most 63 "it becomes a label of its pods",
    # The server takes this one, and then refuses each of its pods.
    ["apps/v1", "StatefulSet"] if std.string.length name > 52 =>
      at_most 52 "a label of its pods adds 11" & { severity = 'warning },
    _ => [],
  }
in

let in_name = fun form key shown name object =>
  if !(matchers."%{form}" name) then
    invalid form key shown (a_kind object)
  else if std.string.length name > 52 then
    in_length key name object
  else
    []
in

let is_prefix = fun form prefix =>
  matchers."%{form}" (std.string.replace_regex ".-$" "a" prefix)
in

# The server drops the namespace of a kind that has none.
let is_cluster_scoped = fun object =>
  let group = std.string.replace_regex "/?[^/]*$" "" (get ["apiVersion"] "" object) in
  cluster_scoped
  |> std.array.elem "%{group}/%{get ["kind"] "" object}"
in

# The metadata of a custom resource may have met no contract.
let text = fun key metadata =>
  let value = std.record.get_or key "" metadata in
  if std.is_string value then value else ""
in

fun kind object =>
  let form = std.record.get_or "name" "Name" kind in
  let metadata = std.record.get_or "metadata" null object in
  let metadata = if std.is_record metadata then metadata else {} in
  let name = text "name" metadata,
  prefix = text "generateName" metadata,
  namespace = text "namespace" metadata
  in
  [
    if form == null then
      []
    else if prefix != "" && !(is_prefix form prefix) then
      invalid form "generateName" prefix (a_kind object)
    else if name != "" then
      in_name form "name" name name object
    else if prefix != "" then
      in_name form "generateName" prefix (generated_from prefix) object
    else if std.record.has_field "is_named_for_you" kind then
      []
    else if std.string.is_match "^$|List$" (text "kind" object) then
      []
    else if get ["name"] "" metadata != "" then
      refuse ["metadata", "name"] "the name is not a string" "put it in quotes"
    else
      refuse ["metadata", "name"] "this %{object.kind} has no name" "add `metadata.name`",
    if namespace == "" || matchers.DnsLabel namespace || is_cluster_scoped object then
      []
    else
      invalid "DnsLabel" "namespace" namespace "a Namespace",
  ]
