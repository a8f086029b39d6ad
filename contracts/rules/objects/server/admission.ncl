# Internal. Admission webhooks and policies.
let support @ { by_field, distinct, each, exactly_one, inside, .. } =
  import "support.ncl"
in
let { is_given, is_set, listed_once, must_be, needs, refuse_if, .. } = support in
let { in_selector, .. } = import "selectors.ncl" in

let in_wildcard = fun _ path values =>
  refuse_if
    (std.array.length values > 1 && std.array.elem "*" values)
    path
    "`*` already covers the other entries"
    "keep `*` alone, or remove it"
in

# `*` is every resource, `pods/*` all that is below pods, and `*/scale` that part of any.
let in_resources = fun _ path resources =>
  let in_resource = fun index resource =>
    let earlier = std.array.slice 0 index resources in
    let is_covered =
      std.string.split "/" resource
      |> match {
        # The server compares `*` with the last plain name alone.
        [name] =>
          let plain = std.array.filter (fun one => !(std.string.contains "/" one)) resources in
          name != "*" && std.array.elem "*" resources && resource == std.array.last plain,
        [name, part] => std.array.elem "%{name}/*" earlier || std.array.elem "*/%{part}" earlier,
        _ => false,
      }
    in
    refuse_if
      (is_covered || (resource == "*/*" && std.array.length resources > 1))
      (path @ [index])
      "`%{resource}` overlaps another entry, through a `*`"
      "remove one"
  in
  std.array.map_with_index in_resource resources
in

let in_rules = fun _ =>
  each (
    by_field {
      apiGroups = in_wildcard,
      apiVersions = in_wildcard,
      operations = in_wildcard,
      resources = in_resources,
      resourceNames = fun _ => listed_once,
    }
  )
in

let in_versions = fun path versions =>
  [
    listed_once path versions,
    refuse_if
      (!(std.array.elem "v1" versions || std.array.elem "v1beta1" versions))
      path
      "the server speaks none of these versions"
      "add `v1`",
  ]
in

let in_client = exactly_one ["service", "url"] "`clientConfig`" in
let in_conditions = fun _ => distinct "name" "conditions" in
let matching = {
  namespaceSelector = fun _ => in_selector,
  objectSelector = fun _ => in_selector,
}
in

let in_webhook =
  by_field (
    matching
    & {
      admissionReviewVersions = fun _ => in_versions,
      clientConfig = fun _ => in_client,
      matchConditions = in_conditions,
      rules = in_rules,
    }
  )
in

let in_match =
  by_field (matching & { resourceRules = in_rules, excludeResourceRules = in_rules })
in

let in_message = fun path message =>
  let text = std.string.trim message in
  refuse_if
    (message != "" && (text == "" || std.string.contains "\n" text))
    path
    "a message is one line of text"
    "in YAML, `>-` folds several lines into one"
in

let in_parameter_kind = fun path version =>
  std.string.split "/" version
  |> match {
    [group, name] =>
      [if group == "" then [] else must_be "Name" path group, must_be "Identifier" path name],
    _ => must_be "Identifier" path version,
  }
in

let in_parameters = fun path reference =>
  [
    refuse_if
      (is_given "name" reference == is_set "selector" reference)
      path
      "`paramRef` has either `name` or `selector`"
      "give exactly one",
    inside "selector" in_selector path reference,
  ]
in
{
  include [in_client, in_message, in_versions],

  in_webhooks = fun path webhooks =>
    [distinct "name" "webhooks" path webhooks, each in_webhook path webhooks],

  in_policy = fun path spec =>
    [
      refuse_if
        (!(is_given "validations" spec || is_given "auditAnnotations" spec))
        path
        "this policy checks nothing"
        "add `validations` or `auditAnnotations`",
      spec
      |> by_field
        {
          auditAnnotations = fun _ => distinct "key" "annotations",
          matchConditions = in_conditions,
          matchConstraints = fun _ at constraints =>
            [
              needs "resourceRules" "a policy" "say which requests it is for" at constraints,
              in_match at constraints,
            ],
          paramKind = fun _ => inside "apiVersion" in_parameter_kind,
          validations = fun _ => each (inside "message" in_message),
        }
        path,
    ],

  in_binding =
    by_field {
      matchResources = fun _ => in_match,
      paramRef = fun _ => in_parameters,
      validationActions = fun _ path actions =>
        [
          listed_once path actions,
          refuse_if
            (std.array.elem "Deny" actions && std.array.elem "Warn" actions)
            path
            "a request that is denied needs no warning"
            "keep Deny or Warn",
        ],
    },
}
