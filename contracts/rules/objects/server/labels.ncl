# Internal. The labels and annotations of an object and of its pods, and their node selector.
let { bytes_in, each_entry, field, get, inside, matchers, refuse, refuse_if, sum, .. } =
  import "support.ncl"
in
let formats = import "../../../catalog/kubernetes/formats.ncl" in
let unless_faulty = import "../../unless_faulty.ncl" in

let in_entry = fun key_form noun path key value =>
  if !(matchers."%{key_form}" key) then
    let { hint, .. } = formats."%{key_form}" in
    refuse path "Kubernetes does not accept `%{key}` as the key of %{noun}" hint
  else if value != null && !(std.is_string value) then
    refuse path "the value of %{noun} must be a string" "put it in quotes"
  else
    []
in

let in_label = fun path key value =>
  if std.is_string value && value != "" && !(matchers.LabelValue value) then
    refuse
      path
      "Kubernetes does not accept this label value"
      "%{formats.LabelValue.hint}; an annotation can hold any text"
  else
    in_entry "LabelKey" "a label" path key value
in

# Nearly all labels are sound and plain, and those need no visit of their own.
let is_word = matchers.LabelValue, is_key = matchers.LabelKey in
let is_plain = fun value => std.is_string value && is_word value in
let in_labels = fun path labels =>
  if !(std.is_record labels) then
    []
  else if unless_faulty false (
    std.array.all is_key (std.record.fields labels)
    && std.array.all is_plain (std.record.values labels)
  ) then
    []
  else
    each_entry in_label path labels
in

let in_annotations = fun path annotations =>
  if std.is_record annotations then
    let size = fun key =>
      let value = annotations."%{key}" in
      bytes_in (if std.is_string value then key ++ value else key)
    in
    [
      each_entry (in_entry "AnnotationKey" "an annotation") path annotations,
      refuse_if
        (sum (std.array.map size (std.record.fields annotations)) > 256 * 1024)
        path
        "the annotations are larger than 256 KiB in all"
        "keep the text in a ConfigMap",
    ]
  else
    []
in

let in_metadata = fun path metadata =>
  if !(std.is_record metadata) then
    []
  else if std.record.has_field "annotations" metadata then
    [
      in_labels (path @ ["labels"]) (std.record.get_or "labels" null metadata),
      in_annotations (path @ ["annotations"]) metadata.annotations,
    ]
  else
    in_labels (path @ ["labels"]) (std.record.get_or "labels" null metadata)
in

let in_node_selector = inside "nodeSelector" in_labels in
let in_pod = fun path pod =>
  [
    if path == [] then [] else in_metadata (path @ ["metadata"]) (field "metadata" null pod),
    inside "spec" in_node_selector path pod,
  ]
in
{
  include in_metadata,

  in_object = fun kind object =>
    [
      in_metadata ["metadata"] (std.record.get_or "metadata" null object),
      if std.record.has_field "pod" kind then in_pod kind.pod (get kind.pod {} object) else [],
    ],
}
