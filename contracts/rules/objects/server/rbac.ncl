# Internal. Roles and their bindings.
let support @ { each, field, forbid, inside, is_given, must_be, needs, refuse_if, .. } =
  import "support.ncl"
in
let selectors = import "selectors.ncl" in

let in_rule = fun is_namespaced path rule =>
  if !(is_given "nonResourceURLs" rule) then
    [
      needs "apiGroups" "a rule" "for pods and other core kinds, the group is \"\"" path rule,
      needs "resources" "a rule" "list them in the plural, as in `resources: [pods]`" path rule,
    ]
  else if is_namespaced then
    forbid ["nonResourceURLs"] "belong to no namespace" "move this rule to a ClusterRole" path rule
  else
    forbid
      ["apiGroups", "resourceNames", "resources"]
      "cannot share a rule with `nonResourceURLs`"
      "make two rules"
      path
      rule
in

let in_subject = fun is_namespaced path subject =>
  let kind = field "kind" "" subject in
  let group = if kind == "ServiceAccount" then "" else "rbac.authorization.k8s.io" in
  [
    refuse_if
      (is_given "apiGroup" subject && subject.apiGroup != group)
      (path @ ["apiGroup"])
      "a %{kind} is not in the API group `%{subject.apiGroup}`"
      "remove `apiGroup`, and the server fills in the right one",
    if kind == "ServiceAccount" then
      [
        inside "name" (must_be "Name") path subject,
        refuse_if
          (!is_namespaced && !(is_given "namespace" subject))
          path
          "in a ClusterRoleBinding, a ServiceAccount needs its namespace"
          "add `namespace` to this subject",
      ]
    else
      [],
  ]
in

let in_cluster_reference = fun path reference =>
  refuse_if
    (field "kind" "" reference == "Role")
    (path @ ["kind"])
    "a ClusterRoleBinding cannot grant a Role, which belongs to one namespace"
    "refer to a ClusterRole, or make this a RoleBinding"
in
{
  in_role = inside "rules" (each (in_rule true)),
  in_binding = inside "subjects" (each (in_subject true)),

  in_cluster_role =
    support.by_field {
      rules = fun _ => each (in_rule false),
      aggregationRule = fun _ =>
        inside "clusterRoleSelectors" (each selectors.in_selector),
    },

  in_cluster_binding =
    support.by_field {
      subjects = fun _ => each (in_subject false),
      roleRef = fun _ => in_cluster_reference,
    },
}
