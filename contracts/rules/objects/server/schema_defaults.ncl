# Internal. The commonest ways in which a default in a CustomResourceDefinition breaks its schema.
let { each_entry, field, get, is_given, is_set, refuse_if, .. } = import "support.ncl" in

let has_type = fun value =>
  match {
    "string" => std.is_string value,
    "boolean" => std.is_bool value,
    "number" => std.is_number value,
    "integer" => std.is_number value && std.number.is_integer value,
    "array" => std.is_array value,
    "object" => std.is_record value,
    _ => true,
  }
in

let rec in_default = fun schema path value =>
  let breaks = fun keyword is_broken =>
    refuse_if
      (is_set keyword schema && is_broken schema."%{keyword}")
      path
      "the default does not satisfy the schema's own `%{keyword}`"
      "change one of them"
  in
  let is_open =
    ["additionalProperties"]
    @ ["x-kubernetes-embedded-resource", "x-kubernetes-preserve-unknown-fields"]
    |> std.array.any (fun keyword => is_given keyword schema)
  in
  let in_property = fun at key item =>
    let property = get ["properties", key] null schema in
    if property != null then
      in_default property at item
    else
      refuse_if
        (!is_open)
        at
        "the schema has no property `%{key}`"
        "remove it from the default"
  in
  if value == null || !(std.is_record schema) then
    []
  else if !(has_type value (get ["type"] "" schema)) then
    breaks "type" (fun _ => true)
  else
    [
      breaks "enum" (fun values => values != [] && !(std.array.elem value values)),
      std.typeof value
      |> match {
        'Number => [breaks "minimum" ((<) value), breaks "maximum" ((>) value)],
        'String =>
          let length = std.string.length value in
          [breaks "minLength" ((<) length), breaks "maxLength" ((>) length)],
        'Array =>
          let in_item = fun index => in_default (field "items" null schema) (path @ [index]) in
          std.array.map_with_index in_item value,
        'Record =>
          [
            breaks "required" (std.array.any (fun key => key != null && !(is_set key value))),
            each_entry in_property path value,
          ],
        _ => [],
      },
    ]
in
in_default
