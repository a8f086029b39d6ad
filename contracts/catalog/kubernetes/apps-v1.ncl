# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let values = import "values.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let pods = import "pods.ncl" in
let text-or-empty = import "text-or-empty.ncl" in
let core-v1 = import "core-v1.ncl" in
let rec
  ControllerRevision = {
    apiVersion | lib.Nullable String | optional,
    data | lib.Nullable values.RawExtension | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    revision | lib.Nullable values.LongCount | optional,
  },

  ControllerRevisionList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ControllerRevision) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  DaemonSet = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | DaemonSetSpec,
    status | lib.Nullable DaemonSetStatus | optional,
  },

  DaemonSetSpec = {
    minReadySeconds | lib.Nullable values.Count | optional,
    revisionHistoryLimit | lib.Nullable values.Count | optional,
    selector | meta-v1.LabelSelector,
    template | pods.PodTemplateSpec,
    updateStrategy | lib.Nullable DaemonSetUpdateStrategy | optional,
  },

  DaemonSetUpdateStrategy = {
    rollingUpdate | lib.Nullable RollingUpdateDaemonSet | optional,
    type | lib.Nullable (lib.Choice ["OnDelete", "RollingUpdate", ""]) | optional,
  },

  RollingUpdateDaemonSet = {
    maxSurge | lib.Nullable values.IntOrString | optional,
    maxUnavailable | lib.Nullable values.IntOrString | optional,
  },

  DaemonSetStatus = {
    collisionCount | lib.Nullable values.Int32 | optional,
    conditions | lib.Nullable (Array (lib.Nullable DaemonSetCondition)) | optional,
    currentNumberScheduled | lib.Nullable values.Int32 | optional,
    desiredNumberScheduled | lib.Nullable values.Int32 | optional,
    numberAvailable | lib.Nullable values.Int32 | optional,
    numberMisscheduled | lib.Nullable values.Int32 | optional,
    numberReady | lib.Nullable values.Int32 | optional,
    numberUnavailable | lib.Nullable values.Int32 | optional,
    observedGeneration | lib.Nullable values.Int64 | optional,
    updatedNumberScheduled | lib.Nullable values.Int32 | optional,
  },

  DaemonSetCondition = {
    lastTransitionTime | lib.Nullable values.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  DaemonSetList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array DaemonSet) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  Deployment = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable DeploymentSpec,
    status | lib.Nullable DeploymentStatus | optional,
  },

  DeploymentSpec = {
    minReadySeconds | lib.Nullable values.Count | optional,
    paused | lib.Nullable Bool | optional,
    progressDeadlineSeconds | lib.Nullable values.Count | optional,
    replicas | lib.Nullable values.Count | optional,
    revisionHistoryLimit | lib.Nullable values.Count | optional,
    selector | meta-v1.LabelSelector,
    strategy | lib.Nullable DeploymentStrategy | optional,
    template | pods.PodTemplateSpec,
  },

  DeploymentStrategy = {
    rollingUpdate | lib.Nullable RollingUpdateDeployment | optional,
    type | lib.Nullable (lib.Choice ["Recreate", "RollingUpdate", ""]) | optional,
  },

  RollingUpdateDeployment = {
    maxSurge | lib.Nullable values.CountOrPercent | optional,
    maxUnavailable | lib.Nullable values.CountOrShare | optional,
  },

  DeploymentStatus = {
    availableReplicas | lib.Nullable values.Int32 | optional,
    collisionCount | lib.Nullable values.Int32 | optional,
    conditions | lib.Nullable (Array (lib.Nullable DeploymentCondition)) | optional,
    observedGeneration | lib.Nullable values.Int64 | optional,
    readyReplicas | lib.Nullable values.Int32 | optional,
    replicas | lib.Nullable values.Int32 | optional,
    terminatingReplicas | lib.Nullable values.Int32 | optional,
    unavailableReplicas | lib.Nullable values.Int32 | optional,
    updatedReplicas | lib.Nullable values.Int32 | optional,
  },

  DeploymentCondition = {
    lastTransitionTime | lib.Nullable values.Time | optional,
    lastUpdateTime | lib.Nullable values.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  DeploymentList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Deployment) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ReplicaSet = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | ReplicaSetSpec,
    status | lib.Nullable ReplicaSetStatus | optional,
  },

  ReplicaSetSpec = {
    minReadySeconds | lib.Nullable values.Count | optional,
    replicas | lib.Nullable values.Count | optional,
    selector | meta-v1.LabelSelector,
    template | pods.PodTemplateSpec,
  },

  ReplicaSetStatus = {
    availableReplicas | lib.Nullable values.Int32 | optional,
    conditions | lib.Nullable (Array (lib.Nullable ReplicaSetCondition)) | optional,
    fullyLabeledReplicas | lib.Nullable values.Int32 | optional,
    observedGeneration | lib.Nullable values.Int64 | optional,
    readyReplicas | lib.Nullable values.Int32 | optional,
    replicas | lib.Nullable values.Int32 | optional,
    terminatingReplicas | lib.Nullable values.Int32 | optional,
  },

  ReplicaSetCondition = {
    lastTransitionTime | lib.Nullable values.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  ReplicaSetList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ReplicaSet) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  RollingUpdateStatefulSetStrategy = {
    maxUnavailable | lib.Nullable values.IntOrString | optional,
    partition | lib.Nullable values.Count | optional,
  },

  StatefulSet = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | StatefulSetSpec,
    status | lib.Nullable StatefulSetStatus | optional,
  },

  StatefulSetSpec = {
    minReadySeconds | lib.Nullable values.Count | optional,
    ordinals | lib.Nullable StatefulSetOrdinals | optional,
    persistentVolumeClaimRetentionPolicy
      | lib.Nullable StatefulSetPersistentVolumeClaimRetentionPolicy
      | optional,
    podManagementPolicy | lib.Nullable (lib.Choice ["OrderedReady", "Parallel", ""]) | optional,
    replicas | lib.Nullable values.Count | optional,
    revisionHistoryLimit | lib.Nullable values.Int32 | optional,
    selector | meta-v1.LabelSelector,
    serviceName | lib.Nullable text-or-empty.DnsLabel | optional,
    template | pods.PodTemplateSpec,
    updateStrategy | lib.Nullable StatefulSetUpdateStrategy | optional,
    volumeClaimTemplates | lib.Nullable (Array core-v1.PersistentVolumeClaim) | optional,
  },

  StatefulSetOrdinals = { start | lib.Nullable values.Count | optional },

  StatefulSetPersistentVolumeClaimRetentionPolicy = {
    whenDeleted | lib.Nullable (lib.Choice ["Retain", "Delete", ""]) | optional,
    whenScaled | lib.Nullable (lib.Choice ["Retain", "Delete", ""]) | optional,
  },

  StatefulSetUpdateStrategy = {
    rollingUpdate | lib.Nullable RollingUpdateStatefulSetStrategy | optional,
    type | lib.Nullable (lib.Choice ["OnDelete", "RollingUpdate", ""]) | optional,
  },

  StatefulSetStatus = {
    availableReplicas | lib.Nullable values.Int32 | optional,
    collisionCount | lib.Nullable values.Int32 | optional,
    conditions | lib.Nullable (Array (lib.Nullable StatefulSetCondition)) | optional,
    currentReplicas | lib.Nullable values.Int32 | optional,
    currentRevision | lib.Nullable String | optional,
    observedGeneration | lib.Nullable values.Int64 | optional,
    readyReplicas | lib.Nullable values.Int32 | optional,
    replicas | lib.Nullable values.Int32 | optional,
    updateRevision | lib.Nullable String | optional,
    updatedReplicas | lib.Nullable values.Int32 | optional,
  },

  StatefulSetCondition = {
    lastTransitionTime | lib.Nullable values.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  StatefulSetList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array StatefulSet) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include ControllerRevision,
  include ControllerRevisionList,
  include DaemonSet,
  include DaemonSetCondition,
  include DaemonSetList,
  include DaemonSetSpec,
  include DaemonSetStatus,
  include DaemonSetUpdateStrategy,
  include Deployment,
  include DeploymentCondition,
  include DeploymentList,
  include DeploymentSpec,
  include DeploymentStatus,
  include DeploymentStrategy,
  include ReplicaSet,
  include ReplicaSetCondition,
  include ReplicaSetList,
  include ReplicaSetSpec,
  include ReplicaSetStatus,
  include RollingUpdateDaemonSet,
  include RollingUpdateDeployment,
  include RollingUpdateStatefulSetStrategy,
  include StatefulSet,
  include StatefulSetCondition,
  include StatefulSetList,
  include StatefulSetOrdinals,
  include StatefulSetPersistentVolumeClaimRetentionPolicy,
  include StatefulSetSpec,
  include StatefulSetStatus,
  include StatefulSetUpdateStrategy,
}
