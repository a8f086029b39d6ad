# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let rec
  FieldSelectorAttributes = {
    rawSelector | lib.Nullable String | optional,
    requirements | lib.Nullable (Array meta-v1.FieldSelectorRequirement) | optional,
  },

  LabelSelectorAttributes = {
    rawSelector | lib.Nullable String | optional,
    requirements | lib.Nullable (Array meta-v1.LabelSelectorRequirement) | optional,
  },

  LocalSubjectAccessReview = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | SubjectAccessReviewSpec,
    status | lib.Nullable SubjectAccessReviewStatus | optional,
  },

  SubjectAccessReviewSpec = {
    extra | lib.Nullable { _ | lib.Nullable (Array String) } | optional,
    groups | lib.Nullable (Array (lib.Nullable String)) | optional,
    nonResourceAttributes | lib.Nullable NonResourceAttributes | optional,
    resourceAttributes | lib.Nullable ResourceAttributes | optional,
    uid | lib.Nullable String | optional,
    user | lib.Nullable String | optional,
  },

  NonResourceAttributes = {
    path | lib.Nullable String | optional,
    verb | lib.Nullable String | optional,
  },

  ResourceAttributes = {
    fieldSelector | lib.Nullable FieldSelectorAttributes | optional,
    group | lib.Nullable String | optional,
    labelSelector | lib.Nullable LabelSelectorAttributes | optional,
    name | lib.Nullable String | optional,
    namespace | lib.Nullable String | optional,
    resource | lib.Nullable String | optional,
    subresource | lib.Nullable String | optional,
    verb | lib.Nullable String | optional,
    version | lib.Nullable String | optional,
  },

  SubjectAccessReviewStatus = {
    allowed | lib.Nullable Bool | optional,
    denied | lib.Nullable Bool | optional,
    evaluationError | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
  },

  NonResourceRule = {
    nonResourceURLs | lib.Nullable (Array (lib.Nullable String)) | optional,
    verbs | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  ResourceRule = {
    apiGroups | lib.Nullable (Array (lib.Nullable String)) | optional,
    resourceNames | lib.Nullable (Array (lib.Nullable String)) | optional,
    resources | lib.Nullable (Array (lib.Nullable String)) | optional,
    verbs | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  SelfSubjectAccessReview = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | SelfSubjectAccessReviewSpec,
    status | lib.Nullable SubjectAccessReviewStatus | optional,
  },

  SelfSubjectAccessReviewSpec = {
    nonResourceAttributes | lib.Nullable NonResourceAttributes | optional,
    resourceAttributes | lib.Nullable ResourceAttributes | optional,
  },

  SelfSubjectRulesReview = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | SelfSubjectRulesReviewSpec,
    status | lib.Nullable SubjectRulesReviewStatus | optional,
  },

  SelfSubjectRulesReviewSpec = { namespace | lib.Nullable String | optional },

  SubjectRulesReviewStatus = {
    evaluationError | lib.Nullable String | optional,
    incomplete | lib.Nullable Bool | optional,
    nonResourceRules | lib.Nullable (Array (lib.Nullable NonResourceRule)) | optional,
    resourceRules | lib.Nullable (Array (lib.Nullable ResourceRule)) | optional,
  },

  SubjectAccessReview = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | SubjectAccessReviewSpec,
    status | lib.Nullable SubjectAccessReviewStatus | optional,
  }
in
{
  include FieldSelectorAttributes,
  include LabelSelectorAttributes,
  include LocalSubjectAccessReview,
  include NonResourceAttributes,
  include NonResourceRule,
  include ResourceAttributes,
  include ResourceRule,
  include SelfSubjectAccessReview,
  include SelfSubjectAccessReviewSpec,
  include SelfSubjectRulesReview,
  include SelfSubjectRulesReviewSpec,
  include SubjectAccessReview,
  include SubjectAccessReviewSpec,
  include SubjectAccessReviewStatus,
  include SubjectRulesReviewStatus,
}
