# Internal. What the API server demands of each built-in kind, by `apiVersion` and `kind`.
#
#   check              the check of the whole object. Its file is read only when it is needed
#   name               the form of its name (formats.ncl), `Name` unless given; null for none
#   is_named_for_you   the server makes up a name where there is none
#   pod                the path of its pod template, which is empty for a Pod
let { in_spec_of, inside, .. } = import "support.ncl" in
let spec = fun check => inside "spec" check in
let template_of = fun kind => std.array.drop_last (import "../support.ncl").pod_paths."%{kind}" in
let unnamed = { name = null }, freely_named = { name = "PathSegment" } in

let admission = import "admission.ncl",
autoscalers = import "autoscalers.ncl",
cluster = import "cluster.ncl",
config = import "config.ncl",
endpoints = import "endpoints.ncl",
ingresses = import "ingresses.ncl",
jobs = import "jobs.ncl",
quotas = import "quotas.ncl",
rbac = import "rbac.ncl",
storage = import "storage.ncl",
workloads = import "workloads.ncl"
in
{
  v1 = {
    Binding = freely_named,
    ConfigMap = { check = config.in_config_map },
    Endpoints = { check = endpoints.in_endpoints },
    Event = freely_named,
    LimitRange = { check = spec quotas.in_limit_range, is_named_for_you = true },
    Namespace = { check = cluster.in_namespace, name = "DnsLabel" },
    PersistentVolume = { check = spec storage.in_volume },
    PersistentVolumeClaim = { check = spec storage.in_claim },
    Pod = { check = import "lone_pods.ncl", pod = [] },
    PodTemplate = { check = inside "template" workloads.in_template, pod = ["template"] },
    ReplicationController = {
      check = spec workloads.in_replication_controller,
      pod = template_of "ReplicationController",
    },
    ResourceQuota = { check = spec quotas.in_quota },
    Secret = { check = config.in_secret },
    Service = { check = import "services.ncl", name = "Identifier" },
  },
  "admissionregistration.k8s.io/v1" = {
    MutatingWebhookConfiguration = { check = inside "webhooks" admission.in_webhooks },
    ValidatingAdmissionPolicy = { check = spec admission.in_policy },
    ValidatingAdmissionPolicyBinding = { check = spec admission.in_binding },
    ValidatingWebhookConfiguration = { check = inside "webhooks" admission.in_webhooks },
  },
  "apiextensions.k8s.io/v1" = { CustomResourceDefinition = { check = import "definitions.ncl" } },
  "apiregistration.k8s.io/v1" = { APIService = { check = cluster.in_api_service } & freely_named },
  "apps/v1" = {
    DaemonSet = { check = spec workloads.in_daemon_set, pod = template_of "DaemonSet" },
    Deployment = { check = in_spec_of workloads.in_deployment, pod = template_of "Deployment" },
    ReplicaSet = { check = spec workloads.in_replica_set, pod = template_of "ReplicaSet" },
    StatefulSet = {
      check = spec workloads.in_stateful_set,
      name = "DnsLabel",
      pod = template_of "StatefulSet",
    },
  },
  "authentication.k8s.io/v1" = {
    SelfSubjectReview = unnamed,
    TokenRequest = unnamed,
    TokenReview = unnamed,
  },
  "authorization.k8s.io/v1" = {
    LocalSubjectAccessReview = unnamed,
    SelfSubjectAccessReview = unnamed,
    SelfSubjectRulesReview = unnamed,
    SubjectAccessReview = unnamed,
  },
  "autoscaling/v1" = { HorizontalPodAutoscaler = { check = spec autoscalers } },
  "autoscaling/v2" = { HorizontalPodAutoscaler = { check = spec autoscalers } },
  "batch/v1" = {
    CronJob = { check = spec jobs.in_cron_job, pod = template_of "CronJob" },
    Job = { check = jobs.in_job, pod = template_of "Job" },
  },
  "certificates.k8s.io/v1" = { CertificateSigningRequest = freely_named },
  "discovery.k8s.io/v1" = { EndpointSlice = { check = endpoints.in_slice } },
  "networking.k8s.io/v1" = {
    IPAddress = { name = "IP" },
    Ingress = { check = ingresses.in_ingress },
    IngressClass = { check = spec ingresses.in_class },
    NetworkPolicy = { check = spec (import "network_policies.ncl") },
  },
  "node.k8s.io/v1" = { RuntimeClass = { check = cluster.in_runtime_class } },
  "policy/v1" = { PodDisruptionBudget = { check = spec workloads.in_budget } & freely_named },
  "rbac.authorization.k8s.io/v1" = {
    ClusterRole = { check = rbac.in_cluster_role } & freely_named,
    ClusterRoleBinding = { check = rbac.in_cluster_binding } & freely_named,
    Role = { check = rbac.in_role } & freely_named,
    RoleBinding = { check = rbac.in_binding } & freely_named,
  },
  "scheduling.k8s.io/v1" = { PriorityClass = { check = cluster.in_priority_class } },
  "storage.k8s.io/v1" = {
    CSIDriver = { check = spec storage.in_driver },
    StorageClass = { check = storage.in_class },
    VolumeAttributesClass = { check = storage.in_attributes },
  },
}
