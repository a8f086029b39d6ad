# Internal. A CustomResourceDefinition, apart from its schemas.
let support @ { by_field, distinct, each, field, forbid, get, inside, is_given, .. } =
  import "support.ncl"
in
let { needs, refuse_if, .. } = support in
let admission = import "admission.ncl" in
let in_schema = import "schemas.ncl" in

let under = fun roots path text =>
  refuse_if
    (!(std.string.is_match "^\\.(?:%{std.string.join "|" roots})\\." text))
    path
    "this path must lead into %{support.listing "or" roots}"
    "start it with `.%{std.array.first roots}.`"
in

let in_scale =
  by_field {
    specReplicasPath = fun _ => under ["spec"],
    statusReplicasPath = fun _ => under ["status"],
    labelSelectorPath = fun _ path text =>
      if text == "" then [] else under ["status", "spec"] path text,
  }
in

let in_selectable = fun version path text =>
  let root = get ["schema", "openAPIV3Schema"] {} version in
  let descend = fun schema step =>
    get ["properties", step] (get ["additionalProperties"] {} schema) schema
  in
  let steps = std.array.drop_first (std.string.split "." text) in
  let type = get ["type"] "" (std.array.fold_left descend root steps) in
  refuse_if
    (std.array.first steps == "metadata" || !(std.array.elem type ["string", "integer", "boolean"]))
    path
    "`%{text}` is no string, integer or boolean of the schema"
    "name such a field, outside `metadata` and outside any list"
in

let in_version =
  by_field {
    schema = fun _ => inside "openAPIV3Schema" in_schema,
    subresources = fun _ => inside "scale" in_scale,
    selectableFields = fun version path fields =>
      [
        distinct "jsonPath" "fields" path fields,
        each (inside "jsonPath" (in_selectable version)) path fields,
      ],
    deprecationWarning = fun version path _ =>
      refuse_if
        (!(is_given "deprecated" version))
        path
        "this version is not deprecated"
        "set `deprecated: true`, or remove the warning",
  }
in

let in_versions = fun _ path versions =>
  let stored = std.array.length (std.array.filter (is_given "storage") versions) in
  [
    distinct "name" "versions" path versions,
    each in_version path versions,
    refuse_if
      (stored != 1)
      path
      "objects are stored in one version, and %{stored} have `storage: true`"
      "set it on exactly one",
  ]
in

let in_conversion = fun _ path conversion =>
  let in_webhook = fun at webhook =>
    [
      needs "clientConfig" "a webhook" "say where it is" at webhook,
      inside "clientConfig" admission.in_client at webhook,
      inside "conversionReviewVersions" admission.in_versions at webhook,
    ]
  in
  if field "strategy" "" conversion == "Webhook" then
    [
      needs "webhook" "the strategy Webhook" "add it, or use the strategy None" path conversion,
      inside "webhook" in_webhook path conversion,
    ]
  else
    forbid ["webhook"] "is for the strategy Webhook" "remove one of the two" path conversion
in

let in_spec =
  by_field {
    versions = in_versions,
    conversion = in_conversion,
    group = fun _ path group =>
      refuse_if
        (!(std.string.contains "." group))
        path
        "the group of a custom resource needs a dot"
        "use a domain of yours, such as `%{group}.example.com`",
    names = fun _ path names =>
      refuse_if
        (field "listKind" "" names == field "kind" null names)
        (path @ ["listKind"])
        "the list cannot have the same kind as its items"
        "remove `listKind`",
    preserveUnknownFields = fun _ path is_on =>
      refuse_if
        is_on
        path
        "unknown fields can no longer be kept for a whole definition"
        "set `x-kubernetes-preserve-unknown-fields: true` in the schema",
  }
in

let approval = "api-approved.kubernetes.io" in
let is_approval = std.string.is_match "^unapproved|^[a-zA-Z][a-zA-Z0-9+.-]*://[^/]" in

fun path definition =>
  let group = get ["spec", "group"] "" definition in
  let name = "%{get ["spec", "names", "plural"] "" definition}.%{group}" in
  [
    inside "spec" in_spec path definition,
    refuse_if
      (get ["metadata", "name"] "" definition != name)
      (path @ ["metadata", "name"])
      "a definition is named after its plural and its group"
      "call it `%{name}`",
    refuse_if
      (
        std.string.is_match "(?:^|\\.)(?:k8s|kubernetes)\\.io$" group
        && !(is_approval (get ["metadata", "annotations", approval] "" definition))
      )
      (path @ ["spec", "group"])
      "`%{group}` belongs to the Kubernetes project"
      "use a domain of yours, or link to its approval in the annotation `%{approval}`",
  ]
