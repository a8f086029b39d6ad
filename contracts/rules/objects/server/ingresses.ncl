# Internal. Ingresses and their classes.
let support @ { by_field, each, exactly_one, field, forbid, get, inside, is_given, .. } =
  import "support.ncl"
in
let { is_set, matchers, must_be, needs, refuse, refuse_if, .. } = support in

let in_port = fun path port =>
  refuse_if
    (is_given "name" port == is_given "number" port)
    path
    "a backend's port has either `number` or `name`"
    "give exactly one"
in

let in_resource = fun path resource =>
  [
    inside "apiGroup" (must_be "Name") path resource,
    ["kind", "name"]
    |> std.array.map (fun key => must_be "PathSegment" (path @ [key]) (field key "" resource)),
  ]
in

let in_backend = fun path backend =>
  [
    exactly_one ["service", "resource"] "a backend" path backend,
    inside "service" (inside "port" in_port) path backend,
    inside "resource" in_resource path backend,
  ]
in

let in_route = fun path route =>
  let text = field "path" "" route, at = path @ ["path"] in
  let is_free = field "pathType" "" route == "ImplementationSpecific" in
  [
    inside "backend" in_backend path route,
    if is_free && text == "" then
      []
    else if !(matchers.AbsolutePath text) then
      refuse at "the path must start with `/`" "for every request, use `/` with the type Prefix"
    else
      refuse_if
        (!is_free && std.string.is_match m%"//|/\.\.?(?:/|$)|%2[fF]"% text)
        at
        "a path of the type %{route.pathType} cannot have `//`, `/.`, `/..` or `%2F`"
        "write the path that it leads to",
  ]
in

let in_rule =
  by_field {
    host = fun _ path host =>
      refuse_if
        (matchers.IPv4 host)
        path
        "a rule's host is a name, not an IP address"
        "remove `host` to answer on every address",
    http = fun _ => inside "paths" (each in_route),
  }
in

let in_spec = fun old_class path spec =>
  [
    refuse_if
      (!(is_given "rules" spec || is_set "defaultBackend" spec))
      path
      "this Ingress sends no request anywhere"
      "add `rules` or `defaultBackend`",
    inside "defaultBackend" in_backend path spec,
    inside "rules" (each in_rule) path spec,
    refuse_if
      (old_class != null && field "ingressClassName" old_class spec != old_class)
      (path @ ["ingressClassName"])
      "the annotation `kubernetes.io/ingress.class` names another class, `%{old_class}`"
      "remove the annotation",
  ]
in

let in_parameters = fun path parameters =>
  if field "scope" "Cluster" parameters == "Namespace" then
    needs "namespace" "the scope Namespace" "say where the parameters are" path parameters
  else
    forbid ["namespace"] "is not for the scope Cluster" "set `scope: Namespace`" path parameters
in
{
  in_ingress = fun path ingress =>
    let old_class = get ["metadata", "annotations", "kubernetes.io/ingress.class"] null ingress in
    inside "spec" (in_spec old_class) path ingress,

  in_class = inside "parameters" in_parameters,
}
