"""Where the API server's verdict on one value differs from what its OpenAPI says.

Each table lists fields as `Type.field`, or `group/Type.field` where two groups have such a type.
For a list or a map, an entry is about the items. What depends on another field, or on where a type
is used, is no contract but a rule in contracts/rules/objects/server/.
"""

from typing import TypeVar

_T = TypeVar("_T")


def _each(fields: str) -> set[str]:
    return set(fields.split())


def _by_field(table: dict[_T, str]) -> dict[str, _T]:
    return {field: key for key, fields in table.items() for field in fields.split()}


# OpenAPI calls these required, but the server fills them in or is content with a zero value.
NOT_REQUIRED = _each("""
    CSIDriver.spec CSINode.spec CSINodeSpec.drivers ControllerRevision.revision Counter.value
    CustomResourceDefinitionVersion.served CustomResourceDefinitionVersion.storage
    DeviceCapacity.value DeviceClass.spec EndpointSlice.endpoints Event.involvedObject
    HTTPHeader.value ISCSIPersistentVolumeSource.lun ISCSIVolumeSource.lun LimitRangeSpec.limits
    PodFailurePolicy.rules PodFailurePolicyOnPodConditionsPattern.status
    PreferredSchedulingTerm.preference PriorityClass.value ResourceClaim.spec
    ResourceClaimTemplate.spec ResourceClaimTemplateSpec.spec ResourcePool.generation
    RoleRef.apiGroup ScaleIOPersistentVolumeSource.secretRef ScaleIOVolumeSource.secretRef
    SleepAction.seconds Sysctl.value TokenRequest.audience TokenRequest.spec
    TokenRequestSpec.audiences TypedLocalObjectReference.kind TypedLocalObjectReference.name
    ForZone.name ContainerRestartRule.action ContainerRestartRuleOnExitCodes.operator
    OwnerReference.apiVersion OwnerReference.kind OwnerReference.name OwnerReference.uid
""")

# OpenAPI calls these optional, but the server refuses their zero value. A required string or list
# cannot be empty either.
REQUIRED = _each("""
    ConfigMapEnvSource.name ConfigMapKeySelector.name ConfigMapProjection.name
    ConfigMapVolumeSource.name SecretEnvSource.name SecretKeySelector.name SecretProjection.name
    SecretVolumeSource.secretName EphemeralVolumeSource.volumeClaimTemplate ExecAction.command
    PodDNSConfigOption.name PodTemplate.template PodTemplateSpec.spec Pod.spec
    CronJob.spec DaemonSet.spec Deployment.spec Job.spec JobTemplateSpec.spec ReplicaSet.spec
    ReplicaSetSpec.template ReplicationController.spec ReplicationControllerSpec.template
    StatefulSet.spec HorizontalPodAutoscaler.spec
    Service.spec Ingress.spec IngressClass.spec IngressClassSpec.controller
    IngressServiceBackend.port ServiceCIDR.spec ServiceCIDRSpec.cidrs
    PersistentVolume.spec PersistentVolumeSpec.accessModes PersistentVolumeSpec.capacity
    PersistentVolumeClaim.spec VolumeNodeAffinity.required VolumeAttributesClass.parameters
    ScaleIOVolumeSource.volumeName ScaleIOPersistentVolumeSource.volumeName
    StorageOSVolumeSource.volumeName StorageOSPersistentVolumeSource.volumeName
    AggregationRule.clusterRoleSelectors
    NamedRuleWithOperations.apiGroups NamedRuleWithOperations.apiVersions
    NamedRuleWithOperations.operations NamedRuleWithOperations.resources
    RuleWithOperations.apiGroups RuleWithOperations.apiVersions RuleWithOperations.operations
    RuleWithOperations.resources ParamKind.apiVersion ParamKind.kind
    ParamRef.parameterNotFoundAction ValidatingAdmissionPolicy.spec
    TopologySelectorTerm.matchLabelExpressions
    ValidatingAdmissionPolicySpec.matchConstraints ValidatingAdmissionPolicyBinding.spec
    ValidatingAdmissionPolicyBindingSpec.policyName
    ValidatingAdmissionPolicyBindingSpec.validationActions
    CustomResourceDefinitionVersion.schema CustomResourceValidation.openAPIV3Schema
    APIService.spec APIServiceSpec.version CertificateSigningRequestSpec.usages
""")

# Required fields that a patch may state as `[]`, which merges nothing, or as `null`, which deletes.
# A rule judges the patched object.
MERGED_INTO = _each("PodSpec.containers")
DELETABLE = _each("Deployment.spec PodTemplateSpec.spec")

# Enums that are no pointers in Go, so that the server takes "" to mean that they are not set.
MAY_BE_EMPTY = _each("""
    Container.imagePullPolicy Container.terminationMessagePolicy ContainerPort.protocol
    CronJobSpec.concurrencyPolicy DaemonSetUpdateStrategy.type DeploymentStrategy.type
    DeviceToleration.effect DeviceToleration.operator core/EndpointPort.protocol
    EphemeralContainer.imagePullPolicy EphemeralContainer.terminationMessagePolicy
    HTTPGetAction.scheme ImageVolumeSource.pullPolicy
    PersistentVolumeSpec.persistentVolumeReclaimPolicy PodSpec.dnsPolicy PodSpec.restartPolicy
    ServicePort.protocol ServiceSpec.externalTrafficPolicy ServiceSpec.sessionAffinity
    ServiceSpec.type StatefulSetSpec.podManagementPolicy StatefulSetUpdateStrategy.type
    StorageClass.reclaimPolicy Toleration.effect Toleration.operator
""")

# Enums that OpenAPI leaves open, or in which it lists more than the server takes.
CHOICES: dict[str, tuple[str, ...]] = _by_field({
    ("In", "NotIn", "Exists", "DoesNotExist"): "LabelSelectorRequirement.operator",
    ("linux", "windows"): "PodOS.name",
    ("MountOption", "Recursive"): "PodSecurityContext.seLinuxChangePolicy",
    ("cpu", "memory"): "ContainerResizePolicy.resourceName",
    ("NotRequired", "RestartContainer"): "ContainerResizePolicy.restartPolicy",
    ("Disabled", "IfPossible", "Enabled"): "VolumeMount.recursiveReadOnly",
    ("v1", ""): "ObjectFieldSelector.apiVersion",
    ("Retain", "Delete", ""): """
        StatefulSetPersistentVolumeClaimRetentionPolicy.whenDeleted
        StatefulSetPersistentVolumeClaimRetentionPolicy.whenScaled
    """,
    ("True", "False", "Unknown", ""): "PodFailurePolicyOnPodConditionsPattern.status",
    ("Resource", "ContainerResource", "Pods", "Object", "External"): "MetricSpec.type",
    ("Utilization", "Value", "AverageValue"): "MetricTarget.type",
    ("Pods", "Percent"): "HPAScalingPolicy.type",
    ("Max", "Min", "Disabled"): "HPAScalingRules.selectPolicy",
    ("PreferClose", "PreferSameZone", "PreferSameNode"): "ServiceSpec.trafficDistribution",
    ("IPv4", "IPv6"): "ServiceSpec.ipFamilies",
    ("Cluster", "Namespace"): "IngressClassParametersReference.scope",
    ("Delete", "Retain"): "StorageClass.reclaimPolicy",
    ("File", "None", "ReadWriteOnceWithFSType"): "CSIDriverSpec.fsGroupPolicy",
    ("Persistent", "Ephemeral"): "CSIDriverSpec.volumeLifecycleModes",
    ("ServiceAccount", "User", "Group"): "rbac/Subject.kind",
    ("Role", "ClusterRole"): "RoleRef.kind",
    ("rbac.authorization.k8s.io", ""): "RoleRef.apiGroup",
    ("None", "NoneOnDryRun"): "MutatingWebhook.sideEffects ValidatingWebhook.sideEffects",
    ("Never", "IfNeeded"): "MutatingWebhook.reinvocationPolicy",
    ("Cluster", "Namespaced", "*"): "NamedRuleWithOperations.scope RuleWithOperations.scope",
    ("Allow", "Deny"): "ParamRef.parameterNotFoundAction",
    ("Forbidden", "Invalid", "RequestEntityTooLarge", "Unauthorized"): "Validation.reason",
    ("Namespaced", "Cluster"): "CustomResourceDefinitionSpec.scope",
    ("None", "Webhook"): "CustomResourceConversion.strategy",
    ("string", "integer", "number", "boolean", "date"): "CustomResourceColumnDefinition.type",
    ("int32", "int64", "float", "double", "byte", "date", "date-time", "password", ""):
        "CustomResourceColumnDefinition.format",
    ("object", "array", "string", "integer", "number", "boolean", ""): "JSONSchemaProps.type",
    ("atomic", "set", "map"): "JSONSchemaProps.x-kubernetes-list-type",
    ("atomic", "granular"): "JSONSchemaProps.x-kubernetes-map-type",
})  # fmt: skip

RANGES: dict[str, tuple[int, int]] = _by_field({
    (1, 100): "PreferredSchedulingTerm.weight WeightedPodAffinityTerm.weight",
    (0, 255): """
        AWSElasticBlockStoreVolumeSource.partition GCEPersistentDiskVolumeSource.partition
        ISCSIPersistentVolumeSource.lun ISCSIVolumeSource.lun
    """,
    (600, 2**32): "ServiceAccountTokenProjection.expirationSeconds TokenRequest.expirationSeconds",
    (600, 2**31 - 1): "CertificateSigningRequestSpec.expirationSeconds",
    (0, 3600): "HPAScalingRules.stabilizationWindowSeconds",
    (1, 1800): "HPAScalingPolicy.periodSeconds",
    (1, 30): "MutatingWebhook.timeoutSeconds ValidatingWebhook.timeoutSeconds",
    (1, 20000): "APIServiceSpec.groupPriorityMinimum",
    (1, 1000): "APIServiceSpec.versionPriority",
    (0, 10000): "FlowSchemaSpec.matchingPrecedence",
})  # fmt: skip

MOST_ITEMS: dict[str, int] = _by_field({
    2: "ServiceSpec.clusterIPs ServiceSpec.ipFamilies NetworkPolicySpec.policyTypes",
    3: "PodDNSConfig.nameservers",
    8: "EndpointHints.forNodes EndpointHints.forZones",
    20: "PodFailurePolicy.rules PodFailurePolicyRule.onPodConditions SuccessPolicy.rules",
    32: "PodDNSConfig.searches",
    64: """
        MutatingWebhook.matchConditions ValidatingWebhook.matchConditions
        ValidatingAdmissionPolicySpec.matchConditions
    """,
    100: "Endpoint.addresses",
    1000: "EndpointSlice.endpoints",
})  # fmt: skip

# Contracts in values.ncl.
VALUES: dict[str, str] = _by_field({
    "SecretBytes": "Secret.data",
    "SecretText": "Secret.stringData",
    "Count": """
        DaemonSetSpec.minReadySeconds DaemonSetSpec.revisionHistoryLimit
        DeploymentSpec.minReadySeconds DeploymentSpec.progressDeadlineSeconds
        DeploymentSpec.replicas DeploymentSpec.revisionHistoryLimit ReplicaSetSpec.minReadySeconds
        ReplicaSetSpec.replicas ReplicationControllerSpec.minReadySeconds
        ReplicationControllerSpec.replicas StatefulSetSpec.minReadySeconds StatefulSetSpec.replicas
        StatefulSetOrdinals.start RollingUpdateStatefulSetStrategy.partition
        CronJobSpec.failedJobsHistoryLimit CronJobSpec.successfulJobsHistoryLimit
        JobSpec.backoffLimit JobSpec.backoffLimitPerIndex JobSpec.completions
        JobSpec.maxFailedIndexes JobSpec.parallelism JobSpec.ttlSecondsAfterFinished
        SuccessPolicyRule.succeededCount
        Probe.failureThreshold Probe.initialDelaySeconds Probe.periodSeconds Probe.successThreshold
        Probe.timeoutSeconds PodSecurityContext.fsGroup PodSecurityContext.runAsGroup
        PodSecurityContext.runAsUser PodSecurityContext.supplementalGroups
        SecurityContext.runAsGroup SecurityContext.runAsUser
        LeaseSpec.leaseTransitions
    """,
    "LongCount": """
        CronJobSpec.startingDeadlineSeconds JobSpec.activeDeadlineSeconds SleepAction.seconds
        ControllerRevision.revision
    """,
    "Positive": """
        PodSpec.activeDeadlineSeconds TopologySpreadConstraint.maxSkew
        TopologySpreadConstraint.minDomains HorizontalPodAutoscalerSpec.maxReplicas
        HorizontalPodAutoscalerSpec.minReplicas
        HorizontalPodAutoscalerSpec.targetCPUUtilizationPercentage MetricTarget.averageUtilization
        HPAScalingPolicy.value LeaseSpec.leaseDurationSeconds
    """,
    "LongPositive": "Probe.terminationGracePeriodSeconds",
    "Port": """
        ContainerPort.containerPort GRPCAction.port ServicePort.port core/EndpointPort.port
        NetworkPolicyPort.endPort ServiceReference.port
    """,
    "PortOrZero": """
        ContainerPort.hostPort ServicePort.nodePort ServiceSpec.healthCheckNodePort
        ServiceBackendPort.number
    """,
    "PortOrName": "HTTPGetAction.port TCPSocketAction.port NetworkPolicyPort.port",
    "TargetPort": "ServicePort.targetPort",
    "FileMode": """
        ConfigMapVolumeSource.defaultMode DownwardAPIVolumeFile.mode KeyToPath.mode
        DownwardAPIVolumeSource.defaultMode ProjectedVolumeSource.defaultMode
        SecretVolumeSource.defaultMode
    """,
    "CountOrPercent": "RollingUpdateDeployment.maxSurge",
    "CountOrShare": """
        RollingUpdateDeployment.maxUnavailable PodDisruptionBudgetSpec.maxUnavailable
        PodDisruptionBudgetSpec.minAvailable
    """,
    "Amount": """
        ResourceRequirements.limits ResourceRequirements.requests EmptyDirVolumeSource.sizeLimit
        PodSpec.overhead Overhead.podFixed ResourceQuotaSpec.hard PersistentVolumeSpec.capacity
        CSIStorageCapacity.capacity
    """,
    "AnySelector": "MetricIdentifier.selector",
    "TimeZone": "CronJobSpec.timeZone",
})  # fmt: skip

# Forms of text in formats.ncl. A `?` says that the field may also be "".
TEXTS: dict[str, str] = _by_field({
    "Text": """
        NamedRuleWithOperations.apiVersions NamedRuleWithOperations.resources
        RuleWithOperations.apiVersions RuleWithOperations.resources
        CustomResourceDefinitionVersion.deprecationWarning
    """,
    "Words": """
        AuditAnnotation.valueExpression MatchCondition.expression Validation.expression
        Variable.expression ValidationRule.rule
    """,
    "Words?": "Validation.messageExpression ValidationRule.messageExpression",
    "DnsLabel": """
        Container.name Volume.name PodResourceClaim.name PodAffinityTerm.namespaces
        RuntimeClass.handler Endpoint.hostname IngressClassParametersReference.namespace
        ContainerResourceMetricSource.container
    """,
    "DnsLabel?": """
        ServicePort.name EndpointAddress.hostname
        EndpointPort.name StatefulSetSpec.serviceName core/ResourceClaim.request
    """,
    "Identifier": """
        IngressServiceBackend.name CustomResourceDefinitionVersion.name
        CustomResourceDefinitionNames.plural CustomResourceDefinitionNames.categories
        CustomResourceDefinitionNames.shortNames MutatingWebhook.admissionReviewVersions
        ValidatingWebhook.admissionReviewVersions WebhookConversion.conversionReviewVersions
        APIServiceSpec.version
    """,
    "Identifier?": "CustomResourceDefinitionNames.singular",
    "KindName": "CustomResourceDefinitionNames.kind ParamKind.kind",
    "KindName?": "CustomResourceDefinitionNames.listKind",
    "Name": """
        ConfigMapKeySelector.name SecretKeySelector.name HostAlias.hostnames
        PodResourceClaim.resourceClaimName PodResourceClaim.resourceClaimTemplateName
        PodSpec.runtimeClassName EndpointAddress.nodeName Endpoint.nodeName ForNode.name
        IngressSpec.ingressClassName IngressClassParametersReference.apiGroup
        ValidatingAdmissionPolicyBindingSpec.policyName CSIStorageCapacity.storageClassName
        PersistentVolumeSpec.volumeAttributesClassName CustomResourceDefinitionSpec.group
    """,
    "Name?": """
        PodSpec.nodeName PodSpec.priorityClassName PodSpec.serviceAccountName
        PersistentVolumeSpec.storageClassName PersistentVolumeClaimSpec.storageClassName
        PersistentVolumeClaimSpec.volumeAttributesClassName IngressTLS.secretName
    """,
    "NamePrefix": "ConfigMapEnvSource.name SecretEnvSource.name",
    "PathSegment": """
        RoleRef.name CrossVersionObjectReference.kind CrossVersionObjectReference.name
        MetricIdentifier.name IngressClassParametersReference.kind
        IngressClassParametersReference.name
    """,
    "PathSegment?": "ParamRef.name NamedRuleWithOperations.resourceNames",
    "PortName?": "ContainerPort.name ServiceBackendPort.name",
    "DriverName": "CSIVolumeSource.driver CSIPersistentVolumeSource.driver",
    "LabelKey": """
        LabelSelectorRequirement.key NodeSelectorRequirement.key PodAffinityTerm.topologyKey
        PodAffinityTerm.matchLabelKeys PodAffinityTerm.mismatchLabelKeys
        TopologySpreadConstraint.matchLabelKeys TopologySelectorLabelRequirement.key
        PodReadinessGate.conditionType PodSchedulingGate.name
        PodFailurePolicyOnPodConditionsPattern.type ServicePort.appProtocol EndpointPort.appProtocol
        ServiceSpec.loadBalancerClass NamespaceSpec.finalizers MatchCondition.name
    """,
    "LabelKey?": "Toleration.key",
    "AnnotationKey": "StorageClass.provisioner VolumeAttributesClass.driverName",
    "LabelValue": "AuditAnnotation.key",
    "LabelValue?": """
        LabelSelector.matchLabels LabelSelectorRequirement.values ServiceSpec.selector
        Toleration.value Scheduling.nodeSelector ForZone.name
    """,
    "DataKey": "ConfigMapKeySelector.key SecretKeySelector.key",
    "VariableName": "EnvVar.name",
    "VariableName?": "EnvFromSource.prefix",
    "HeaderName": "HTTPHeader.name",
    "Sysctl": "Sysctl.name",
    "Controller": "IngressClassSpec.controller JobSpec.managedBy",
    "Host": "IngressTLS.hosts",
    "Host?": "IngressRule.host",
    "WebhookName": "MutatingWebhook.name ValidatingWebhook.name",
    "SearchDomain": "PodDNSConfig.searches",
    "IP": "HostAlias.ip PodDNSConfig.nameservers ServiceSpec.externalIPs EndpointAddress.ip",
    "ClusterIP": "ServiceSpec.clusterIPs",
    "ClusterIP?": "ServiceSpec.clusterIP",
    "Cidr": "IPBlock.cidr IPBlock.except ServiceCIDRSpec.cidrs",
    "PaddedCidr": "ServiceSpec.loadBalancerSourceRanges",
    "HttpsUrl": "WebhookClientConfig.url",
    "ServicePath?": "ServiceReference.path",
    "AbsolutePath": "NFSVolumeSource.path",
    "DirectPath": "HostPathVolumeSource.path LocalVolumeSource.path VolumeDevice.devicePath",
    "RelativePath?": "VolumeMount.subPath VolumeMount.subPathExpr GitRepoVolumeSource.directory",
    "FilePath": "KeyToPath.path DownwardAPIVolumeFile.path ServiceAccountTokenProjection.path",
    "JsonPath": "CustomResourceColumnDefinition.jsonPath SelectableField.jsonPath",
    "IscsiName": """
        ISCSIVolumeSource.iqn ISCSIVolumeSource.initiatorName ISCSIPersistentVolumeSource.iqn
        ISCSIPersistentVolumeSource.initiatorName
    """,
    "ResourceField": "ResourceFieldSelector.resource",
    "ContainerResource": "ContainerResourceMetricSource.name",
    "LimitType": "LimitRangeItem.type",
    "Indexes?": "SuccessPolicyRule.succeededIndexes",
    "CelName": "Variable.name",
})  # fmt: skip

# Forms of text for the keys of maps.
KEYS: dict[str, str] = _by_field({
    "Text": "StorageClass.parameters VolumeAttributesClass.parameters",
    "LabelKey": "LabelSelector.matchLabels ServiceSpec.selector Scheduling.nodeSelector",
    "DataKey": "ConfigMap.data ConfigMap.binaryData Secret.data Secret.stringData",
    "ContainerResource": """
        ResourceRequirements.limits ResourceRequirements.requests PodSpec.overhead Overhead.podFixed
    """,
    "QuotaResource": "ResourceQuotaSpec.hard",
})  # fmt: skip
