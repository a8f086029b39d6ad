# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let text = import "text.ncl" in
let rec
  AggregationRule = {
    clusterRoleSelectors | Array (lib.Nullable meta-v1.LabelSelector) | lib.Length { min = 1 },
  },

  ClusterRole = {
    aggregationRule | lib.Nullable AggregationRule | optional,
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    rules | lib.Nullable (Array PolicyRule) | optional,
  },

  PolicyRule = {
    apiGroups | lib.Nullable (Array (lib.Nullable String)) | optional,
    nonResourceURLs | lib.Nullable (Array (lib.Nullable String)) | optional,
    resourceNames | lib.Nullable (Array (lib.Nullable String)) | optional,
    resources | lib.Nullable (Array (lib.Nullable String)) | optional,
    verbs | Array (lib.Nullable String) | lib.Length { min = 1 },
  },

  ClusterRoleBinding = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    roleRef | RoleRef,
    subjects | lib.Nullable (Array Subject) | optional,
  },

  RoleRef = {
    apiGroup | lib.Nullable (lib.Choice ["rbac.authorization.k8s.io", ""]) | optional,
    kind | lib.Choice ["Role", "ClusterRole"],
    name | text.PathSegment,
  },

  Subject = {
    apiGroup | lib.Nullable String | optional,
    kind | lib.Choice ["ServiceAccount", "User", "Group"],
    name | text.Text,
    namespace | lib.Nullable String | optional,
  },

  ClusterRoleBindingList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ClusterRoleBinding) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ClusterRoleList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ClusterRole) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  Role = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    rules | lib.Nullable (Array PolicyRule) | optional,
  },

  RoleBinding = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    roleRef | RoleRef,
    subjects | lib.Nullable (Array Subject) | optional,
  },

  RoleBindingList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array RoleBinding) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  RoleList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Role) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include AggregationRule,
  include ClusterRole,
  include ClusterRoleBinding,
  include ClusterRoleBindingList,
  include ClusterRoleList,
  include PolicyRule,
  include Role,
  include RoleBinding,
  include RoleBindingList,
  include RoleList,
  include RoleRef,
  include Subject,
}
