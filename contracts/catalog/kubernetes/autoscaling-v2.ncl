# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let text = import "text.ncl" in
let values = import "values.ncl" in
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let rec
  ContainerResourceMetricSource = {
    container | text.DnsLabel,
    name | text.ContainerResource,
    target | MetricTarget,
  },

  MetricTarget = {
    averageUtilization | lib.Nullable values.Positive | optional,
    averageValue | lib.Nullable values.Quantity | optional,
    type | lib.Choice ["Utilization", "Value", "AverageValue"],
    value | lib.Nullable values.Quantity | optional,
  },

  ContainerResourceMetricStatus = {
    container | lib.Nullable String | optional,
    current | lib.Nullable MetricValueStatus | optional,
    name | lib.Nullable String | optional,
  },

  MetricValueStatus = {
    averageUtilization | lib.Nullable values.Int32 | optional,
    averageValue | lib.Nullable values.Quantity | optional,
    value | lib.Nullable values.Quantity | optional,
  },

  CrossVersionObjectReference = {
    apiVersion | lib.Nullable String | optional,
    kind | text.PathSegment,
    name | text.PathSegment,
  },

  ExternalMetricSource = { metric | MetricIdentifier, target | MetricTarget },

  MetricIdentifier = {
    name | text.PathSegment,
    selector | lib.Nullable values.AnySelector | optional,
  },

  ExternalMetricStatus = {
    current | lib.Nullable MetricValueStatus | optional,
    metric | lib.Nullable MetricIdentifierInStatus | optional,
  },

  MetricIdentifierInStatus = {
    name | lib.Nullable String | optional,
    selector | lib.Nullable meta-v1.LabelSelectorInStatus | optional,
  },

  HPAScalingPolicy = {
    periodSeconds | lib.Bounded { min = 1, max = 1800, whole = true },
    type | lib.Choice ["Pods", "Percent"],
    value | values.Positive,
  },

  HPAScalingRules = {
    policies | lib.Nullable (Array HPAScalingPolicy) | optional,
    selectPolicy | lib.Nullable (lib.Choice ["Max", "Min", "Disabled"]) | optional,
    stabilizationWindowSeconds
      | lib.Nullable (lib.Bounded { min = 0, max = 3600, whole = true })
      | optional,
    tolerance | lib.Nullable values.Quantity | optional,
  },

  HorizontalPodAutoscaler = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | HorizontalPodAutoscalerSpec,
    status | lib.Nullable HorizontalPodAutoscalerStatus | optional,
  },

  HorizontalPodAutoscalerSpec = {
    behavior | lib.Nullable HorizontalPodAutoscalerBehavior | optional,
    maxReplicas | values.Positive,
    metrics | lib.Nullable (Array MetricSpec) | optional,
    minReplicas | lib.Nullable values.Positive | optional,
    scaleTargetRef | CrossVersionObjectReference,
  },

  HorizontalPodAutoscalerBehavior = {
    scaleDown | lib.Nullable HPAScalingRules | optional,
    scaleUp | lib.Nullable HPAScalingRules | optional,
  },

  MetricSpec = {
    containerResource | lib.Nullable ContainerResourceMetricSource | optional,
    external | lib.Nullable ExternalMetricSource | optional,
    object | lib.Nullable ObjectMetricSource | optional,
    pods | lib.Nullable PodsMetricSource | optional,
    resource | lib.Nullable ResourceMetricSource | optional,
    type | lib.Choice ["Resource", "ContainerResource", "Pods", "Object", "External"],
  },

  ObjectMetricSource = {
    describedObject | CrossVersionObjectReference,
    metric | MetricIdentifier,
    target | MetricTarget,
  },

  PodsMetricSource = { metric | MetricIdentifier, target | MetricTarget },

  ResourceMetricSource = { name | text.Text, target | MetricTarget },

  HorizontalPodAutoscalerStatus = {
    conditions | lib.Nullable (Array (lib.Nullable HorizontalPodAutoscalerCondition)) | optional,
    currentMetrics | lib.Nullable (Array (lib.Nullable MetricStatus)) | optional,
    currentReplicas | lib.Nullable values.Int32 | optional,
    desiredReplicas | lib.Nullable values.Int32 | optional,
    lastScaleTime | lib.Nullable values.Time | optional,
    observedGeneration | lib.Nullable values.Int64 | optional,
  },

  HorizontalPodAutoscalerCondition = {
    lastTransitionTime | lib.Nullable values.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  MetricStatus = {
    containerResource | lib.Nullable ContainerResourceMetricStatus | optional,
    external | lib.Nullable ExternalMetricStatus | optional,
    object | lib.Nullable ObjectMetricStatus | optional,
    pods | lib.Nullable PodsMetricStatus | optional,
    resource | lib.Nullable ResourceMetricStatus | optional,
    type | lib.Nullable String | optional,
  },

  ObjectMetricStatus = {
    current | lib.Nullable MetricValueStatus | optional,
    describedObject | lib.Nullable CrossVersionObjectReferenceInStatus | optional,
    metric | lib.Nullable MetricIdentifierInStatus | optional,
  },

  CrossVersionObjectReferenceInStatus = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    name | lib.Nullable String | optional,
  },

  PodsMetricStatus = {
    current | lib.Nullable MetricValueStatus | optional,
    metric | lib.Nullable MetricIdentifierInStatus | optional,
  },

  ResourceMetricStatus = {
    current | lib.Nullable MetricValueStatus | optional,
    name | lib.Nullable String | optional,
  },

  HorizontalPodAutoscalerList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array HorizontalPodAutoscaler) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include ContainerResourceMetricSource,
  include ContainerResourceMetricStatus,
  include CrossVersionObjectReference,
  include ExternalMetricSource,
  include ExternalMetricStatus,
  include HPAScalingPolicy,
  include HPAScalingRules,
  include HorizontalPodAutoscaler,
  include HorizontalPodAutoscalerBehavior,
  include HorizontalPodAutoscalerCondition,
  include HorizontalPodAutoscalerList,
  include HorizontalPodAutoscalerSpec,
  include HorizontalPodAutoscalerStatus,
  include MetricIdentifier,
  include MetricSpec,
  include MetricStatus,
  include MetricTarget,
  include MetricValueStatus,
  include ObjectMetricSource,
  include ObjectMetricStatus,
  include PodsMetricSource,
  include PodsMetricStatus,
  include ResourceMetricSource,
  include ResourceMetricStatus,
  include MetricIdentifierInStatus,
  include CrossVersionObjectReferenceInStatus,
}
