# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let values_2 = import "values.ncl" in
let lib = import "../../lib.ncl" in
let text = import "text.ncl" in
let text-or-empty = import "text-or-empty.ncl" in
let keys = import "keys.ncl" in
let rec
  Condition = {
    lastTransitionTime | lib.Nullable values_2.Time | optional,
    message | lib.Nullable String | optional,
    observedGeneration | lib.Nullable values_2.Int64 | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  DeleteOptions = {
    apiVersion | lib.Nullable String | optional,
    dryRun | lib.Nullable (Array (lib.Nullable String)) | optional,
    gracePeriodSeconds | lib.Nullable values_2.Int64 | optional,
    ignoreStoreReadErrorWithClusterBreakingPotential | lib.Nullable Bool | optional,
    kind | lib.Nullable String | optional,
    orphanDependents | lib.Nullable Bool | optional,
    preconditions | lib.Nullable Preconditions | optional,
    propagationPolicy | lib.Nullable String | optional,
  },

  Preconditions = {
    resourceVersion | lib.Nullable String | optional,
    uid | lib.Nullable String | optional,
  },

  FieldSelectorRequirement = {
    key | text.Text,
    operator | text.Text,
    values | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  FieldsV1 = { .. },

  LabelSelector = {
    matchExpressions | lib.Nullable (Array LabelSelectorRequirement) | optional,
    matchLabels
      | lib.Nullable (std.contract.all_of [
        keys.LabelKey,
        { _ | lib.Nullable text-or-empty.LabelValue },
      ])
      | optional,
  },

  LabelSelectorRequirement = {
    key | text.LabelKey,
    operator | lib.Choice ["In", "NotIn", "Exists", "DoesNotExist"],
    values | lib.Nullable (Array (lib.Nullable text-or-empty.LabelValue)) | optional,
  },

  ListMeta = {
    continue | lib.Nullable String | optional,
    remainingItemCount | lib.Nullable values_2.Int64 | optional,
    resourceVersion | lib.Nullable String | optional,
    selfLink | lib.Nullable String | optional,
  },

  ManagedFieldsEntry = {
    apiVersion | lib.Nullable String | optional,
    fieldsType | lib.Nullable String | optional,
    fieldsV1 | lib.Nullable FieldsV1 | optional,
    manager | lib.Nullable String | optional,
    operation | lib.Nullable String | optional,
    subresource | lib.Nullable String | optional,
    time | lib.Nullable values_2.Time | optional,
  },

  ObjectMeta = {
    annotations | lib.Nullable { _ | lib.Nullable String } | optional,
    creationTimestamp | lib.Nullable values_2.Time | optional,
    deletionGracePeriodSeconds | lib.Nullable values_2.Int64 | optional,
    deletionTimestamp | lib.Nullable values_2.Time | optional,
    finalizers | lib.Nullable (Array (lib.Nullable String)) | optional,
    generateName | lib.Nullable String | optional,
    generation | lib.Nullable values_2.Int64 | optional,
    labels | lib.Nullable { _ | lib.Nullable String } | optional,
    managedFields | lib.Nullable (Array (lib.Nullable ManagedFieldsEntry)) | optional,
    name | lib.Nullable String | optional,
    namespace | lib.Nullable String | optional,
    ownerReferences | lib.Nullable (Array (lib.Nullable OwnerReference)) | optional,
    resourceVersion | lib.Nullable String | optional,
    selfLink | lib.Nullable String | optional,
    uid | lib.Nullable String | optional,
  },

  OwnerReference = {
    apiVersion | lib.Nullable String | optional,
    blockOwnerDeletion | lib.Nullable Bool | optional,
    controller | lib.Nullable Bool | optional,
    kind | lib.Nullable String | optional,
    name | lib.Nullable String | optional,
    uid | lib.Nullable String | optional,
  },

  LabelSelectorInStatus = {
    matchExpressions
      | lib.Nullable (Array (lib.Nullable LabelSelectorRequirementInStatus))
      | optional,
    matchLabels | lib.Nullable { _ | lib.Nullable String } | optional,
  },

  LabelSelectorRequirementInStatus = {
    key | lib.Nullable String | optional,
    operator | lib.Nullable String | optional,
    values | lib.Nullable (Array (lib.Nullable String)) | optional,
  }
in
{
  include Condition,
  include DeleteOptions,
  include FieldSelectorRequirement,
  include FieldsV1,
  include LabelSelector,
  include LabelSelectorRequirement,
  include ListMeta,
  include ManagedFieldsEntry,
  include ObjectMeta,
  include OwnerReference,
  include Preconditions,
  include LabelSelectorInStatus,
  include LabelSelectorRequirementInStatus,
}
