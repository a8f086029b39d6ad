# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let values = import "values.ncl" in
let lib = import "../../lib.ncl" in
let text = import "text.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let rec
  ExemptPriorityLevelConfiguration = {
    lendablePercent | lib.Nullable values.Int32 | optional,
    nominalConcurrencyShares | lib.Nullable values.Int32 | optional,
  },

  FlowDistinguisherMethod = { type | text.Text },

  FlowSchema = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable FlowSchemaSpec | optional,
    status | lib.Nullable FlowSchemaStatus | optional,
  },

  FlowSchemaSpec = {
    distinguisherMethod | lib.Nullable FlowDistinguisherMethod | optional,
    matchingPrecedence
      | lib.Nullable (lib.Bounded { min = 0, max = 10000, whole = true })
      | optional,
    priorityLevelConfiguration | PriorityLevelConfigurationReference,
    rules | lib.Nullable (Array PolicyRulesWithSubjects) | optional,
  },

  PriorityLevelConfigurationReference = { name | text.Text },

  PolicyRulesWithSubjects = {
    nonResourceRules | lib.Nullable (Array NonResourcePolicyRule) | optional,
    resourceRules | lib.Nullable (Array ResourcePolicyRule) | optional,
    subjects | Array Subject | lib.Length { min = 1 },
  },

  NonResourcePolicyRule = {
    nonResourceURLs | Array (lib.Nullable String) | lib.Length { min = 1 },
    verbs | Array (lib.Nullable String) | lib.Length { min = 1 },
  },

  ResourcePolicyRule = {
    apiGroups | Array (lib.Nullable String) | lib.Length { min = 1 },
    clusterScope | lib.Nullable Bool | optional,
    namespaces | lib.Nullable (Array (lib.Nullable String)) | optional,
    resources | Array (lib.Nullable String) | lib.Length { min = 1 },
    verbs | Array (lib.Nullable String) | lib.Length { min = 1 },
  },

  Subject = {
    group | lib.Nullable GroupSubject | optional,
    kind | text.Text,
    serviceAccount | lib.Nullable ServiceAccountSubject | optional,
    user | lib.Nullable UserSubject | optional,
  },

  GroupSubject = { name | text.Text },

  ServiceAccountSubject = { name | text.Text, namespace | text.Text },

  UserSubject = { name | text.Text },

  FlowSchemaStatus = {
    conditions | lib.Nullable (Array (lib.Nullable FlowSchemaCondition)) | optional,
  },

  FlowSchemaCondition = {
    lastTransitionTime | lib.Nullable values.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  FlowSchemaList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array FlowSchema) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  LimitResponse = { queuing | lib.Nullable QueuingConfiguration | optional, type | text.Text },

  QueuingConfiguration = {
    handSize | lib.Nullable values.Int32 | optional,
    queueLengthLimit | lib.Nullable values.Int32 | optional,
    queues | lib.Nullable values.Int32 | optional,
  },

  LimitedPriorityLevelConfiguration = {
    borrowingLimitPercent | lib.Nullable values.Int32 | optional,
    lendablePercent | lib.Nullable values.Int32 | optional,
    limitResponse | lib.Nullable LimitResponse | optional,
    nominalConcurrencyShares | lib.Nullable values.Int32 | optional,
  },

  PriorityLevelConfiguration = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable PriorityLevelConfigurationSpec | optional,
    status | lib.Nullable PriorityLevelConfigurationStatus | optional,
  },

  PriorityLevelConfigurationSpec = {
    exempt | lib.Nullable ExemptPriorityLevelConfiguration | optional,
    limited | lib.Nullable LimitedPriorityLevelConfiguration | optional,
    type | text.Text,
  },

  PriorityLevelConfigurationStatus = {
    conditions | lib.Nullable (Array (lib.Nullable PriorityLevelConfigurationCondition)) | optional,
  },

  PriorityLevelConfigurationCondition = {
    lastTransitionTime | lib.Nullable values.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  PriorityLevelConfigurationList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array PriorityLevelConfiguration) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include ExemptPriorityLevelConfiguration,
  include FlowDistinguisherMethod,
  include FlowSchema,
  include FlowSchemaCondition,
  include FlowSchemaList,
  include FlowSchemaSpec,
  include FlowSchemaStatus,
  include GroupSubject,
  include LimitResponse,
  include LimitedPriorityLevelConfiguration,
  include NonResourcePolicyRule,
  include PolicyRulesWithSubjects,
  include PriorityLevelConfiguration,
  include PriorityLevelConfigurationCondition,
  include PriorityLevelConfigurationList,
  include PriorityLevelConfigurationReference,
  include PriorityLevelConfigurationSpec,
  include PriorityLevelConfigurationStatus,
  include QueuingConfiguration,
  include ResourcePolicyRule,
  include ServiceAccountSubject,
  include Subject,
  include UserSubject,
}
