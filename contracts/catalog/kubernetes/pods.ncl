# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let text = import "text.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let values_2 = import "values.ncl" in
let text-or-empty = import "text-or-empty.ncl" in
let keys = import "keys.ncl" in
let rec
  AWSElasticBlockStoreVolumeSource = {
    fsType | lib.Nullable String | optional,
    partition | lib.Nullable (lib.Bounded { min = 0, max = 255, whole = true }) | optional,
    readOnly | lib.Nullable Bool | optional,
    volumeID | text.Text,
  },

  Affinity = {
    nodeAffinity | lib.Nullable NodeAffinity | optional,
    podAffinity | lib.Nullable PodAffinity | optional,
    podAntiAffinity | lib.Nullable PodAntiAffinity | optional,
  },

  NodeAffinity = {
    preferredDuringSchedulingIgnoredDuringExecution
      | lib.Nullable (Array PreferredSchedulingTerm)
      | optional,
    requiredDuringSchedulingIgnoredDuringExecution | lib.Nullable NodeSelector | optional,
  },

  PreferredSchedulingTerm = {
    preference | lib.Nullable NodeSelectorTerm | optional,
    weight | lib.Bounded { min = 1, max = 100, whole = true },
  },

  NodeSelectorTerm = {
    matchExpressions | lib.Nullable (Array NodeSelectorRequirement) | optional,
    matchFields | lib.Nullable (Array NodeSelectorRequirement) | optional,
  },

  NodeSelectorRequirement = {
    key | text.LabelKey,
    operator | lib.Choice ["DoesNotExist", "Exists", "Gt", "In", "Lt", "NotIn"],
    values | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  NodeSelector = {
    nodeSelectorTerms | Array (lib.Nullable NodeSelectorTerm) | lib.Length { min = 1 },
  },

  PodAffinity = {
    preferredDuringSchedulingIgnoredDuringExecution
      | lib.Nullable (Array WeightedPodAffinityTerm)
      | optional,
    requiredDuringSchedulingIgnoredDuringExecution
      | lib.Nullable (Array PodAffinityTerm)
      | optional,
  },

  WeightedPodAffinityTerm = {
    podAffinityTerm | PodAffinityTerm,
    weight | lib.Bounded { min = 1, max = 100, whole = true },
  },

  PodAffinityTerm = {
    labelSelector | lib.Nullable meta-v1.LabelSelector | optional,
    matchLabelKeys | lib.Nullable (Array text.LabelKey) | optional,
    mismatchLabelKeys | lib.Nullable (Array text.LabelKey) | optional,
    namespaceSelector | lib.Nullable meta-v1.LabelSelector | optional,
    namespaces | lib.Nullable (Array text.DnsLabel) | optional,
    topologyKey | text.LabelKey,
  },

  PodAntiAffinity = {
    preferredDuringSchedulingIgnoredDuringExecution
      | lib.Nullable (Array WeightedPodAffinityTerm)
      | optional,
    requiredDuringSchedulingIgnoredDuringExecution
      | lib.Nullable (Array PodAffinityTerm)
      | optional,
  },

  AppArmorProfile = {
    localhostProfile | lib.Nullable String | optional,
    type | lib.Choice ["Localhost", "RuntimeDefault", "Unconfined"],
  },

  AzureDiskVolumeSource = {
    cachingMode | lib.Nullable (lib.Choice ["None", "ReadOnly", "ReadWrite"]) | optional,
    diskName | text.Text,
    diskURI | text.Text,
    fsType | lib.Nullable String | optional,
    kind | lib.Nullable (lib.Choice ["Dedicated", "Managed", "Shared"]) | optional,
    readOnly | lib.Nullable Bool | optional,
  },

  AzureFileVolumeSource = {
    readOnly | lib.Nullable Bool | optional,
    secretName | text.Text,
    shareName | text.Text,
  },

  CSIVolumeSource = {
    driver | text.DriverName,
    fsType | lib.Nullable String | optional,
    nodePublishSecretRef | lib.Nullable LocalObjectReference | optional,
    readOnly | lib.Nullable Bool | optional,
    volumeAttributes | lib.Nullable { _ | lib.Nullable String } | optional,
  },

  LocalObjectReference = { name | lib.Nullable String | optional },

  Capabilities = {
    add | lib.Nullable (Array (lib.Nullable String)) | optional,
    drop | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  CephFSVolumeSource = {
    monitors | Array (lib.Nullable String) | lib.Length { min = 1 },
    path | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    secretFile | lib.Nullable String | optional,
    secretRef | lib.Nullable LocalObjectReference | optional,
    user | lib.Nullable String | optional,
  },

  CinderVolumeSource = {
    fsType | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable LocalObjectReference | optional,
    volumeID | text.Text,
  },

  ClusterTrustBundleProjection = {
    labelSelector | lib.Nullable meta-v1.LabelSelector | optional,
    name | lib.Nullable String | optional,
    optional | lib.Nullable Bool | optional,
    path | text.Text,
    signerName | lib.Nullable String | optional,
  },

  ConfigMapEnvSource = { name | text.NamePrefix, optional | lib.Nullable Bool | optional },

  ConfigMapKeySelector = {
    key | text.DataKey,
    name | text.Name,
    optional | lib.Nullable Bool | optional,
  },

  ConfigMapProjection = {
    items | lib.Nullable (Array KeyToPath) | optional,
    name | text.Text,
    optional | lib.Nullable Bool | optional,
  },

  KeyToPath = {
    key | text.Text,
    mode | lib.Nullable values_2.FileMode | optional,
    path | text.FilePath,
  },

  ConfigMapVolumeSource = {
    defaultMode | lib.Nullable values_2.FileMode | optional,
    items | lib.Nullable (Array KeyToPath) | optional,
    name | text.Text,
    optional | lib.Nullable Bool | optional,
  },

  Container = {
    args | lib.Nullable (Array (lib.Nullable String)) | optional,
    command | lib.Nullable (Array (lib.Nullable String)) | optional,
    env | lib.Nullable (Array EnvVar) | optional,
    envFrom | lib.Nullable (Array (lib.Nullable EnvFromSource)) | optional,
    image | lib.Nullable String | optional,
    imagePullPolicy | lib.Nullable (lib.Choice ["Always", "IfNotPresent", "Never", ""]) | optional,
    lifecycle | lib.Nullable Lifecycle | optional,
    livenessProbe | lib.Nullable Probe | optional,
    name | text.DnsLabel,
    ports | lib.Nullable (Array ContainerPort) | optional,
    readinessProbe | lib.Nullable Probe | optional,
    resizePolicy | lib.Nullable (Array ContainerResizePolicy) | optional,
    resources | lib.Nullable ResourceRequirements | optional,
    restartPolicy | lib.Nullable String | optional,
    restartPolicyRules | lib.Nullable (Array (lib.Nullable ContainerRestartRule)) | optional,
    securityContext | lib.Nullable SecurityContext | optional,
    startupProbe | lib.Nullable Probe | optional,
    stdin | lib.Nullable Bool | optional,
    stdinOnce | lib.Nullable Bool | optional,
    terminationMessagePath | lib.Nullable String | optional,
    terminationMessagePolicy
      | lib.Nullable (lib.Choice ["FallbackToLogsOnError", "File", ""])
      | optional,
    tty | lib.Nullable Bool | optional,
    volumeDevices | lib.Nullable (Array VolumeDevice) | optional,
    volumeMounts | lib.Nullable (Array VolumeMount) | optional,
    workingDir | lib.Nullable String | optional,
  },

  EnvVar = {
    name | text.VariableName,
    value | lib.Nullable String | optional,
    valueFrom | lib.Nullable EnvVarSource | optional,
  },

  EnvVarSource = {
    configMapKeyRef | lib.Nullable ConfigMapKeySelector | optional,
    fieldRef | lib.Nullable ObjectFieldSelector | optional,
    fileKeyRef | lib.Nullable FileKeySelector | optional,
    resourceFieldRef | lib.Nullable ResourceFieldSelector | optional,
    secretKeyRef | lib.Nullable SecretKeySelector | optional,
  },

  ObjectFieldSelector = {
    apiVersion | lib.Nullable (lib.Choice ["v1", ""]) | optional,
    fieldPath | text.Text,
  },

  FileKeySelector = {
    key | text.Text,
    optional | lib.Nullable Bool | optional,
    path | text.Text,
    volumeName | text.Text,
  },

  ResourceFieldSelector = {
    containerName | lib.Nullable String | optional,
    divisor | lib.Nullable values_2.Quantity | optional,
    resource | text.ResourceField,
  },

  SecretKeySelector = {
    key | text.DataKey,
    name | text.Name,
    optional | lib.Nullable Bool | optional,
  },

  EnvFromSource = {
    configMapRef | lib.Nullable ConfigMapEnvSource | optional,
    prefix | lib.Nullable text-or-empty.VariableName | optional,
    secretRef | lib.Nullable SecretEnvSource | optional,
  },

  SecretEnvSource = { name | text.NamePrefix, optional | lib.Nullable Bool | optional },

  Lifecycle = {
    postStart | lib.Nullable LifecycleHandler | optional,
    preStop | lib.Nullable LifecycleHandler | optional,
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
        "SIGWINCH", "SIGXCPU", "SIGXFSZ",
      ])
      | optional,
  },

  LifecycleHandler = {
    exec | lib.Nullable ExecAction | optional,
    httpGet | lib.Nullable HTTPGetAction | optional,
    sleep | lib.Nullable SleepAction | optional,
    tcpSocket | lib.Nullable TCPSocketAction | optional,
  },

  ExecAction = { command | Array (lib.Nullable String) | lib.Length { min = 1 } },

  HTTPGetAction = {
    host | lib.Nullable String | optional,
    httpHeaders | lib.Nullable (Array HTTPHeader) | optional,
    path | lib.Nullable String | optional,
    port | values_2.PortOrName,
    scheme | lib.Nullable (lib.Choice ["HTTP", "HTTPS", ""]) | optional,
  },

  HTTPHeader = { name | text.HeaderName, value | lib.Nullable String | optional },

  SleepAction = { seconds | lib.Nullable values_2.LongCount | optional },

  TCPSocketAction = { host | lib.Nullable String | optional, port | values_2.PortOrName },

  Probe = {
    exec | lib.Nullable ExecAction | optional,
    failureThreshold | lib.Nullable values_2.Count | optional,
    grpc | lib.Nullable GRPCAction | optional,
    httpGet | lib.Nullable HTTPGetAction | optional,
    initialDelaySeconds | lib.Nullable values_2.Count | optional,
    periodSeconds | lib.Nullable values_2.Count | optional,
    successThreshold | lib.Nullable values_2.Count | optional,
    tcpSocket | lib.Nullable TCPSocketAction | optional,
    terminationGracePeriodSeconds | lib.Nullable values_2.LongPositive | optional,
    timeoutSeconds | lib.Nullable values_2.Count | optional,
  },

  GRPCAction = { port | values_2.Port, service | lib.Nullable String | optional },

  ContainerPort = {
    containerPort | values_2.Port,
    hostIP | lib.Nullable String | optional,
    hostPort | lib.Nullable values_2.PortOrZero | optional,
    name | lib.Nullable text-or-empty.PortName | optional,
    protocol | lib.Nullable (lib.Choice ["SCTP", "TCP", "UDP", ""]) | optional,
  },

  ContainerResizePolicy = {
    resourceName | lib.Choice ["cpu", "memory"],
    restartPolicy | lib.Choice ["NotRequired", "RestartContainer"],
  },

  ResourceRequirements = {
    claims | lib.Nullable (Array ResourceClaim) | optional,
    limits
      | lib.Nullable (std.contract.all_of [
        keys.ContainerResource,
        { _ | lib.Nullable values_2.Amount },
      ])
      | optional,
    requests
      | lib.Nullable (std.contract.all_of [
        keys.ContainerResource,
        { _ | lib.Nullable values_2.Amount },
      ])
      | optional,
  },

  ResourceClaim = { name | text.Text, request | lib.Nullable text-or-empty.DnsLabel | optional },

  ContainerRestartRule = {
    action | lib.Nullable String | optional,
    exitCodes | lib.Nullable ContainerRestartRuleOnExitCodes | optional,
  },

  ContainerRestartRuleOnExitCodes = {
    operator | lib.Nullable String | optional,
    values | lib.Nullable (Array values_2.Int32) | optional,
  },

  SecurityContext = {
    allowPrivilegeEscalation | lib.Nullable Bool | optional,
    appArmorProfile | lib.Nullable AppArmorProfile | optional,
    capabilities | lib.Nullable Capabilities | optional,
    privileged | lib.Nullable Bool | optional,
    procMount | lib.Nullable (lib.Choice ["Default", "Unmasked"]) | optional,
    readOnlyRootFilesystem | lib.Nullable Bool | optional,
    runAsGroup | lib.Nullable values_2.Count | optional,
    runAsNonRoot | lib.Nullable Bool | optional,
    runAsUser | lib.Nullable values_2.Count | optional,
    seLinuxOptions | lib.Nullable SELinuxOptions | optional,
    seccompProfile | lib.Nullable SeccompProfile | optional,
    windowsOptions | lib.Nullable WindowsSecurityContextOptions | optional,
  },

  SELinuxOptions = {
    level | lib.Nullable String | optional,
    role | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
    user | lib.Nullable String | optional,
  },

  SeccompProfile = {
    localhostProfile | lib.Nullable String | optional,
    type | lib.Choice ["Localhost", "RuntimeDefault", "Unconfined"],
  },

  WindowsSecurityContextOptions = {
    gmsaCredentialSpec | lib.Nullable String | optional,
    gmsaCredentialSpecName | lib.Nullable String | optional,
    hostProcess | lib.Nullable Bool | optional,
    runAsUserName | lib.Nullable String | optional,
  },

  VolumeDevice = { devicePath | text.DirectPath, name | text.Text },

  VolumeMount = {
    mountPath | text.Text,
    mountPropagation
      | lib.Nullable (lib.Choice ["Bidirectional", "HostToContainer", "None"])
      | optional,
    name | text.Text,
    readOnly | lib.Nullable Bool | optional,
    recursiveReadOnly | lib.Nullable (lib.Choice ["Disabled", "IfPossible", "Enabled"]) | optional,
    subPath | lib.Nullable text-or-empty.RelativePath | optional,
    subPathExpr | lib.Nullable text-or-empty.RelativePath | optional,
  },

  DownwardAPIProjection = { items | lib.Nullable (Array DownwardAPIVolumeFile) | optional },

  DownwardAPIVolumeFile = {
    fieldRef | lib.Nullable ObjectFieldSelector | optional,
    mode | lib.Nullable values_2.FileMode | optional,
    path | text.FilePath,
    resourceFieldRef | lib.Nullable ResourceFieldSelector | optional,
  },

  DownwardAPIVolumeSource = {
    defaultMode | lib.Nullable values_2.FileMode | optional,
    items | lib.Nullable (Array DownwardAPIVolumeFile) | optional,
  },

  EmptyDirVolumeSource = {
    medium | lib.Nullable String | optional,
    sizeLimit | lib.Nullable values_2.Amount | optional,
  },

  EphemeralContainer = {
    args | lib.Nullable (Array (lib.Nullable String)) | optional,
    command | lib.Nullable (Array (lib.Nullable String)) | optional,
    env | lib.Nullable (Array EnvVar) | optional,
    envFrom | lib.Nullable (Array (lib.Nullable EnvFromSource)) | optional,
    image | lib.Nullable String | optional,
    imagePullPolicy | lib.Nullable (lib.Choice ["Always", "IfNotPresent", "Never", ""]) | optional,
    lifecycle | lib.Nullable Lifecycle | optional,
    livenessProbe | lib.Nullable Probe | optional,
    name | text.Text,
    ports | lib.Nullable (Array ContainerPort) | optional,
    readinessProbe | lib.Nullable Probe | optional,
    resizePolicy | lib.Nullable (Array ContainerResizePolicy) | optional,
    resources | lib.Nullable ResourceRequirements | optional,
    restartPolicy | lib.Nullable String | optional,
    restartPolicyRules | lib.Nullable (Array (lib.Nullable ContainerRestartRule)) | optional,
    securityContext | lib.Nullable SecurityContext | optional,
    startupProbe | lib.Nullable Probe | optional,
    stdin | lib.Nullable Bool | optional,
    stdinOnce | lib.Nullable Bool | optional,
    targetContainerName | lib.Nullable String | optional,
    terminationMessagePath | lib.Nullable String | optional,
    terminationMessagePolicy
      | lib.Nullable (lib.Choice ["FallbackToLogsOnError", "File", ""])
      | optional,
    tty | lib.Nullable Bool | optional,
    volumeDevices | lib.Nullable (Array VolumeDevice) | optional,
    volumeMounts | lib.Nullable (Array VolumeMount) | optional,
    workingDir | lib.Nullable String | optional,
  },

  EphemeralVolumeSource = { volumeClaimTemplate | PersistentVolumeClaimTemplate },

  PersistentVolumeClaimTemplate = {
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | PersistentVolumeClaimSpec,
  },

  PersistentVolumeClaimSpec = {
    accessModes
      | lib.Nullable (Array (lib.Choice [
        "ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod",
      ]))
      | optional,
    dataSource | lib.Nullable TypedLocalObjectReference | optional,
    dataSourceRef | lib.Nullable TypedObjectReference | optional,
    resources | lib.Nullable VolumeResourceRequirements | optional,
    selector | lib.Nullable meta-v1.LabelSelector | optional,
    storageClassName | lib.Nullable text-or-empty.Name | optional,
    volumeAttributesClassName | lib.Nullable text-or-empty.Name | optional,
    volumeMode | lib.Nullable (lib.Choice ["Block", "Filesystem"]) | optional,
    volumeName | lib.Nullable String | optional,
  },

  TypedLocalObjectReference = {
    apiGroup | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    name | lib.Nullable String | optional,
  },

  TypedObjectReference = {
    apiGroup | lib.Nullable String | optional,
    kind | text.Text,
    name | text.Text,
    namespace | lib.Nullable String | optional,
  },

  VolumeResourceRequirements = {
    limits | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    requests | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
  },

  FCVolumeSource = {
    fsType | lib.Nullable String | optional,
    lun | lib.Nullable values_2.Int32 | optional,
    readOnly | lib.Nullable Bool | optional,
    targetWWNs | lib.Nullable (Array (lib.Nullable String)) | optional,
    wwids | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  FlexVolumeSource = {
    driver | text.Text,
    fsType | lib.Nullable String | optional,
    options | lib.Nullable { _ | lib.Nullable String } | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable LocalObjectReference | optional,
  },

  FlockerVolumeSource = {
    datasetName | lib.Nullable String | optional,
    datasetUUID | lib.Nullable String | optional,
  },

  GCEPersistentDiskVolumeSource = {
    fsType | lib.Nullable String | optional,
    partition | lib.Nullable (lib.Bounded { min = 0, max = 255, whole = true }) | optional,
    pdName | text.Text,
    readOnly | lib.Nullable Bool | optional,
  },

  GitRepoVolumeSource = {
    directory | lib.Nullable text-or-empty.RelativePath | optional,
    repository | text.Text,
    revision | lib.Nullable String | optional,
  },

  GlusterfsVolumeSource = {
    endpoints | text.Text,
    path | text.Text,
    readOnly | lib.Nullable Bool | optional,
  },

  HostAlias = { hostnames | lib.Nullable (Array text.Name) | optional, ip | text.IP },

  HostPathVolumeSource = {
    path | text.DirectPath,
    type
      | lib.Nullable (lib.Choice [
        "", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate",
        "Socket",
      ])
      | optional,
  },

  ISCSIVolumeSource = {
    chapAuthDiscovery | lib.Nullable Bool | optional,
    chapAuthSession | lib.Nullable Bool | optional,
    fsType | lib.Nullable String | optional,
    initiatorName | lib.Nullable text.IscsiName | optional,
    iqn | text.IscsiName,
    iscsiInterface | lib.Nullable String | optional,
    lun | lib.Nullable (lib.Bounded { min = 0, max = 255, whole = true }) | optional,
    portals | lib.Nullable (Array (lib.Nullable String)) | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable LocalObjectReference | optional,
    targetPortal | text.Text,
  },

  ImageVolumeSource = {
    pullPolicy | lib.Nullable (lib.Choice ["Always", "IfNotPresent", "Never", ""]) | optional,
    reference | lib.Nullable String | optional,
  },

  NFSVolumeSource = {
    path | text.AbsolutePath,
    readOnly | lib.Nullable Bool | optional,
    server | text.Text,
  },

  PersistentVolumeClaimVolumeSource = {
    claimName | text.Text,
    readOnly | lib.Nullable Bool | optional,
  },

  PhotonPersistentDiskVolumeSource = { fsType | lib.Nullable String | optional, pdID | text.Text },

  PodCertificateProjection = {
    certificateChainPath | lib.Nullable String | optional,
    credentialBundlePath | lib.Nullable String | optional,
    keyPath | lib.Nullable String | optional,
    keyType | text.Text,
    maxExpirationSeconds | lib.Nullable values_2.Int32 | optional,
    signerName | text.Text,
  },

  PodDNSConfig = {
    nameservers
      | lib.Nullable (std.contract.all_of [Array text.IP, lib.Length { max = 3 }])
      | optional,
    options | lib.Nullable (Array PodDNSConfigOption) | optional,
    searches
      | lib.Nullable (std.contract.all_of [Array text.SearchDomain, lib.Length { max = 32 }])
      | optional,
  },

  PodDNSConfigOption = { name | text.Text, value | lib.Nullable String | optional },

  PodOS = { name | lib.Choice ["linux", "windows"] },

  PodReadinessGate = { conditionType | text.LabelKey },

  PodResourceClaim = {
    name | text.DnsLabel,
    resourceClaimName | lib.Nullable text.Name | optional,
    resourceClaimTemplateName | lib.Nullable text.Name | optional,
  },

  PodSchedulingGate = { name | text.LabelKey },

  PodSecurityContext = {
    appArmorProfile | lib.Nullable AppArmorProfile | optional,
    fsGroup | lib.Nullable values_2.Count | optional,
    fsGroupChangePolicy | lib.Nullable (lib.Choice ["Always", "OnRootMismatch"]) | optional,
    runAsGroup | lib.Nullable values_2.Count | optional,
    runAsNonRoot | lib.Nullable Bool | optional,
    runAsUser | lib.Nullable values_2.Count | optional,
    seLinuxChangePolicy | lib.Nullable (lib.Choice ["MountOption", "Recursive"]) | optional,
    seLinuxOptions | lib.Nullable SELinuxOptions | optional,
    seccompProfile | lib.Nullable SeccompProfile | optional,
    supplementalGroups | lib.Nullable (Array (lib.Nullable values_2.Count)) | optional,
    supplementalGroupsPolicy | lib.Nullable (lib.Choice ["Merge", "Strict"]) | optional,
    sysctls | lib.Nullable (Array Sysctl) | optional,
    windowsOptions | lib.Nullable WindowsSecurityContextOptions | optional,
  },

  Sysctl = { name | text.Sysctl, value | lib.Nullable String | optional },

  PodSpec = {
    activeDeadlineSeconds | lib.Nullable values_2.Positive | optional,
    affinity | lib.Nullable Affinity | optional,
    automountServiceAccountToken | lib.Nullable Bool | optional,
    containers | Array Container,
    dnsConfig | lib.Nullable PodDNSConfig | optional,
    dnsPolicy
      | lib.Nullable (lib.Choice ["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None", ""])
      | optional,
    enableServiceLinks | lib.Nullable Bool | optional,
    ephemeralContainers | lib.Nullable (Array EphemeralContainer) | optional,
    hostAliases | lib.Nullable (Array HostAlias) | optional,
    hostIPC | lib.Nullable Bool | optional,
    hostNetwork | lib.Nullable Bool | optional,
    hostPID | lib.Nullable Bool | optional,
    hostUsers | lib.Nullable Bool | optional,
    hostname | lib.Nullable String | optional,
    hostnameOverride | lib.Nullable String | optional,
    imagePullSecrets | lib.Nullable (Array (lib.Nullable LocalObjectReference)) | optional,
    initContainers | lib.Nullable (Array Container) | optional,
    nodeName | lib.Nullable text-or-empty.Name | optional,
    nodeSelector | lib.Nullable { _ | lib.Nullable String } | optional,
    os | lib.Nullable PodOS | optional,
    overhead
      | lib.Nullable (std.contract.all_of [
        keys.ContainerResource,
        { _ | lib.Nullable values_2.Amount },
      ])
      | optional,
    preemptionPolicy | lib.Nullable (lib.Choice ["Never", "PreemptLowerPriority"]) | optional,
    priority | lib.Nullable values_2.Int32 | optional,
    priorityClassName | lib.Nullable text-or-empty.Name | optional,
    readinessGates | lib.Nullable (Array PodReadinessGate) | optional,
    resourceClaims | lib.Nullable (Array PodResourceClaim) | optional,
    resources | lib.Nullable ResourceRequirements | optional,
    restartPolicy | lib.Nullable (lib.Choice ["Always", "Never", "OnFailure", ""]) | optional,
    runtimeClassName | lib.Nullable text.Name | optional,
    schedulerName | lib.Nullable String | optional,
    schedulingGates | lib.Nullable (Array PodSchedulingGate) | optional,
    securityContext | lib.Nullable PodSecurityContext | optional,
    serviceAccount | lib.Nullable String | optional,
    serviceAccountName | lib.Nullable text-or-empty.Name | optional,
    setHostnameAsFQDN | lib.Nullable Bool | optional,
    shareProcessNamespace | lib.Nullable Bool | optional,
    subdomain | lib.Nullable String | optional,
    terminationGracePeriodSeconds | lib.Nullable values_2.Int64 | optional,
    tolerations | lib.Nullable (Array (lib.Nullable Toleration)) | optional,
    topologySpreadConstraints | lib.Nullable (Array TopologySpreadConstraint) | optional,
    volumes | lib.Nullable (Array Volume) | optional,
  },

  Toleration = {
    effect
      | lib.Nullable (lib.Choice ["NoExecute", "NoSchedule", "PreferNoSchedule", ""])
      | optional,
    key | lib.Nullable text-or-empty.LabelKey | optional,
    operator | lib.Nullable (lib.Choice ["Equal", "Exists", ""]) | optional,
    tolerationSeconds | lib.Nullable values_2.Int64 | optional,
    value | lib.Nullable text-or-empty.LabelValue | optional,
  },

  TopologySpreadConstraint = {
    labelSelector | lib.Nullable meta-v1.LabelSelector | optional,
    matchLabelKeys | lib.Nullable (Array text.LabelKey) | optional,
    maxSkew | values_2.Positive,
    minDomains | lib.Nullable values_2.Positive | optional,
    nodeAffinityPolicy | lib.Nullable (lib.Choice ["Honor", "Ignore"]) | optional,
    nodeTaintsPolicy | lib.Nullable (lib.Choice ["Honor", "Ignore"]) | optional,
    topologyKey | text.Text,
    whenUnsatisfiable | lib.Choice ["DoNotSchedule", "ScheduleAnyway"],
  },

  Volume = {
    awsElasticBlockStore | lib.Nullable AWSElasticBlockStoreVolumeSource | optional,
    azureDisk | lib.Nullable AzureDiskVolumeSource | optional,
    azureFile | lib.Nullable AzureFileVolumeSource | optional,
    cephfs | lib.Nullable CephFSVolumeSource | optional,
    cinder | lib.Nullable CinderVolumeSource | optional,
    configMap | lib.Nullable ConfigMapVolumeSource | optional,
    csi | lib.Nullable CSIVolumeSource | optional,
    downwardAPI | lib.Nullable DownwardAPIVolumeSource | optional,
    emptyDir | lib.Nullable EmptyDirVolumeSource | optional,
    ephemeral | lib.Nullable EphemeralVolumeSource | optional,
    fc | lib.Nullable FCVolumeSource | optional,
    flexVolume | lib.Nullable FlexVolumeSource | optional,
    flocker | lib.Nullable FlockerVolumeSource | optional,
    gcePersistentDisk | lib.Nullable GCEPersistentDiskVolumeSource | optional,
    gitRepo | lib.Nullable GitRepoVolumeSource | optional,
    glusterfs | lib.Nullable GlusterfsVolumeSource | optional,
    hostPath | lib.Nullable HostPathVolumeSource | optional,
    image | lib.Nullable ImageVolumeSource | optional,
    iscsi | lib.Nullable ISCSIVolumeSource | optional,
    name | text.DnsLabel,
    nfs | lib.Nullable NFSVolumeSource | optional,
    persistentVolumeClaim | lib.Nullable PersistentVolumeClaimVolumeSource | optional,
    photonPersistentDisk | lib.Nullable PhotonPersistentDiskVolumeSource | optional,
    portworxVolume | lib.Nullable PortworxVolumeSource | optional,
    projected | lib.Nullable ProjectedVolumeSource | optional,
    quobyte | lib.Nullable QuobyteVolumeSource | optional,
    rbd | lib.Nullable RBDVolumeSource | optional,
    scaleIO | lib.Nullable ScaleIOVolumeSource | optional,
    secret | lib.Nullable SecretVolumeSource | optional,
    storageos | lib.Nullable StorageOSVolumeSource | optional,
    vsphereVolume | lib.Nullable VsphereVirtualDiskVolumeSource | optional,
  },

  PortworxVolumeSource = {
    fsType | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    volumeID | text.Text,
  },

  ProjectedVolumeSource = {
    defaultMode | lib.Nullable values_2.FileMode | optional,
    sources | lib.Nullable (Array (lib.Nullable VolumeProjection)) | optional,
  },

  VolumeProjection = {
    clusterTrustBundle | lib.Nullable ClusterTrustBundleProjection | optional,
    configMap | lib.Nullable ConfigMapProjection | optional,
    downwardAPI | lib.Nullable DownwardAPIProjection | optional,
    podCertificate | lib.Nullable PodCertificateProjection | optional,
    secret | lib.Nullable SecretProjection | optional,
    serviceAccountToken | lib.Nullable ServiceAccountTokenProjection | optional,
  },

  SecretProjection = {
    items | lib.Nullable (Array KeyToPath) | optional,
    name | text.Text,
    optional | lib.Nullable Bool | optional,
  },

  ServiceAccountTokenProjection = {
    audience | lib.Nullable String | optional,
    expirationSeconds
      | lib.Nullable (lib.Bounded { min = 600, max = 4294967296, whole = true })
      | optional,
    path | text.FilePath,
  },

  QuobyteVolumeSource = {
    group | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    registry | text.Text,
    tenant | lib.Nullable String | optional,
    user | lib.Nullable String | optional,
    volume | text.Text,
  },

  RBDVolumeSource = {
    fsType | lib.Nullable String | optional,
    image | text.Text,
    keyring | lib.Nullable String | optional,
    monitors | Array (lib.Nullable String) | lib.Length { min = 1 },
    pool | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable LocalObjectReference | optional,
    user | lib.Nullable String | optional,
  },

  ScaleIOVolumeSource = {
    fsType | lib.Nullable String | optional,
    gateway | text.Text,
    protectionDomain | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable LocalObjectReference | optional,
    sslEnabled | lib.Nullable Bool | optional,
    storageMode | lib.Nullable String | optional,
    storagePool | lib.Nullable String | optional,
    system | text.Text,
    volumeName | text.Text,
  },

  SecretVolumeSource = {
    defaultMode | lib.Nullable values_2.FileMode | optional,
    items | lib.Nullable (Array KeyToPath) | optional,
    optional | lib.Nullable Bool | optional,
    secretName | text.Text,
  },

  StorageOSVolumeSource = {
    fsType | lib.Nullable String | optional,
    readOnly | lib.Nullable Bool | optional,
    secretRef | lib.Nullable LocalObjectReference | optional,
    volumeName | text.Text,
    volumeNamespace | lib.Nullable String | optional,
  },

  VsphereVirtualDiskVolumeSource = {
    fsType | lib.Nullable String | optional,
    storagePolicyID | lib.Nullable String | optional,
    storagePolicyName | lib.Nullable String | optional,
    volumePath | text.Text,
  },

  PodTemplateSpec = {
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable PodSpec,
  },

  ResourceRequirementsInStatus = {
    claims | lib.Nullable (Array (lib.Nullable ResourceClaimInStatus)) | optional,
    limits | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
    requests | lib.Nullable { _ | lib.Nullable values_2.Quantity } | optional,
  },

  ResourceClaimInStatus = {
    name | lib.Nullable String | optional,
    request | lib.Nullable String | optional,
  },

  NodeSelectorInStatus = {
    nodeSelectorTerms | lib.Nullable (Array (lib.Nullable NodeSelectorTermInStatus)) | optional,
  },

  NodeSelectorTermInStatus = {
    matchExpressions
      | lib.Nullable (Array (lib.Nullable NodeSelectorRequirementInStatus))
      | optional,
    matchFields | lib.Nullable (Array (lib.Nullable NodeSelectorRequirementInStatus)) | optional,
  },

  NodeSelectorRequirementInStatus = {
    key | lib.Nullable String | optional,
    operator
      | lib.Nullable (lib.Choice ["DoesNotExist", "Exists", "Gt", "In", "Lt", "NotIn", ""])
      | optional,
    values | lib.Nullable (Array (lib.Nullable String)) | optional,
  }
in
{
  include AWSElasticBlockStoreVolumeSource,
  include Affinity,
  include AppArmorProfile,
  include AzureDiskVolumeSource,
  include AzureFileVolumeSource,
  include CSIVolumeSource,
  include Capabilities,
  include CephFSVolumeSource,
  include CinderVolumeSource,
  include ClusterTrustBundleProjection,
  include ConfigMapEnvSource,
  include ConfigMapKeySelector,
  include ConfigMapProjection,
  include ConfigMapVolumeSource,
  include Container,
  include ContainerPort,
  include ContainerResizePolicy,
  include ContainerRestartRule,
  include ContainerRestartRuleOnExitCodes,
  include DownwardAPIProjection,
  include DownwardAPIVolumeFile,
  include DownwardAPIVolumeSource,
  include EmptyDirVolumeSource,
  include EnvFromSource,
  include EnvVar,
  include EnvVarSource,
  include EphemeralContainer,
  include EphemeralVolumeSource,
  include ExecAction,
  include FCVolumeSource,
  include FileKeySelector,
  include FlexVolumeSource,
  include FlockerVolumeSource,
  include GCEPersistentDiskVolumeSource,
  include GRPCAction,
  include GitRepoVolumeSource,
  include GlusterfsVolumeSource,
  include HTTPGetAction,
  include HTTPHeader,
  include HostAlias,
  include HostPathVolumeSource,
  include ISCSIVolumeSource,
  include ImageVolumeSource,
  include KeyToPath,
  include Lifecycle,
  include LifecycleHandler,
  include LocalObjectReference,
  include NFSVolumeSource,
  include NodeAffinity,
  include NodeSelector,
  include NodeSelectorRequirement,
  include NodeSelectorTerm,
  include ObjectFieldSelector,
  include PersistentVolumeClaimSpec,
  include PersistentVolumeClaimTemplate,
  include PersistentVolumeClaimVolumeSource,
  include PhotonPersistentDiskVolumeSource,
  include PodAffinity,
  include PodAffinityTerm,
  include PodAntiAffinity,
  include PodCertificateProjection,
  include PodDNSConfig,
  include PodDNSConfigOption,
  include PodOS,
  include PodReadinessGate,
  include PodResourceClaim,
  include PodSchedulingGate,
  include PodSecurityContext,
  include PodSpec,
  include PodTemplateSpec,
  include PortworxVolumeSource,
  include PreferredSchedulingTerm,
  include Probe,
  include ProjectedVolumeSource,
  include QuobyteVolumeSource,
  include RBDVolumeSource,
  include ResourceClaim,
  include ResourceFieldSelector,
  include ResourceRequirements,
  include SELinuxOptions,
  include ScaleIOVolumeSource,
  include SeccompProfile,
  include SecretEnvSource,
  include SecretKeySelector,
  include SecretProjection,
  include SecretVolumeSource,
  include SecurityContext,
  include ServiceAccountTokenProjection,
  include SleepAction,
  include StorageOSVolumeSource,
  include Sysctl,
  include TCPSocketAction,
  include Toleration,
  include TopologySpreadConstraint,
  include TypedLocalObjectReference,
  include TypedObjectReference,
  include Volume,
  include VolumeDevice,
  include VolumeMount,
  include VolumeProjection,
  include VolumeResourceRequirements,
  include VsphereVirtualDiskVolumeSource,
  include WeightedPodAffinityTerm,
  include WindowsSecurityContextOptions,
  include ResourceRequirementsInStatus,
  include NodeSelectorInStatus,
  include ResourceClaimInStatus,
  include NodeSelectorTermInStatus,
  include NodeSelectorRequirementInStatus,
}
