# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let meta-v1 = import "meta-v1.ncl" in
let lib = import "../../lib.ncl" in
let values = import "values.ncl" in
let pods = import "pods.ncl" in
let text = import "text.ncl" in
let rec
  AllocatedDeviceStatus = {
    conditions | lib.Nullable (Array (lib.Nullable meta-v1.Condition)) | optional,
    data | lib.Nullable values.RawExtension | optional,
    device | lib.Nullable String | optional,
    driver | lib.Nullable String | optional,
    networkData | lib.Nullable NetworkDeviceData | optional,
    pool | lib.Nullable String | optional,
    shareID | lib.Nullable String | optional,
  },

  NetworkDeviceData = {
    hardwareAddress | lib.Nullable String | optional,
    interfaceName | lib.Nullable String | optional,
    ips | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  AllocationResult = {
    allocationTimestamp | lib.Nullable values.Time | optional,
    devices | lib.Nullable DeviceAllocationResult | optional,
    nodeSelector | lib.Nullable pods.NodeSelectorInStatus | optional,
  },

  DeviceAllocationResult = {
    config | lib.Nullable (Array (lib.Nullable DeviceAllocationConfiguration)) | optional,
    results | lib.Nullable (Array (lib.Nullable DeviceRequestAllocationResult)) | optional,
  },

  DeviceAllocationConfiguration = {
    opaque | lib.Nullable OpaqueDeviceConfigurationInStatus | optional,
    requests | lib.Nullable (Array (lib.Nullable String)) | optional,
    source | lib.Nullable String | optional,
  },

  OpaqueDeviceConfigurationInStatus = {
    driver | lib.Nullable String | optional,
    parameters | lib.Nullable values.RawExtension | optional,
  },

  DeviceRequestAllocationResult = {
    adminAccess | lib.Nullable Bool | optional,
    bindingConditions | lib.Nullable (Array (lib.Nullable String)) | optional,
    bindingFailureConditions | lib.Nullable (Array (lib.Nullable String)) | optional,
    consumedCapacity | lib.Nullable { _ | lib.Nullable values.Quantity } | optional,
    device | lib.Nullable String | optional,
    driver | lib.Nullable String | optional,
    pool | lib.Nullable String | optional,
    request | lib.Nullable String | optional,
    shareID | lib.Nullable String | optional,
    tolerations | lib.Nullable (Array (lib.Nullable DeviceTolerationInStatus)) | optional,
  },

  DeviceTolerationInStatus = {
    effect | lib.Nullable (lib.Choice ["NoExecute", "NoSchedule", ""]) | optional,
    key | lib.Nullable String | optional,
    operator | lib.Nullable (lib.Choice ["Equal", "Exists", ""]) | optional,
    tolerationSeconds | lib.Nullable values.Int64 | optional,
    value | lib.Nullable String | optional,
  },

  CELDeviceSelector = { expression | text.Text },

  CapacityRequestPolicy = {
    default | lib.Nullable values.Quantity | optional,
    validRange | lib.Nullable CapacityRequestPolicyRange | optional,
    validValues | lib.Nullable (Array values.Quantity) | optional,
  },

  CapacityRequestPolicyRange = {
    max | lib.Nullable values.Quantity | optional,
    min | values.Quantity,
    step | lib.Nullable values.Quantity | optional,
  },

  CapacityRequirements = {
    requests | lib.Nullable { _ | lib.Nullable values.Quantity } | optional,
  },

  Counter = { value | lib.Nullable values.Quantity | optional },

  CounterSet = { counters | { _ | lib.Nullable Counter }, name | text.Text },

  Device = {
    allNodes | lib.Nullable Bool | optional,
    allowMultipleAllocations | lib.Nullable Bool | optional,
    attributes | lib.Nullable { _ | lib.Nullable DeviceAttribute } | optional,
    bindingConditions | lib.Nullable (Array (lib.Nullable String)) | optional,
    bindingFailureConditions | lib.Nullable (Array (lib.Nullable String)) | optional,
    bindsToNode | lib.Nullable Bool | optional,
    capacity | lib.Nullable { _ | lib.Nullable DeviceCapacity } | optional,
    consumesCounters | lib.Nullable (Array DeviceCounterConsumption) | optional,
    name | text.Text,
    nodeName | lib.Nullable String | optional,
    nodeSelector | lib.Nullable pods.NodeSelector | optional,
    taints | lib.Nullable (Array DeviceTaint) | optional,
  },

  DeviceAttribute = {
    bool | lib.Nullable Bool | optional,
    int | lib.Nullable values.Int64 | optional,
    string | lib.Nullable String | optional,
    version | lib.Nullable String | optional,
  },

  DeviceCapacity = {
    requestPolicy | lib.Nullable CapacityRequestPolicy | optional,
    value | lib.Nullable values.Quantity | optional,
  },

  DeviceCounterConsumption = { counterSet | text.Text, counters | { _ | lib.Nullable Counter } },

  DeviceTaint = {
    effect | lib.Choice ["NoExecute", "NoSchedule"],
    key | text.Text,
    timeAdded | lib.Nullable values.Time | optional,
    value | lib.Nullable String | optional,
  },

  DeviceClaim = {
    config | lib.Nullable (Array (lib.Nullable DeviceClaimConfiguration)) | optional,
    constraints | lib.Nullable (Array (lib.Nullable DeviceConstraint)) | optional,
    requests | lib.Nullable (Array DeviceRequest) | optional,
  },

  DeviceClaimConfiguration = {
    opaque | lib.Nullable OpaqueDeviceConfiguration | optional,
    requests | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  OpaqueDeviceConfiguration = { driver | text.Text, parameters | values.RawExtension },

  DeviceConstraint = {
    distinctAttribute | lib.Nullable String | optional,
    matchAttribute | lib.Nullable String | optional,
    requests | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  DeviceRequest = {
    exactly | lib.Nullable ExactDeviceRequest | optional,
    firstAvailable | lib.Nullable (Array DeviceSubRequest) | optional,
    name | text.Text,
  },

  ExactDeviceRequest = {
    adminAccess | lib.Nullable Bool | optional,
    allocationMode | lib.Nullable String | optional,
    capacity | lib.Nullable CapacityRequirements | optional,
    count | lib.Nullable values.Int64 | optional,
    deviceClassName | text.Text,
    selectors | lib.Nullable (Array (lib.Nullable DeviceSelector)) | optional,
    tolerations | lib.Nullable (Array (lib.Nullable DeviceToleration)) | optional,
  },

  DeviceSelector = { cel | lib.Nullable CELDeviceSelector | optional },

  DeviceToleration = {
    effect | lib.Nullable (lib.Choice ["NoExecute", "NoSchedule", ""]) | optional,
    key | lib.Nullable String | optional,
    operator | lib.Nullable (lib.Choice ["Equal", "Exists", ""]) | optional,
    tolerationSeconds | lib.Nullable values.Int64 | optional,
    value | lib.Nullable String | optional,
  },

  DeviceSubRequest = {
    allocationMode | lib.Nullable String | optional,
    capacity | lib.Nullable CapacityRequirements | optional,
    count | lib.Nullable values.Int64 | optional,
    deviceClassName | text.Text,
    name | text.Text,
    selectors | lib.Nullable (Array (lib.Nullable DeviceSelector)) | optional,
    tolerations | lib.Nullable (Array (lib.Nullable DeviceToleration)) | optional,
  },

  DeviceClass = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable DeviceClassSpec | optional,
  },

  DeviceClassSpec = {
    config | lib.Nullable (Array (lib.Nullable DeviceClassConfiguration)) | optional,
    extendedResourceName | lib.Nullable String | optional,
    selectors | lib.Nullable (Array (lib.Nullable DeviceSelector)) | optional,
  },

  DeviceClassConfiguration = { opaque | lib.Nullable OpaqueDeviceConfiguration | optional },

  DeviceClassList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array DeviceClass) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ResourceClaim = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable ResourceClaimSpec | optional,
    status | lib.Nullable ResourceClaimStatus | optional,
  },

  ResourceClaimSpec = { devices | lib.Nullable DeviceClaim | optional },

  ResourceClaimStatus = {
    allocation | lib.Nullable AllocationResult | optional,
    devices | lib.Nullable (Array (lib.Nullable AllocatedDeviceStatus)) | optional,
    reservedFor | lib.Nullable (Array (lib.Nullable ResourceClaimConsumerReference)) | optional,
  },

  ResourceClaimConsumerReference = {
    apiGroup | lib.Nullable String | optional,
    name | lib.Nullable String | optional,
    resource | lib.Nullable String | optional,
    uid | lib.Nullable String | optional,
  },

  ResourceClaimList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ResourceClaim) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ResourceClaimTemplate = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable ResourceClaimTemplateSpec | optional,
  },

  ResourceClaimTemplateSpec = {
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable ResourceClaimSpec | optional,
  },

  ResourceClaimTemplateList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ResourceClaimTemplate) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ResourcePool = {
    generation | lib.Nullable values.Int64 | optional,
    name | text.Text,
    resourceSliceCount | values.Int64,
  },

  ResourceSlice = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | ResourceSliceSpec,
  },

  ResourceSliceSpec = {
    allNodes | lib.Nullable Bool | optional,
    devices | lib.Nullable (Array Device) | optional,
    driver | text.Text,
    nodeName | lib.Nullable String | optional,
    nodeSelector | lib.Nullable pods.NodeSelector | optional,
    perDeviceNodeSelection | lib.Nullable Bool | optional,
    pool | ResourcePool,
    sharedCounters | lib.Nullable (Array CounterSet) | optional,
  },

  ResourceSliceList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ResourceSlice) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include AllocatedDeviceStatus,
  include AllocationResult,
  include CELDeviceSelector,
  include CapacityRequestPolicy,
  include CapacityRequestPolicyRange,
  include CapacityRequirements,
  include Counter,
  include CounterSet,
  include Device,
  include DeviceAllocationConfiguration,
  include DeviceAllocationResult,
  include DeviceAttribute,
  include DeviceCapacity,
  include DeviceClaim,
  include DeviceClaimConfiguration,
  include DeviceClass,
  include DeviceClassConfiguration,
  include DeviceClassList,
  include DeviceClassSpec,
  include DeviceConstraint,
  include DeviceCounterConsumption,
  include DeviceRequest,
  include DeviceRequestAllocationResult,
  include DeviceSelector,
  include DeviceSubRequest,
  include DeviceTaint,
  include DeviceToleration,
  include ExactDeviceRequest,
  include NetworkDeviceData,
  include OpaqueDeviceConfiguration,
  include ResourceClaim,
  include ResourceClaimConsumerReference,
  include ResourceClaimList,
  include ResourceClaimSpec,
  include ResourceClaimStatus,
  include ResourceClaimTemplate,
  include ResourceClaimTemplateList,
  include ResourceClaimTemplateSpec,
  include ResourcePool,
  include ResourceSlice,
  include ResourceSliceList,
  include ResourceSliceSpec,
  include OpaqueDeviceConfigurationInStatus,
  include DeviceTolerationInStatus,
}
