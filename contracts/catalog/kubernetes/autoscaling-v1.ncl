# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let text = import "text.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let values = import "values.ncl" in
let rec
  CrossVersionObjectReference = {
    apiVersion | lib.Nullable String | optional,
    kind | text.PathSegment,
    name | text.PathSegment,
  },

  HorizontalPodAutoscaler = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | HorizontalPodAutoscalerSpec,
    status | lib.Nullable HorizontalPodAutoscalerStatus | optional,
  },

  HorizontalPodAutoscalerSpec = {
    maxReplicas | values.Positive,
    minReplicas | lib.Nullable values.Positive | optional,
    scaleTargetRef | CrossVersionObjectReference,
    targetCPUUtilizationPercentage | lib.Nullable values.Positive | optional,
  },

  HorizontalPodAutoscalerStatus = {
    currentCPUUtilizationPercentage | lib.Nullable values.Int32 | optional,
    currentReplicas | lib.Nullable values.Int32 | optional,
    desiredReplicas | lib.Nullable values.Int32 | optional,
    lastScaleTime | lib.Nullable values.Time | optional,
    observedGeneration | lib.Nullable values.Int64 | optional,
  },

  HorizontalPodAutoscalerList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array HorizontalPodAutoscaler) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  Scale = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable ScaleSpec | optional,
    status | lib.Nullable ScaleStatus | optional,
  },

  ScaleSpec = { replicas | lib.Nullable values.Int32 | optional },

  ScaleStatus = {
    replicas | lib.Nullable values.Int32 | optional,
    selector | lib.Nullable String | optional,
  }
in
{
  include CrossVersionObjectReference,
  include HorizontalPodAutoscaler,
  include HorizontalPodAutoscalerList,
  include HorizontalPodAutoscalerSpec,
  include HorizontalPodAutoscalerStatus,
  include Scale,
  include ScaleSpec,
  include ScaleStatus,
}
