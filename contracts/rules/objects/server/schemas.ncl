# Internal. The OpenAPI schema of a CustomResourceDefinition, which must be structural: every field
# has one type, stated outside `allOf`, `anyOf`, `oneOf` and `not`.
let support @ { by_field, each, each_entry, each_text, field, forbid, get, inside, .. } =
  import "support.ncl"
in
let { is_given, is_set, listed_once, needs, refuse, refuse_if, .. } = support in
let in_default = import "schema_defaults.ncl" in
let admission = import "admission.ncl" in

let keeps_unknown = "x-kubernetes-preserve-unknown-fields", list_type = "x-kubernetes-list-type" in
let map_keys = "x-kubernetes-list-map-keys", int_or_string = "x-kubernetes-int-or-string" in
let embedded = "x-kubernetes-embedded-resource", map_type = "x-kubernetes-map-type" in
let type_of = get ["type"] "" in

let unsupported_keywords =
  ["$ref", "$schema", "additionalItems", "definitions", "dependencies", "id"]
  @ ["patternProperties", "uniqueItems"]
in
let unsupported = fun _ path value =>
  refuse_if
    (!(std.array.elem value [false, "", {}]))
    path
    "a custom resource's schema cannot use `%{std.array.last path}`"
    (
      std.array.last path
      |> match {
        "uniqueItems" => "use `%{list_type}: set`",
        "$ref" or "definitions" => "write the schema out where it is used",
        "patternProperties" => "use `additionalProperties`",
        _ => "remove it",
      }
    )
in

let only_for = fun type schema path _ =>
  refuse_if
    (type_of schema != type)
    path
    "`%{std.array.last path}` is for the type %{type}"
    "remove it, or set `type: %{type}`"
in

let typed = fun type path schema =>
  refuse_if
    (!(std.array.elem (type_of schema) ["", type]))
    (path @ ["type"])
    "the type here can only be %{type}"
    "set `type: %{type}`"
in

let in_map_list = fun path schema =>
  let item = field "items" {} schema in
  let is_required = fun key => std.array.elem key (get ["required"] [] item) in
  let in_key = fun at key =>
    let property = get ["properties", key] null item in
    if property == null || std.array.elem (type_of property) ["array", "object"] then
      refuse at "`%{key}` is no scalar property of the items" "name one that tells them apart"
    else
      refuse_if
        (is_given "nullable" property || !(is_required key || is_set "default" property))
        at
        "an item could lack its key `%{key}`"
        "add it to the items' `required` or give it a default, and do not make it nullable"
  in
  [
    needs map_keys "a list of the type map" "name the fields that tell its items apart" path schema,
    inside "items" (typed "object") path schema,
    inside map_keys (fun at keys => [listed_once at keys, each_text in_key at keys]) path schema,
  ]
in

let in_list_type = fun schema path kind =>
  let item = field "items" {} schema in
  [
    only_for "array" schema path kind,
    if kind == "map" then in_map_list (std.array.drop_last path) schema else [],
    refuse_if
      ([kind, type_of item] == ["set", "object"] && get [map_type] "" item != "atomic")
      path
      "the items of a set are compared whole"
      "give them `x-kubernetes-map-type: atomic`, or make this a list of the type map",
  ]
in

let in_embedded = fun schema path =>
  [
    only_for "object" schema path true,
    refuse_if
      (
        is_set "additionalProperties" schema
        || (field "properties" {} schema == {} && !(is_given keeps_unknown schema))
      )
      path
      "an embedded object is no map, and must have fields"
      "give it `properties`, or `%{keeps_unknown}: true`",
  ]
in

# The faults that a pattern written for another engine, or in haste, most often has.
let in_pattern = fun _ path pattern =>
  let outline =
    pattern
    |> std.string.replace_regex m%"\\Q.*?(?:\\E|$)|\\[^1-7]|\\[1-7][0-7]"% "x"
    |> std.string.replace_regex m%"\[\^?\]?(?:\[:[a-z^]+:\]|[^\]])*\]"% "x"
  in
  let count = fun bracket => std.array.length (std.string.find_all bracket outline) in
  if std.string.is_match m%"\(\?<?[=!]|\\[1-7]"% outline then
    refuse
      path
      "the server's regular expressions cannot look ahead or behind, or refer back"
      "state the condition in `x-kubernetes-validations`"
  else if std.string.is_match "(?:^|\\|)[*+?]|\\([*+]" outline then
    refuse path "this pattern repeats nothing" "it is no glob: write `.*` for `*`"
  else
    refuse_if
      (count "\\[" > 0 || count "\\(" != count "\\)")
      path
      "this pattern has a bracket without its partner"
      "add it, or put `\\` before one that is meant literally"
in

let in_field_path = fun schema path text =>
  let first = std.array.at_or 0 "" (std.string.find m%"^\.([^.\[]+)"% text).groups in
  let is_known =
    is_set "additionalProperties" schema || is_set first (field "properties" {} schema)
  in
  refuse_if
    (first != "" && !is_known)
    path
    "the schema that has this rule has no property `%{first}`"
    "the path starts at `self`"
in

let in_validation = fun schema path validation =>
  let rule = field "rule" "" validation in
  [
    inside "fieldPath" (in_field_path schema) path validation,
    inside "message" admission.in_message path validation,
    if std.string.contains "\n" (std.string.trim rule)
    && !(is_given "messageExpression" validation) then
      needs "message" "a rule of several lines" "say what it demands" path validation
    else
      [],
    refuse_if
      (is_set "optionalOldSelf" validation && !(std.string.contains "oldSelf" rule))
      (path @ ["optionalOldSelf"])
      "this rule does not use `oldSelf`"
      "remove `optionalOldSelf`",
  ]
in

let structure = ["additionalProperties", "default", "description", "nullable", "title", "type"] in

# A schema under `allOf` and its like, which may only narrow the values.
let rec in_narrowing = fun path schema =>
  let extensions =
    std.array.filter (std.string.is_match "^x-kubernetes-") (std.record.fields schema)
  in
  [
    forbid
      (structure @ extensions)
      "cannot be stated under `allOf`, `anyOf`, `oneOf` or `not`"
      "state it beside them"
      path
      schema,
    inside "properties" (each_entry (fun at _ => in_narrowing at)) path schema,
    inside "items" in_narrowing path schema,
    inside "not" in_narrowing path schema,
    ["allOf", "anyOf", "oneOf"]
    |> std.array.map (fun key => inside key (each in_narrowing) path schema),
  ]
in
let either_type = [{ type = "integer" }, { type = "string" }] in
let in_alternatives = fun _ =>
  each (fun path schema =>
    if field "anyOf" [] schema == either_type then [] else in_narrowing path schema
  )
in

let rec
  in_keywords =
    by_field (
      std.record.from_array (
        unsupported_keywords
        |> std.array.map (fun key => { field = key, value = unsupported })
      )
      & {
        properties = fun _ => each_entry (fun path _ => in_schema path),
        items = fun _ => in_schema,
        additionalProperties = fun schema path others =>
          if others != true && field "properties" {} schema != {} then
            refuse
              path
              "an object has either `properties` or `additionalProperties`"
              "remove this: the server drops unknown fields anyway"
          else if std.is_record others then
            in_schema path others
          else
            [],
        allOf = in_alternatives,
        anyOf = fun schema path options =>
          if options == either_type then [] else each in_narrowing path options,
        oneOf = fun _ => each in_narrowing,
        not = fun _ => in_narrowing,
        "default" = in_default,
        pattern = in_pattern,
        "%{list_type}" = in_list_type,
        "%{map_keys}" = fun schema path keys =>
          refuse_if
            (keys != [] && field list_type "" schema != "map")
            path
            "only a list of the type map has keys"
            "set `%{list_type}: map`",
        "%{keeps_unknown}" = fun _ path is_on =>
          refuse_if (!is_on) path "this can only be true" "remove it",
        "%{map_type}" = only_for "object",
        "%{embedded}" = fun schema path is_on =>
          if is_on then in_embedded schema path else [],
        "%{int_or_string}" = fun schema path is_on =>
          refuse_if
            (is_on && is_given keeps_unknown schema)
            path
            "a number or a string has no unknown fields to keep"
            "remove `%{keeps_unknown}`",
        x-kubernetes-validations = fun schema => each (in_validation schema),
      }
    ),

  in_schema = fun path schema =>
    if !(std.is_record schema) then
      refuse path "this property has no schema" "give it a `type`"
    else
      [
        in_keywords path schema,
        type_of schema
        |> match {
          "array" => needs "items" "an array" "such as `items: {type: string}`" path schema,
          "" if !(is_given keeps_unknown schema || is_given int_or_string schema) =>
            refuse path "this schema has no `type`" "add one, or `%{keeps_unknown}: true`",
          _ => [],
        },
      ]
in

let no_default = forbid ["default"] "is not for what identifies an object" "remove it" in

# The server has its own schema for `metadata`, and lets a definition restrict only the name.
let in_metadata = fun path schema =>
  let others = fun allowed record =>
    std.array.filter (fun key => !(std.array.elem key allowed)) (std.record.fields record)
  in
  let refused = fun allowed at record =>
    forbid (others allowed record) "cannot be stated for `metadata`" "remove it" at record
  in
  [
    refused ["type", "properties"] path schema,
    inside "properties" (refused ["name", "generateName"]) path schema,
    ["name", "generateName"]
    |> std.array.map (fun key => inside "properties" (inside key no_default) path schema),
  ]
in

let in_identity = fun path schema => [typed "string" path schema, no_default path schema] in

fun path root =>
  [
    in_schema path root,
    typed "object" path root,
    forbid ["additionalProperties", "nullable"] "is not for a whole object" "remove it" path root,
    root
    |> inside
      "properties"
      (
        by_field {
          apiVersion = fun _ => in_identity,
          kind = fun _ => in_identity,
          metadata = fun _ at schema => [typed "object" at schema, in_metadata at schema],
        }
      )
      path,
  ]
