# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let text = import "text.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let values_2 = import "values.ncl" in
let keys = import "keys.ncl" in
let pods = import "pods.ncl" in
let text-or-empty = import "text-or-empty.ncl" in
let rec
  AttachedVolume = {
    devicePath | lib.Nullable String | optional,
    name | lib.Nullable String | optional,
  },

  AzureFilePersistentVolumeSource = {
    readOnly | lib.Nullable Bool | optional,
    secretName | text.Text,
    secretNamespace | lib.Nullable String | optional,
    shareName | text.Text,
  },

  Binding = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    target | ObjectReference,
  },

  ObjectReference = {
    apiVersion | lib.Nullable String | optional,
    fieldPath | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    name | lib.Nullable String | optional,
    namespace | lib.Nullable String | optional,
    resourceVersion | lib.Nullable String | optional,
    uid | lib.Nullable String | optional,
  },

  CSIPersistentVolumeSource = {
    controllerExpandSecretRef | lib.Nullable SecretReference | optional,
    controllerPublishSecretRef | lib.Nullable SecretReference | optional,
    driver | text.DriverName,
    fsType | lib.Nullable String | optional,
    nodeExpandSecretRef | lib.Nullable SecretReference | optional,
    nodePublishSecretRef | lib.Nullable SecretReference | optional,
    nodeStageSecretRef | lib.Nullable SecretReference | optional,
    readOnly | lib.Nullable Bool | optional,
    volumeAttributes | lib.Nullable { _ | lib.Nullable String } | optional,
    volumeHandle | text.Text,
  },

  SecretReference = {
    name | lib.Nullable String | optional,
    namespace | lib.Nullable String | optional,
  },

  CephFSPersistentVolumeSource = {
    monitors | Array (lib.Nullable String) | lib.Length { min = 1 },
    path | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    secretFile | lib.Nullable String | optional,
    secretRef | lib.Nullable SecretReference | optional,
    user | lib.Nullable String | optional,
  },

  CinderPersistentVolumeSource = {
    fsType | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable SecretReference | optional,
    volumeID | text.Text,
  },

  ClientIPConfig = { timeoutSeconds | lib.Nullable values_2.Int32 | optional },

  ComponentCondition = {
    error | lib.Nullable String | optional,
    message | lib.Nullable String | optional,
    status | text.Text,
    type | text.Text,
  },

  ComponentStatus = {
    apiVersion | lib.Nullable String | optional,
    conditions | lib.Nullable (Array ComponentCondition) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
  },

  ComponentStatusList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ComponentStatus) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ConfigMap = {
    apiVersion | lib.Nullable String | optional,
    binaryData
      | lib.Nullable (std.contract.all_of [keys.DataKey, { _ | lib.Nullable values_2.Bytes }])
      | optional,
    data
      | lib.Nullable (std.contract.all_of [keys.DataKey, { _ | lib.Nullable String }])
      | optional,
    immutable | lib.Nullable Bool | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
  },

  ConfigMapList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ConfigMap) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ConfigMapNodeConfigSource = {
    kubeletConfigKey | text.Text,
    name | text.Text,
    namespace | text.Text,
    resourceVersion | lib.Nullable String | optional,
    uid | lib.Nullable String | optional,
  },

  ContainerExtendedResourceRequest = {
    containerName | lib.Nullable String | optional,
    requestName | lib.Nullable String | optional,
    resourceName | lib.Nullable String | optional,
  },

  ContainerImage = {
    names | lib.Nullable (Array (lib.Nullable String)) | optional,
    sizeBytes | lib.Nullable values_2.Int64 | optional,
  },

  ContainerState = {
    running | lib.Nullable ContainerStateRunning | optional,
    terminated | lib.Nullable ContainerStateTerminated | optional,
    waiting | lib.Nullable ContainerStateWaiting | optional,
  },

  ContainerStateRunning = { startedAt | lib.Nullable values_2.Time | optional },

  ContainerStateTerminated = {
    containerID | lib.Nullable String | optional,
    exitCode | lib.Nullable values_2.Int32 | optional,
    finishedAt | lib.Nullable values_2.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    signal | lib.Nullable values_2.Int32 | optional,
    startedAt | lib.Nullable values_2.Time | optional,
  },

  ContainerStateWaiting = {
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
  },

  ContainerStatus = {
    allocatedResources | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    allocatedResourcesStatus | lib.Nullable (Array (lib.Nullable ResourceStatus)) | optional,
    containerID | lib.Nullable String | optional,
    image | lib.Nullable String | optional,
    imageID | lib.Nullable String | optional,
    lastState | lib.Nullable ContainerState | optional,
    name | lib.Nullable String | optional,
    ready | lib.Nullable Bool | optional,
    resources | lib.Nullable pods.ResourceRequirementsInStatus | optional,
    restartCount | lib.Nullable values_2.Int32 | optional,
    started | lib.Nullable Bool | optional,
    state | lib.Nullable ContainerState | optional,
    stopSignal
      | lib.Nullable (lib.Choice [
        "SIGABRT", "SIGALRM", "SIGBUS", "SIGCHLD", "SIGCLD", "SIGCONT", "SIGFPE", "SIGHUP",
        "SIGILL", "SIGINT", "SIGIO", "SIGIOT", "SIGKILL", "SIGPIPE", "SIGPOLL", "SIGPROF", "SIGPWR",
        "SIGQUIT", "SIGRTMAX", "SIGRTMAX-1", "SIGRTMAX-10", "SIGRTMAX-11", "SIGRTMAX-12",
        "SIGRTMAX-13", "SIGRTMAX-14", "SIGRTMAX-2", "SIGRTMAX-3", "SIGRTMAX-4", "SIGRTMAX-5",
        "SIGRTMAX-6", "SIGRTMAX-7", "SIGRTMAX-8", "SIGRTMAX-9", "SIGRTMIN", "SIGRTMIN+1",
        "SIGRTMIN+10", "SIGRTMIN+11", "SIGRTMIN+12", "SIGRTMIN+13", "SIGRTMIN+14", "SIGRTMIN+15",
        "SIGRTMIN+2", "SIGRTMIN+3", "SIGRTMIN+4", "SIGRTMIN+5", "SIGRTMIN+6", "SIGRTMIN+7",
        "SIGRTMIN+8", "SIGRTMIN+9", "SIGSEGV", "SIGSTKFLT", "SIGSTOP", "SIGSYS", "SIGTERM",
        "SIGTRAP", "SIGTSTP", "SIGTTIN", "SIGTTOU", "SIGURG", "SIGUSR1", "SIGUSR2", "SIGVTALRM",
        "SIGWINCH", "SIGXCPU", "SIGXFSZ", "",
      ])
      | optional,
    user | lib.Nullable ContainerUser | optional,
    volumeMounts | lib.Nullable (Array (lib.Nullable VolumeMountStatus)) | optional,
  },

  ResourceStatus = {
    name | lib.Nullable String | optional,
    resources | lib.Nullable (Array (lib.Nullable ResourceHealth)) | optional,
  },

  ResourceHealth = {
    health | lib.Nullable String | optional,
    resourceID | lib.Nullable String | optional,
  },

  ContainerUser = { linux | lib.Nullable LinuxContainerUser | optional },

  LinuxContainerUser = {
    gid | lib.Nullable values_2.Int64 | optional,
    supplementalGroups | lib.Nullable (Array values_2.Int64) | optional,
    uid | lib.Nullable values_2.Int64 | optional,
  },

  VolumeMountStatus = {
    mountPath | lib.Nullable String | optional,
    name | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    recursiveReadOnly | lib.Nullable String | optional,
  },

  DaemonEndpoint = { Port | lib.Nullable values_2.Int32 | optional },

  EndpointAddress = {
    hostname | lib.Nullable text-or-empty.DnsLabel | optional,
    ip | text.IP,
    nodeName | lib.Nullable text.Name | optional,
    targetRef | lib.Nullable ObjectReference | optional,
  },

  EndpointPort = {
    appProtocol | lib.Nullable text.LabelKey | optional,
    name | lib.Nullable text-or-empty.DnsLabel | optional,
    port | values_2.Port,
    protocol | lib.Nullable (lib.Choice ["SCTP", "TCP", "UDP", ""]) | optional,
  },

  EndpointSubset = {
    addresses | lib.Nullable (Array EndpointAddress) | optional,
    notReadyAddresses | lib.Nullable (Array EndpointAddress) | optional,
    ports | lib.Nullable (Array EndpointPort) | optional,
  },

  Endpoints = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    subsets | lib.Nullable (Array (lib.Nullable EndpointSubset)) | optional,
  },

  EndpointsList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Endpoints) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  Event = {
    action | lib.Nullable String | optional,
    apiVersion | lib.Nullable String | optional,
    count | lib.Nullable values_2.Int32 | optional,
    eventTime | lib.Nullable values_2.MicroTime | optional,
    firstTimestamp | lib.Nullable values_2.Time | optional,
    involvedObject | lib.Nullable ObjectReference | optional,
    kind | lib.Nullable String | optional,
    lastTimestamp | lib.Nullable values_2.Time | optional,
    message | lib.Nullable String | optional,
    metadata | meta-v1.ObjectMeta,
    reason | lib.Nullable String | optional,
    related | lib.Nullable ObjectReference | optional,
    reportingComponent | lib.Nullable String | optional,
    reportingInstance | lib.Nullable String | optional,
    series | lib.Nullable EventSeries | optional,
    source | lib.Nullable EventSource | optional,
    type | lib.Nullable String | optional,
  },

  EventSeries = {
    count | lib.Nullable values_2.Int32 | optional,
    lastObservedTime | lib.Nullable values_2.MicroTime | optional,
  },

  EventSource = {
    component | lib.Nullable String | optional,
    host | lib.Nullable String | optional,
  },

  EventList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Event) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  FlexPersistentVolumeSource = {
    driver | text.Text,
    fsType | lib.Nullable String | optional,
    options | lib.Nullable { _ | lib.Nullable String } | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable SecretReference | optional,
  },

  GlusterfsPersistentVolumeSource = {
    endpoints | text.Text,
    endpointsNamespace | lib.Nullable String | optional,
    path | text.Text,
    readOnly | lib.Nullable Bool | optional,
  },

  HostIP = { ip | lib.Nullable String | optional },

  ISCSIPersistentVolumeSource = {
    chapAuthDiscovery | lib.Nullable Bool | optional,
    chapAuthSession | lib.Nullable Bool | optional,
    fsType | lib.Nullable String | optional,
    initiatorName | lib.Nullable text.IscsiName | optional,
    iqn | text.IscsiName,
    iscsiInterface | lib.Nullable String | optional,
    lun | lib.Nullable (lib.Bounded { min = 0, max = 255, whole = true }) | optional,
    portals | lib.Nullable (Array (lib.Nullable String)) | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable SecretReference | optional,
    targetPortal | text.Text,
  },

  LimitRange = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable LimitRangeSpec | optional,
  },

  LimitRangeSpec = { limits | lib.Nullable (Array LimitRangeItem) | optional },

  LimitRangeItem = {
    default | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    defaultRequest | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    max | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    maxLimitRequestRatio | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    min | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    type | text.LimitType,
  },

  LimitRangeList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array LimitRange) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  LoadBalancerIngress = {
    hostname | lib.Nullable String | optional,
    ip | lib.Nullable String | optional,
    ipMode | lib.Nullable String | optional,
    ports | lib.Nullable (Array (lib.Nullable PortStatus)) | optional,
  },

  PortStatus = {
    error | lib.Nullable String | optional,
    port | lib.Nullable values_2.Int32 | optional,
    protocol | lib.Nullable (lib.Choice ["SCTP", "TCP", "UDP", ""]) | optional,
  },

  LoadBalancerStatus = {
    ingress | lib.Nullable (Array (lib.Nullable LoadBalancerIngress)) | optional,
  },

  LocalVolumeSource = { fsType | lib.Nullable String | optional, path | text.DirectPath },

  ModifyVolumeStatus = {
    status | lib.Nullable (lib.Choice ["InProgress", "Infeasible", "Pending", ""]) | optional,
    targetVolumeAttributesClassName | lib.Nullable String | optional,
  },

  Namespace = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable NamespaceSpec | optional,
    status | lib.Nullable NamespaceStatus | optional,
  },

  NamespaceSpec = { finalizers | lib.Nullable (Array text.LabelKey) | optional },

  NamespaceStatus = {
    conditions | lib.Nullable (Array (lib.Nullable NamespaceCondition)) | optional,
    phase | lib.Nullable (lib.Choice ["Active", "Terminating", ""]) | optional,
  },

  NamespaceCondition = {
    lastTransitionTime | lib.Nullable values_2.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  NamespaceList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Namespace) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  Node = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable NodeSpec | optional,
    status | lib.Nullable NodeStatus | optional,
  },

  NodeSpec = {
    configSource | lib.Nullable NodeConfigSource | optional,
    externalID | lib.Nullable String | optional,
    podCIDR | lib.Nullable String | optional,
    podCIDRs | lib.Nullable (Array (lib.Nullable String)) | optional,
    providerID | lib.Nullable String | optional,
    taints | lib.Nullable (Array Taint) | optional,
    unschedulable | lib.Nullable Bool | optional,
  },

  NodeConfigSource = { configMap | lib.Nullable ConfigMapNodeConfigSource | optional },

  Taint = {
    effect | lib.Choice ["NoExecute", "NoSchedule", "PreferNoSchedule"],
    key | text.Text,
    timeAdded | lib.Nullable values_2.Time | optional,
    value | lib.Nullable String | optional,
  },

  NodeStatus = {
    addresses | lib.Nullable (Array (lib.Nullable NodeAddress)) | optional,
    allocatable | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    capacity | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    conditions | lib.Nullable (Array (lib.Nullable NodeCondition)) | optional,
    config | lib.Nullable NodeConfigStatus | optional,
    daemonEndpoints | lib.Nullable NodeDaemonEndpoints | optional,
    features | lib.Nullable NodeFeatures | optional,
    images | lib.Nullable (Array (lib.Nullable ContainerImage)) | optional,
    nodeInfo | lib.Nullable NodeSystemInfo | optional,
    phase | lib.Nullable (lib.Choice ["Pending", "Running", "Terminated", ""]) | optional,
    runtimeHandlers | lib.Nullable (Array (lib.Nullable NodeRuntimeHandler)) | optional,
    volumesAttached | lib.Nullable (Array (lib.Nullable AttachedVolume)) | optional,
    volumesInUse | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  NodeAddress = { address | lib.Nullable String | optional, type | lib.Nullable String | optional },

  NodeCondition = {
    lastHeartbeatTime | lib.Nullable values_2.Time | optional,
    lastTransitionTime | lib.Nullable values_2.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  NodeConfigStatus = {
    active | lib.Nullable NodeConfigSourceInStatus | optional,
    assigned | lib.Nullable NodeConfigSourceInStatus | optional,
    error | lib.Nullable String | optional,
    lastKnownGood | lib.Nullable NodeConfigSourceInStatus | optional,
  },

  NodeConfigSourceInStatus = {
    configMap | lib.Nullable ConfigMapNodeConfigSourceInStatus | optional,
  },

  ConfigMapNodeConfigSourceInStatus = {
    kubeletConfigKey | lib.Nullable String | optional,
    name | lib.Nullable String | optional,
    namespace | lib.Nullable String | optional,
    resourceVersion | lib.Nullable String | optional,
    uid | lib.Nullable String | optional,
  },

  NodeDaemonEndpoints = { kubeletEndpoint | lib.Nullable DaemonEndpoint | optional },

  NodeFeatures = { supplementalGroupsPolicy | lib.Nullable Bool | optional },

  NodeSystemInfo = {
    architecture | lib.Nullable String | optional,
    bootID | lib.Nullable String | optional,
    containerRuntimeVersion | lib.Nullable String | optional,
    kernelVersion | lib.Nullable String | optional,
    kubeProxyVersion | lib.Nullable String | optional,
    kubeletVersion | lib.Nullable String | optional,
    machineID | lib.Nullable String | optional,
    operatingSystem | lib.Nullable String | optional,
    osImage | lib.Nullable String | optional,
    swap | lib.Nullable NodeSwapStatus | optional,
    systemUUID | lib.Nullable String | optional,
  },

  NodeSwapStatus = { capacity | lib.Nullable values_2.Int64 | optional },

  NodeRuntimeHandler = {
    features | lib.Nullable NodeRuntimeHandlerFeatures | optional,
    name | lib.Nullable String | optional,
  },

  NodeRuntimeHandlerFeatures = {
    recursiveReadOnlyMounts | lib.Nullable Bool | optional,
    userNamespaces | lib.Nullable Bool | optional,
  },

  NodeList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Node) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  PersistentVolume = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | PersistentVolumeSpec,
    status | lib.Nullable PersistentVolumeStatus | optional,
  },

  PersistentVolumeSpec = {
    accessModes
      | Array (lib.Choice ["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"])
      | lib.Length { min = 1 },
    awsElasticBlockStore | lib.Nullable pods.AWSElasticBlockStoreVolumeSource | optional,
    azureDisk | lib.Nullable pods.AzureDiskVolumeSource | optional,
    azureFile | lib.Nullable AzureFilePersistentVolumeSource | optional,
    capacity | { _ | lib.Nullable values_2.Amount },
    cephfs | lib.Nullable CephFSPersistentVolumeSource | optional,
    cinder | lib.Nullable CinderPersistentVolumeSource | optional,
    claimRef | lib.Nullable ObjectReference | optional,
    csi | lib.Nullable CSIPersistentVolumeSource | optional,
    fc | lib.Nullable pods.FCVolumeSource | optional,
    flexVolume | lib.Nullable FlexPersistentVolumeSource | optional,
    flocker | lib.Nullable pods.FlockerVolumeSource | optional,
    gcePersistentDisk | lib.Nullable pods.GCEPersistentDiskVolumeSource | optional,
    glusterfs | lib.Nullable GlusterfsPersistentVolumeSource | optional,
    hostPath | lib.Nullable pods.HostPathVolumeSource | optional,
    iscsi | lib.Nullable ISCSIPersistentVolumeSource | optional,
    local | lib.Nullable LocalVolumeSource | optional,
    mountOptions | lib.Nullable (Array (lib.Nullable String)) | optional,
    nfs | lib.Nullable pods.NFSVolumeSource | optional,
    nodeAffinity | lib.Nullable VolumeNodeAffinity | optional,
    persistentVolumeReclaimPolicy
      | lib.Nullable (lib.Choice ["Delete", "Recycle", "Retain", ""])
      | optional,
    photonPersistentDisk | lib.Nullable pods.PhotonPersistentDiskVolumeSource | optional,
    portworxVolume | lib.Nullable pods.PortworxVolumeSource | optional,
    quobyte | lib.Nullable pods.QuobyteVolumeSource | optional,
    rbd | lib.Nullable RBDPersistentVolumeSource | optional,
    scaleIO | lib.Nullable ScaleIOPersistentVolumeSource | optional,
    storageClassName | lib.Nullable text-or-empty.Name | optional,
    storageos | lib.Nullable StorageOSPersistentVolumeSource | optional,
    volumeAttributesClassName | lib.Nullable text.Name | optional,
    volumeMode | lib.Nullable (lib.Choice ["Block", "Filesystem"]) | optional,
    vsphereVolume | lib.Nullable pods.VsphereVirtualDiskVolumeSource | optional,
  },

  VolumeNodeAffinity = { required | pods.NodeSelector },

  RBDPersistentVolumeSource = {
    fsType | lib.Nullable String | optional,
    image | text.Text,
    keyring | lib.Nullable String | optional,
    monitors | Array (lib.Nullable String) | lib.Length { min = 1 },
    pool | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable SecretReference | optional,
    user | lib.Nullable String | optional,
  },

  ScaleIOPersistentVolumeSource = {
    fsType | lib.Nullable String | optional,
    gateway | text.Text,
    protectionDomain | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable SecretReference | optional,
    sslEnabled | lib.Nullable Bool | optional,
    storageMode | lib.Nullable String | optional,
    storagePool | lib.Nullable String | optional,
    system | text.Text,
    volumeName | text.Text,
  },

  StorageOSPersistentVolumeSource = {
    fsType | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable ObjectReference | optional,
    volumeName | text.Text,
    volumeNamespace | lib.Nullable String | optional,
  },

  PersistentVolumeStatus = {
    lastPhaseTransitionTime | lib.Nullable values_2.Time | optional,
    message | lib.Nullable String | optional,
    phase
      | lib.Nullable (lib.Choice ["Available", "Bound", "Failed", "Pending", "Released", ""])
      | optional,
    reason | lib.Nullable String | optional,
  },

  PersistentVolumeClaim = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | pods.PersistentVolumeClaimSpec,
    status | lib.Nullable PersistentVolumeClaimStatus | optional,
  },

  PersistentVolumeClaimStatus = {
    accessModes
      | lib.Nullable (Array (lib.Choice [
        "ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod",
      ]))
      | optional,
    allocatedResourceStatuses
      | lib.Nullable {
        _ | lib.Nullable (lib.Choice [
          "ControllerResizeInProgress", "ControllerResizeInfeasible", "NodeResizeInProgress",
          "NodeResizeInfeasible", "NodeResizePending",
        ])
      }
      | optional,
    allocatedResources | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    capacity | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    conditions | lib.Nullable (Array (lib.Nullable PersistentVolumeClaimCondition)) | optional,
    currentVolumeAttributesClassName | lib.Nullable String | optional,
    modifyVolumeStatus | lib.Nullable ModifyVolumeStatus | optional,
    phase | lib.Nullable (lib.Choice ["Bound", "Lost", "Pending", ""]) | optional,
  },

  PersistentVolumeClaimCondition = {
    lastProbeTime | lib.Nullable values_2.Time | optional,
    lastTransitionTime | lib.Nullable values_2.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  PersistentVolumeClaimList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array PersistentVolumeClaim) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  PersistentVolumeList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array PersistentVolume) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  Pod = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | pods.PodSpec,
    status | lib.Nullable PodStatus | optional,
  },

  PodStatus = {
    conditions | lib.Nullable (Array (lib.Nullable PodCondition)) | optional,
    containerStatuses | lib.Nullable (Array (lib.Nullable ContainerStatus)) | optional,
    ephemeralContainerStatuses | lib.Nullable (Array (lib.Nullable ContainerStatus)) | optional,
    extendedResourceClaimStatus | lib.Nullable PodExtendedResourceClaimStatus | optional,
    hostIP | lib.Nullable String | optional,
    hostIPs | lib.Nullable (Array (lib.Nullable HostIP)) | optional,
    initContainerStatuses | lib.Nullable (Array (lib.Nullable ContainerStatus)) | optional,
    message | lib.Nullable String | optional,
    nominatedNodeName | lib.Nullable String | optional,
    observedGeneration | lib.Nullable values_2.Int64 | optional,
    phase
      | lib.Nullable (lib.Choice ["Failed", "Pending", "Running", "Succeeded", "Unknown", ""])
      | optional,
    podIP | lib.Nullable String | optional,
    podIPs | lib.Nullable (Array (lib.Nullable PodIP)) | optional,
    qosClass | lib.Nullable (lib.Choice ["BestEffort", "Burstable", "Guaranteed", ""]) | optional,
    reason | lib.Nullable String | optional,
    resize | lib.Nullable String | optional,
    resourceClaimStatuses | lib.Nullable (Array (lib.Nullable PodResourceClaimStatus)) | optional,
    startTime | lib.Nullable values_2.Time | optional,
  },

  PodCondition = {
    lastProbeTime | lib.Nullable values_2.Time | optional,
    lastTransitionTime | lib.Nullable values_2.Time | optional,
    message | lib.Nullable String | optional,
    observedGeneration | lib.Nullable values_2.Int64 | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  PodExtendedResourceClaimStatus = {
    requestMappings
      | lib.Nullable (Array (lib.Nullable ContainerExtendedResourceRequest))
      | optional,
    resourceClaimName | lib.Nullable String | optional,
  },

  PodIP = { ip | lib.Nullable String | optional },

  PodResourceClaimStatus = {
    name | lib.Nullable String | optional,
    resourceClaimName | lib.Nullable String | optional,
  },

  PodList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Pod) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  PodTemplate = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    template | pods.PodTemplateSpec,
  },

  PodTemplateList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array PodTemplate) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ReplicationController = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | ReplicationControllerSpec,
    status | lib.Nullable ReplicationControllerStatus | optional,
  },

  ReplicationControllerSpec = {
    minReadySeconds | lib.Nullable values_2.Count | optional,
    replicas | lib.Nullable values_2.Count | optional,
    selector | lib.Nullable { _ | lib.Nullable String } | optional,
    template | pods.PodTemplateSpec,
  },

  ReplicationControllerStatus = {
    availableReplicas | lib.Nullable values_2.Int32 | optional,
    conditions | lib.Nullable (Array (lib.Nullable ReplicationControllerCondition)) | optional,
    fullyLabeledReplicas | lib.Nullable values_2.Int32 | optional,
    observedGeneration | lib.Nullable values_2.Int64 | optional,
    readyReplicas | lib.Nullable values_2.Int32 | optional,
    replicas | lib.Nullable values_2.Int32 | optional,
  },

  ReplicationControllerCondition = {
    lastTransitionTime | lib.Nullable values_2.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  ReplicationControllerList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ReplicationController) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ResourceQuota = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable ResourceQuotaSpec | optional,
    status | lib.Nullable ResourceQuotaStatus | optional,
  },

  ResourceQuotaSpec = {
    hard
      | lib.Nullable (std.contract.all_of [
        keys.QuotaResource,
        { _ | lib.Nullable values_2.Amount },
      ])
      | optional,
    scopeSelector | lib.Nullable ScopeSelector | optional,
    scopes
      | lib.Nullable (Array (lib.Choice [
        "BestEffort", "CrossNamespacePodAffinity", "NotBestEffort", "NotTerminating",
        "PriorityClass", "Terminating", "VolumeAttributesClass",
      ]))
      | optional,
  },

  ScopeSelector = {
    matchExpressions | lib.Nullable (Array ScopedResourceSelectorRequirement) | optional,
  },

  ScopedResourceSelectorRequirement = {
    operator | lib.Choice ["DoesNotExist", "Exists", "In", "NotIn"],
    scopeName
      | lib.Choice [
        "BestEffort", "CrossNamespacePodAffinity", "NotBestEffort", "NotTerminating",
        "PriorityClass", "Terminating", "VolumeAttributesClass",
      ],
    values | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  ResourceQuotaStatus = {
    hard | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    used | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
  },

  ResourceQuotaList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ResourceQuota) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  Secret = {
    apiVersion | lib.Nullable String | optional,
    data
      | lib.Nullable (std.contract.all_of [keys.DataKey, { _ | lib.Nullable values_2.SecretBytes }])
      | optional,
    immutable | lib.Nullable Bool | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    stringData
      | lib.Nullable (std.contract.all_of [keys.DataKey, { _ | lib.Nullable values_2.SecretText }])
      | optional,
    type | lib.Nullable String | optional,
  },

  SecretList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Secret) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  Service = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | ServiceSpec,
    status | lib.Nullable ServiceStatus | optional,
  },

  ServiceSpec = {
    allocateLoadBalancerNodePorts | lib.Nullable Bool | optional,
    clusterIP | lib.Nullable text-or-empty.ClusterIP | optional,
    clusterIPs
      | lib.Nullable (std.contract.all_of [Array text.ClusterIP, lib.Length { max = 2 }])
      | optional,
    externalIPs | lib.Nullable (Array text.IP) | optional,
    externalName | lib.Nullable String | optional,
    externalTrafficPolicy | lib.Nullable (lib.Choice ["Cluster", "Local", ""]) | optional,
    healthCheckNodePort | lib.Nullable values_2.PortOrZero | optional,
    internalTrafficPolicy | lib.Nullable (lib.Choice ["Cluster", "Local"]) | optional,
    ipFamilies
      | lib.Nullable (std.contract.all_of [
        Array (lib.Choice ["IPv4", "IPv6"]),
        lib.Length { max = 2 },
      ])
      | optional,
    ipFamilyPolicy
      | lib.Nullable (lib.Choice ["PreferDualStack", "RequireDualStack", "SingleStack"])
      | optional,
    loadBalancerClass | lib.Nullable text.LabelKey | optional,
    loadBalancerIP | lib.Nullable String | optional,
    loadBalancerSourceRanges | lib.Nullable (Array text.PaddedCidr) | optional,
    ports | lib.Nullable (Array ServicePort) | optional,
    publishNotReadyAddresses | lib.Nullable Bool | optional,
    selector
      | lib.Nullable (std.contract.all_of [
        keys.LabelKey,
        { _ | lib.Nullable text-or-empty.LabelValue },
      ])
      | optional,
    sessionAffinity | lib.Nullable (lib.Choice ["ClientIP", "None", ""]) | optional,
    sessionAffinityConfig | lib.Nullable SessionAffinityConfig | optional,
    trafficDistribution
      | lib.Nullable (lib.Choice ["PreferClose", "PreferSameZone", "PreferSameNode"])
      | optional,
    type
      | lib.Nullable (lib.Choice ["ClusterIP", "ExternalName", "LoadBalancer", "NodePort", ""])
      | optional,
  },

  ServicePort = {
    appProtocol | lib.Nullable text.LabelKey | optional,
    name | lib.Nullable text-or-empty.DnsLabel | optional,
    nodePort | lib.Nullable values_2.PortOrZero | optional,
    port | values_2.Port,
    protocol | lib.Nullable (lib.Choice ["SCTP", "TCP", "UDP", ""]) | optional,
    targetPort | lib.Nullable values_2.TargetPort | optional,
  },

  SessionAffinityConfig = { clientIP | lib.Nullable ClientIPConfig | optional },

  ServiceStatus = {
    conditions | lib.Nullable (Array (lib.Nullable meta-v1.Condition)) | optional,
    loadBalancer | lib.Nullable LoadBalancerStatus | optional,
  },

  ServiceAccount = {
    apiVersion | lib.Nullable String | optional,
    automountServiceAccountToken | lib.Nullable Bool | optional,
    imagePullSecrets | lib.Nullable (Array (lib.Nullable pods.LocalObjectReference)) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    secrets | lib.Nullable (Array (lib.Nullable ObjectReference)) | optional,
  },

  ServiceAccountList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ServiceAccount) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ServiceList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Service) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  TopologySelectorLabelRequirement = {
    key | text.LabelKey,
    values | Array (lib.Nullable String) | lib.Length { min = 1 },
  },

  TopologySelectorTerm = {
    matchLabelExpressions | Array TopologySelectorLabelRequirement | lib.Length { min = 1 },
  },

  ObjectReferenceInStatus = {
    apiVersion | lib.Nullable String | optional,
    fieldPath | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    name | lib.Nullable String | optional,
    namespace | lib.Nullable String | optional,
    resourceVersion | lib.Nullable String | optional,
    uid | lib.Nullable String | optional,
  }
in
{
  include AttachedVolume,
  include AzureFilePersistentVolumeSource,
  include Binding,
  include CSIPersistentVolumeSource,
  include CephFSPersistentVolumeSource,
  include CinderPersistentVolumeSource,
  include ClientIPConfig,
  include ComponentCondition,
  include ComponentStatus,
  include ComponentStatusList,
  include ConfigMap,
  include ConfigMapList,
  include ConfigMapNodeConfigSource,
  include ContainerExtendedResourceRequest,
  include ContainerImage,
  include ContainerState,
  include ContainerStateRunning,
  include ContainerStateTerminated,
  include ContainerStateWaiting,
  include ContainerStatus,
  include ContainerUser,
  include DaemonEndpoint,
  include EndpointAddress,
  include EndpointPort,
  include EndpointSubset,
  include Endpoints,
  include EndpointsList,
  include Event,
  include EventList,
  include EventSeries,
  include EventSource,
  include FlexPersistentVolumeSource,
  include GlusterfsPersistentVolumeSource,
  include HostIP,
  include ISCSIPersistentVolumeSource,
  include LimitRange,
  include LimitRangeItem,
  include LimitRangeList,
  include LimitRangeSpec,
  include LinuxContainerUser,
  include LoadBalancerIngress,
  include LoadBalancerStatus,
  include LocalVolumeSource,
  include ModifyVolumeStatus,
  include Namespace,
  include NamespaceCondition,
  include NamespaceList,
  include NamespaceSpec,
  include NamespaceStatus,
  include Node,
  include NodeAddress,
  include NodeCondition,
  include NodeConfigSource,
  include NodeConfigStatus,
  include NodeDaemonEndpoints,
  include NodeFeatures,
  include NodeList,
  include NodeRuntimeHandler,
  include NodeRuntimeHandlerFeatures,
  include NodeSpec,
  include NodeStatus,
  include NodeSwapStatus,
  include NodeSystemInfo,
  include ObjectReference,
  include PersistentVolume,
  include PersistentVolumeClaim,
  include PersistentVolumeClaimCondition,
  include PersistentVolumeClaimList,
  include PersistentVolumeClaimStatus,
  include PersistentVolumeList,
  include PersistentVolumeSpec,
  include PersistentVolumeStatus,
  include Pod,
  include PodCondition,
  include PodExtendedResourceClaimStatus,
  include PodIP,
  include PodList,
  include PodResourceClaimStatus,
  include PodStatus,
  include PodTemplate,
  include PodTemplateList,
  include PortStatus,
  include RBDPersistentVolumeSource,
  include ReplicationController,
  include ReplicationControllerCondition,
  include ReplicationControllerList,
  include ReplicationControllerSpec,
  include ReplicationControllerStatus,
  include ResourceHealth,
  include ResourceQuota,
  include ResourceQuotaList,
  include ResourceQuotaSpec,
  include ResourceQuotaStatus,
  include ResourceStatus,
  include ScaleIOPersistentVolumeSource,
  include ScopeSelector,
  include ScopedResourceSelectorRequirement,
  include Secret,
  include SecretList,
  include SecretReference,
  include Service,
  include ServiceAccount,
  include ServiceAccountList,
  include ServiceList,
  include ServicePort,
  include ServiceSpec,
  include ServiceStatus,
  include SessionAffinityConfig,
  include StorageOSPersistentVolumeSource,
  include Taint,
  include TopologySelectorLabelRequirement,
  include TopologySelectorTerm,
  include VolumeMountStatus,
  include VolumeNodeAffinity,
  include ObjectReferenceInStatus,
  include NodeConfigSourceInStatus,
  include ConfigMapNodeConfigSourceInStatus,
}
