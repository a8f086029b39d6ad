# Internal. The kinds of object that are generated, each with its API version.
{
  by_service_kind = {
    service = "Deployment",
    stateful = "StatefulSet",
    job = "Job",
    scheduled = "CronJob",
  },

  workloads = {
    CronJob = "batch/v1",
    Deployment = "apps/v1",
    Job = "batch/v1",
    StatefulSet = "apps/v1",
  },

  # A service's other objects, which `patches` can change.
  patchable = {
    ConfigMap = "v1",
    HorizontalPodAutoscaler = "autoscaling/v2",
    HTTPRoute = "gateway.networking.k8s.io/v1",
    Ingress = "networking.k8s.io/v1",
    NetworkPolicy = "networking.k8s.io/v1",
    PersistentVolumeClaim = "v1",
    PodDisruptionBudget = "policy/v1",
    Service = "v1",
    ServiceAccount = "v1",
  },

  versions = workloads & patchable & { LimitRange = "v1", Namespace = "v1", ResourceQuota = "v1" },
}
