# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let values_2 = import "values.ncl" in
let text = import "text.ncl" in
let core-v1 = import "core-v1.ncl" in
let pods = import "pods.ncl" in
let text-or-empty = import "text-or-empty.ncl" in
let rec
  CronJob = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | CronJobSpec,
    status | lib.Nullable CronJobStatus | optional,
  },

  CronJobSpec = {
    concurrencyPolicy | lib.Nullable (lib.Choice ["Allow", "Forbid", "Replace", ""]) | optional,
    failedJobsHistoryLimit | lib.Nullable values_2.Count | optional,
    jobTemplate | JobTemplateSpec,
    schedule | text.Text,
    startingDeadlineSeconds | lib.Nullable values_2.LongCount | optional,
    successfulJobsHistoryLimit | lib.Nullable values_2.Count | optional,
    suspend | lib.Nullable Bool | optional,
    timeZone | lib.Nullable values_2.TimeZone | optional,
  },

  JobTemplateSpec = { metadata | lib.Nullable meta-v1.ObjectMeta | optional, spec | JobSpec },

  JobSpec = {
    activeDeadlineSeconds | lib.Nullable values_2.LongCount | optional,
    backoffLimit | lib.Nullable values_2.Count | optional,
    backoffLimitPerIndex | lib.Nullable values_2.Count | optional,
    completionMode | lib.Nullable (lib.Choice ["Indexed", "NonIndexed"]) | optional,
    completions | lib.Nullable values_2.Count | optional,
    managedBy | lib.Nullable text.Controller | optional,
    manualSelector | lib.Nullable Bool | optional,
    maxFailedIndexes | lib.Nullable values_2.Count | optional,
    parallelism | lib.Nullable values_2.Count | optional,
    podFailurePolicy | lib.Nullable PodFailurePolicy | optional,
    podReplacementPolicy | lib.Nullable (lib.Choice ["Failed", "TerminatingOrFailed"]) | optional,
    selector | lib.Nullable meta-v1.LabelSelector | optional,
    successPolicy | lib.Nullable SuccessPolicy | optional,
    suspend | lib.Nullable Bool | optional,
    template | pods.PodTemplateSpec,
    ttlSecondsAfterFinished | lib.Nullable values_2.Count | optional,
  },

  PodFailurePolicy = {
    rules
      | lib.Nullable (std.contract.all_of [Array PodFailurePolicyRule, lib.Length { max = 20 }])
      | optional,
  },

  PodFailurePolicyRule = {
    action | lib.Choice ["Count", "FailIndex", "FailJob", "Ignore"],
    onExitCodes | lib.Nullable PodFailurePolicyOnExitCodesRequirement | optional,
    onPodConditions
      | lib.Nullable (std.contract.all_of [
        Array PodFailurePolicyOnPodConditionsPattern,
        lib.Length { max = 20 },
      ])
      | optional,
  },

  PodFailurePolicyOnExitCodesRequirement = {
    containerName | lib.Nullable String | optional,
    operator | lib.Choice ["In", "NotIn"],
    values | Array values_2.Int32 | lib.Length { min = 1 },
  },

  PodFailurePolicyOnPodConditionsPattern = {
    status | lib.Nullable (lib.Choice ["True", "False", "Unknown", ""]) | optional,
    type | text.LabelKey,
  },

  SuccessPolicy = {
    rules | Array (lib.Nullable SuccessPolicyRule) | lib.Length { min = 1, max = 20 },
  },

  SuccessPolicyRule = {
    succeededCount | lib.Nullable values_2.Count | optional,
    succeededIndexes | lib.Nullable text-or-empty.Indexes | optional,
  },

  CronJobStatus = {
    active | lib.Nullable (Array (lib.Nullable core-v1.ObjectReferenceInStatus)) | optional,
    lastScheduleTime | lib.Nullable values_2.Time | optional,
    lastSuccessfulTime | lib.Nullable values_2.Time | optional,
  },

  CronJobList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array CronJob) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  Job = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | JobSpec,
    status | lib.Nullable JobStatus | optional,
  },

  JobStatus = {
    active | lib.Nullable values_2.Int32 | optional,
    completedIndexes | lib.Nullable String | optional,
    completionTime | lib.Nullable values_2.Time | optional,
    conditions | lib.Nullable (Array (lib.Nullable JobCondition)) | optional,
    failed | lib.Nullable values_2.Int32 | optional,
    failedIndexes | lib.Nullable String | optional,
    ready | lib.Nullable values_2.Int32 | optional,
    startTime | lib.Nullable values_2.Time | optional,
    succeeded | lib.Nullable values_2.Int32 | optional,
    terminating | lib.Nullable values_2.Int32 | optional,
    uncountedTerminatedPods | lib.Nullable UncountedTerminatedPods | optional,
  },

  JobCondition = {
    lastProbeTime | lib.Nullable values_2.Time | optional,
    lastTransitionTime | lib.Nullable values_2.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  UncountedTerminatedPods = {
    failed | lib.Nullable (Array (lib.Nullable String)) | optional,
    succeeded | lib.Nullable (Array (lib.Nullable String)) | optional,
  },

  JobList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Job) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include CronJob,
  include CronJobList,
  include CronJobSpec,
  include CronJobStatus,
  include Job,
  include JobCondition,
  include JobList,
  include JobSpec,
  include JobStatus,
  include JobTemplateSpec,
  include PodFailurePolicy,
  include PodFailurePolicyOnExitCodesRequirement,
  include PodFailurePolicyOnPodConditionsPattern,
  include PodFailurePolicyRule,
  include SuccessPolicy,
  include SuccessPolicyRule,
  include UncountedTerminatedPods,
}
