# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let values = import "values.ncl" in
let rec
  Eviction = {
    apiVersion | lib.Nullable String | optional,
    deleteOptions | lib.Nullable meta-v1.DeleteOptions | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
  },

  PodDisruptionBudget = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable PodDisruptionBudgetSpec | optional,
    status | lib.Nullable PodDisruptionBudgetStatus | optional,
  },

  PodDisruptionBudgetSpec = {
    maxUnavailable | lib.Nullable values.CountOrShare | optional,
    minAvailable | lib.Nullable values.CountOrShare | optional,
    selector | lib.Nullable meta-v1.LabelSelector | optional,
    unhealthyPodEvictionPolicy
      | lib.Nullable (lib.Choice ["AlwaysAllow", "IfHealthyBudget"])
      | optional,
  },

  PodDisruptionBudgetStatus = {
    conditions | lib.Nullable (Array (lib.Nullable meta-v1.Condition)) | optional,
    currentHealthy | lib.Nullable values.Int32 | optional,
    desiredHealthy | lib.Nullable values.Int32 | optional,
    disruptedPods | lib.Nullable { _ | lib.Nullable values.Time } | optional,
    disruptionsAllowed | lib.Nullable values.Int32 | optional,
    expectedPods | lib.Nullable values.Int32 | optional,
    observedGeneration | lib.Nullable values.Int64 | optional,
  },

  PodDisruptionBudgetList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array PodDisruptionBudget) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include Eviction,
  include PodDisruptionBudget,
  include PodDisruptionBudgetList,
  include PodDisruptionBudgetSpec,
  include PodDisruptionBudgetStatus,
}
