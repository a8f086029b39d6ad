# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let text = import "text.ncl" in
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let text-or-empty = import "text-or-empty.ncl" in
let values = import "values.ncl" in
let rec
  AuditAnnotation = { key | text.LabelValue, valueExpression | text.Words },

  ExpressionWarning = {
    fieldRef | lib.Nullable String | optional,
    warning | lib.Nullable String | optional,
  },

  MatchCondition = { expression | text.Words, name | text.LabelKey },

  MatchResources = {
    excludeResourceRules | lib.Nullable (Array NamedRuleWithOperations) | optional,
    matchPolicy | lib.Nullable (lib.Choice ["Equivalent", "Exact"]) | optional,
    namespaceSelector | lib.Nullable meta-v1.LabelSelector | optional,
    objectSelector | lib.Nullable meta-v1.LabelSelector | optional,
    resourceRules | lib.Nullable (Array NamedRuleWithOperations) | optional,
  },

  NamedRuleWithOperations = {
    apiGroups | Array (lib.Nullable String) | lib.Length { min = 1 },
    apiVersions | Array text.Text | lib.Length { min = 1 },
    operations
      | Array (lib.Choice ["*", "CONNECT", "CREATE", "DELETE", "UPDATE"])
      | lib.Length { min = 1 },
    resourceNames | lib.Nullable (Array (lib.Nullable text-or-empty.PathSegment)) | optional,
    resources | Array text.Text | lib.Length { min = 1 },
    scope | lib.Nullable (lib.Choice ["Cluster", "Namespaced", "*"]) | optional,
  },

  MutatingWebhook = {
    admissionReviewVersions | Array text.Identifier | lib.Length { min = 1 },
    clientConfig | WebhookClientConfig,
    failurePolicy | lib.Nullable (lib.Choice ["Fail", "Ignore"]) | optional,
    matchConditions
      | lib.Nullable (std.contract.all_of [Array MatchCondition, lib.Length { max = 64 }])
      | optional,
    matchPolicy | lib.Nullable (lib.Choice ["Equivalent", "Exact"]) | optional,
    name | text.WebhookName,
    namespaceSelector | lib.Nullable meta-v1.LabelSelector | optional,
    objectSelector | lib.Nullable meta-v1.LabelSelector | optional,
    reinvocationPolicy | lib.Nullable (lib.Choice ["Never", "IfNeeded"]) | optional,
    rules | lib.Nullable (Array RuleWithOperations) | optional,
    sideEffects | lib.Choice ["None", "NoneOnDryRun"],
    timeoutSeconds | lib.Nullable (lib.Bounded { min = 1, max = 30, whole = true }) | optional,
  },

  WebhookClientConfig = {
    caBundle | lib.Nullable values.Bytes | optional,
    service | lib.Nullable ServiceReference | optional,
    url | lib.Nullable text.HttpsUrl | optional,
  },

  ServiceReference = {
    name | text.Text,
    namespace | text.Text,
    path | lib.Nullable text-or-empty.ServicePath | optional,
    port | lib.Nullable values.Port | optional,
  },

  RuleWithOperations = {
    apiGroups | Array (lib.Nullable String) | lib.Length { min = 1 },
    apiVersions | Array text.Text | lib.Length { min = 1 },
    operations
      | Array (lib.Choice ["*", "CONNECT", "CREATE", "DELETE", "UPDATE"])
      | lib.Length { min = 1 },
    resources | Array text.Text | lib.Length { min = 1 },
    scope | lib.Nullable (lib.Choice ["Cluster", "Namespaced", "*"]) | optional,
  },

  MutatingWebhookConfiguration = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    webhooks | lib.Nullable (Array MutatingWebhook) | optional,
  },

  MutatingWebhookConfigurationList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array MutatingWebhookConfiguration) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ParamKind = { apiVersion | text.Text, kind | text.KindName },

  ParamRef = {
    name | lib.Nullable text-or-empty.PathSegment | optional,
    namespace | lib.Nullable String | optional,
    parameterNotFoundAction | lib.Choice ["Allow", "Deny"],
    selector | lib.Nullable meta-v1.LabelSelector | optional,
  },

  TypeChecking = {
    expressionWarnings | lib.Nullable (Array (lib.Nullable ExpressionWarning)) | optional,
  },

  ValidatingAdmissionPolicy = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | ValidatingAdmissionPolicySpec,
    status | lib.Nullable ValidatingAdmissionPolicyStatus | optional,
  },

  ValidatingAdmissionPolicySpec = {
    auditAnnotations | lib.Nullable (Array AuditAnnotation) | optional,
    failurePolicy | lib.Nullable (lib.Choice ["Fail", "Ignore"]) | optional,
    matchConditions
      | lib.Nullable (std.contract.all_of [Array MatchCondition, lib.Length { max = 64 }])
      | optional,
    matchConstraints | MatchResources,
    paramKind | lib.Nullable ParamKind | optional,
    validations | lib.Nullable (Array Validation) | optional,
    variables | lib.Nullable (Array Variable) | optional,
  },

  Validation = {
    expression | text.Words,
    message | lib.Nullable String | optional,
    messageExpression | lib.Nullable text-or-empty.Words | optional,
    reason
      | lib.Nullable (lib.Choice ["Forbidden", "Invalid", "RequestEntityTooLarge", "Unauthorized"])
      | optional,
  },

  Variable = { expression | text.Words, name | text.CelName },

  ValidatingAdmissionPolicyStatus = {
    conditions | lib.Nullable (Array (lib.Nullable meta-v1.Condition)) | optional,
    observedGeneration | lib.Nullable values.Int64 | optional,
    typeChecking | lib.Nullable TypeChecking | optional,
  },

  ValidatingAdmissionPolicyBinding = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | ValidatingAdmissionPolicyBindingSpec,
  },

  ValidatingAdmissionPolicyBindingSpec = {
    matchResources | lib.Nullable MatchResources | optional,
    paramRef | lib.Nullable ParamRef | optional,
    policyName | text.Name,
    validationActions | Array (lib.Choice ["Audit", "Deny", "Warn"]) | lib.Length { min = 1 },
  },

  ValidatingAdmissionPolicyBindingList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ValidatingAdmissionPolicyBinding) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ValidatingAdmissionPolicyList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ValidatingAdmissionPolicy) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ValidatingWebhook = {
    admissionReviewVersions | Array text.Identifier | lib.Length { min = 1 },
    clientConfig | WebhookClientConfig,
    failurePolicy | lib.Nullable (lib.Choice ["Fail", "Ignore"]) | optional,
    matchConditions
      | lib.Nullable (std.contract.all_of [Array MatchCondition, lib.Length { max = 64 }])
      | optional,
    matchPolicy | lib.Nullable (lib.Choice ["Equivalent", "Exact"]) | optional,
    name | text.WebhookName,
    namespaceSelector | lib.Nullable meta-v1.LabelSelector | optional,
    objectSelector | lib.Nullable meta-v1.LabelSelector | optional,
    rules | lib.Nullable (Array RuleWithOperations) | optional,
    sideEffects | lib.Choice ["None", "NoneOnDryRun"],
    timeoutSeconds | lib.Nullable (lib.Bounded { min = 1, max = 30, whole = true }) | optional,
  },

  ValidatingWebhookConfiguration = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    webhooks | lib.Nullable (Array ValidatingWebhook) | optional,
  },

  ValidatingWebhookConfigurationList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ValidatingWebhookConfiguration) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include AuditAnnotation,
  include ExpressionWarning,
  include MatchCondition,
  include MatchResources,
  include MutatingWebhook,
  include MutatingWebhookConfiguration,
  include MutatingWebhookConfigurationList,
  include NamedRuleWithOperations,
  include ParamKind,
  include ParamRef,
  include RuleWithOperations,
  include ServiceReference,
  include TypeChecking,
  include ValidatingAdmissionPolicy,
  include ValidatingAdmissionPolicyBinding,
  include ValidatingAdmissionPolicyBindingList,
  include ValidatingAdmissionPolicyBindingSpec,
  include ValidatingAdmissionPolicyList,
  include ValidatingAdmissionPolicySpec,
  include ValidatingAdmissionPolicyStatus,
  include ValidatingWebhook,
  include ValidatingWebhookConfiguration,
  include ValidatingWebhookConfigurationList,
  include Validation,
  include Variable,
  include WebhookClientConfig,
}
