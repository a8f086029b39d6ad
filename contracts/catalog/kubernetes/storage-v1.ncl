# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let values = import "values.ncl" in
let text = import "text.ncl" in
let core-v1 = import "core-v1.ncl" in
let keys = import "keys.ncl" in
let rec
  CSIDriver = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable CSIDriverSpec | optional,
  },

  CSIDriverSpec = {
    attachRequired | lib.Nullable Bool | optional,
    fsGroupPolicy
      | lib.Nullable (lib.Choice ["File", "None", "ReadWriteOnceWithFSType"])
      | optional,
    nodeAllocatableUpdatePeriodSeconds | lib.Nullable values.Int64 | optional,
    podInfoOnMount | lib.Nullable Bool | optional,
    requiresRepublish | lib.Nullable Bool | optional,
    seLinuxMount | lib.Nullable Bool | optional,
    storageCapacity | lib.Nullable Bool | optional,
    tokenRequests | lib.Nullable (Array (lib.Nullable TokenRequest)) | optional,
    volumeLifecycleModes | lib.Nullable (Array (lib.Choice ["Persistent", "Ephemeral"])) | optional,
  },

  TokenRequest = {
    audience | lib.Nullable String | optional,
    expirationSeconds
      | lib.Nullable (lib.Bounded { min = 600, max = 4294967296, whole = true })
      | optional,
  },

  CSIDriverList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array CSIDriver) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  CSINode = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable CSINodeSpec | optional,
  },

  CSINodeSpec = { drivers | lib.Nullable (Array CSINodeDriver) | optional },

  CSINodeDriver = {
    allocatable | lib.Nullable VolumeNodeResources | optional,
    name | text.Text,
    nodeID | text.Text,
    topologyKeys | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  VolumeNodeResources = { count | lib.Nullable values.Int32 | optional },

  CSINodeList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array CSINode) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  CSIStorageCapacity = {
    apiVersion | lib.Nullable String | optional,
    capacity | lib.Nullable values.Amount | optional,
    kind | lib.Nullable String | optional,
    maximumVolumeSize | lib.Nullable values.Quantity | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    nodeTopology | lib.Nullable meta-v1.LabelSelector | optional,
    storageClassName | text.Name,
  },

  CSIStorageCapacityList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array CSIStorageCapacity) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  StorageClass = {
    allowVolumeExpansion | lib.Nullable Bool | optional,
    allowedTopologies | lib.Nullable (Array core-v1.TopologySelectorTerm) | optional,
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    mountOptions | lib.Nullable (Array (lib.Nullable String)) | optional,
    parameters
      | lib.Nullable (std.contract.all_of [keys.Text, { _ | lib.Nullable String }])
      | optional,
    provisioner | text.AnnotationKey,
    reclaimPolicy | lib.Nullable (lib.Choice ["Delete", "Retain", ""]) | optional,
    volumeBindingMode | lib.Nullable (lib.Choice ["Immediate", "WaitForFirstConsumer"]) | optional,
  },

  StorageClassList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array StorageClass) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  VolumeAttachment = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | VolumeAttachmentSpec,
    status | lib.Nullable VolumeAttachmentStatus | optional,
  },

  VolumeAttachmentSpec = {
    attacher | text.Text,
    nodeName | text.Text,
    source | VolumeAttachmentSource,
  },

  VolumeAttachmentSource = {
    inlineVolumeSpec | lib.Nullable core-v1.PersistentVolumeSpec | optional,
    persistentVolumeName | lib.Nullable String | optional,
  },

  VolumeAttachmentStatus = {
    attachError | lib.Nullable VolumeError | optional,
    attached | lib.Nullable Bool | optional,
    attachmentMetadata | lib.Nullable { _ | lib.Nullable String } | optional,
    detachError | lib.Nullable VolumeError | optional,
  },

  VolumeError = {
    errorCode | lib.Nullable values.Int32 | optional,
    message | lib.Nullable String | optional,
    time | lib.Nullable values.Time | optional,
  },

  VolumeAttachmentList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array VolumeAttachment) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  VolumeAttributesClass = {
    apiVersion | lib.Nullable String | optional,
    driverName | text.AnnotationKey,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    parameters | keys.Text | { _ | lib.Nullable String },
  },

  VolumeAttributesClassList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array VolumeAttributesClass) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include CSIDriver,
  include CSIDriverList,
  include CSIDriverSpec,
  include CSINode,
  include CSINodeDriver,
  include CSINodeList,
  include CSINodeSpec,
  include CSIStorageCapacity,
  include CSIStorageCapacityList,
  include StorageClass,
  include StorageClassList,
  include TokenRequest,
  include VolumeAttachment,
  include VolumeAttachmentList,
  include VolumeAttachmentSource,
  include VolumeAttachmentSpec,
  include VolumeAttachmentStatus,
  include VolumeAttributesClass,
  include VolumeAttributesClassList,
  include VolumeError,
  include VolumeNodeResources,
}
