# Internal. Jobs and CronJobs.
let support @ { by_field, each, field, forbid, get, inside, is_given, is_set, .. } =
  import "support.ncl"
in
let { listed_once, matchers, needs, refuse, refuse_if, .. } = support in
let selectors = import "selectors.ncl" in
let in_template = import "pods.ncl" in
let schedules = import "../../../schedules.ncl" in

let in_schedule = fun path schedule =>
  std.array.map (fun fault => fault & { paths = [path] }) (schedules.faults schedule)
in
let restart_policy = get ["template", "spec", "restartPolicy"] "" in
let is_indexed = fun spec => field "completionMode" "" spec == "Indexed" in
# With neither count, a Job runs one pod.
let completions_of = fun spec =>
  field "completions" (if is_set "parallelism" spec then null else 1) spec
in

let in_exit_codes = fun spec path requirement =>
  let codes = field "values" [] requirement, name = field "containerName" null requirement in
  let pod = get ["template", "spec"] {} spec in
  let containers = field "containers" [] pod @ field "initContainers" [] pod in
  [
    refuse_if
      (name != null && !(std.array.elem name (std.array.map (field "name" "") containers)))
      (path @ ["containerName"])
      "the pod has no container `%{name}`"
      "name one of its containers, or remove this to mean any",
    refuse_if
      (field "operator" "" requirement == "In" && std.array.elem 0 codes)
      (path @ ["values"])
      "the exit code 0 is no failure"
      "remove it",
    listed_once (path @ ["values"]) codes,
    refuse_if
      (codes != std.array.sort std.number.compare codes)
      (path @ ["values"])
      "the exit codes must be in rising order"
      "sort them",
  ]
in

let in_failure_rule = fun spec path rule =>
  [
    refuse_if
      (is_given "onExitCodes" rule == is_given "onPodConditions" rule)
      path
      "a rule has either `onExitCodes` or `onPodConditions`"
      "give exactly one",
    refuse_if
      (field "action" "" rule == "FailIndex" && !(is_set "backoffLimitPerIndex" spec))
      (path @ ["action"])
      "FailIndex is for a Job that counts failures by index"
      "set `backoffLimitPerIndex`, or use FailJob",
    inside "onExitCodes" (in_exit_codes spec) path rule,
  ]
in

let in_failure_policy = fun spec path policy =>
  [
    inside "rules" (each (in_failure_rule spec)) path policy,
    refuse_if
      (restart_policy spec == "OnFailure")
      path
      "a `podFailurePolicy` never sees a container that is restarted in place"
      "set the pod's `restartPolicy: Never`",
    refuse_if
      (field "podReplacementPolicy" "Failed" spec != "Failed")
      (support.beside path "podReplacementPolicy")
      "with a `podFailurePolicy`, a pod is replaced only once it has failed"
      "use Failed, or remove it",
  ]
in

let at_most_completions = fun spec path count =>
  refuse_if
    (completions_of spec != null && count > completions_of spec)
    path
    "this is more than the Job's `completions`, which is %{completions_of spec}"
    "lower it"
in

let numbers_in = fun text =>
  std.string.find_all "[0-9]+" text |> std.array.map (fun one => std.string.to_number one.matched)
in

let count_of = fun indexes =>
  std.string.split "," indexes
  |> std.array.map (fun range => numbers_in range |> match { [a, b] => b - a + 1, _ => 1 })
  |> support.sum
in

let in_indexes = fun spec path text =>
  let bounds = numbers_in text in
  let rising = std.array.sort std.number.compare (std.array.dedup bounds) in
  refuse_if
    (bounds != rising || std.array.any (fun index => index >= field "completions" 1 spec) bounds)
    path
    "the indexes must rise, and stay below `completions`"
    "list each once, counting from 0"
in

let in_success_rule = fun spec path rule =>
  [
    refuse_if
      (!(is_set "succeededCount" rule || is_set "succeededIndexes" rule))
      path
      "this rule does not say what must succeed"
      "add `succeededIndexes` or `succeededCount`",
    inside "succeededCount" (at_most_completions spec) path rule,
    refuse_if
      (
        is_set "succeededIndexes" rule
        && field "succeededCount" 0 rule > count_of rule.succeededIndexes
      )
      (path @ ["succeededCount"])
      "this is more than the number of `succeededIndexes`"
      "lower it",
    inside "succeededIndexes" (in_indexes spec) path rule,
  ]
in

let in_completions = fun count path =>
  refuse_if
    (count == null)
    (path @ ["completions"])
    "an indexed Job needs `completions`"
    "set it to the number of indexes"
in

let if_indexed = fun check spec path value =>
  if is_indexed spec then
    check spec path value
  else
    refuse path "`%{std.array.last path}` is for an indexed Job" "set `completionMode: Indexed`"
in

let in_fields =
  by_field {
    template = fun spec path template =>
      [
        in_template path template,
        refuse_if
          (!(std.array.elem (restart_policy spec) ["OnFailure", "Never"]))
          (path @ ["spec", "restartPolicy"])
          "the pods of a Job cannot always restart, which is the default"
          "set `restartPolicy` to OnFailure or Never",
      ],
    completionMode = fun spec path _ =>
      let at = std.array.drop_last path in
      [
        if is_indexed spec then in_completions (completions_of spec) at else [],
        refuse_if
          (is_indexed spec && field "parallelism" 1 spec > 100000)
          (at @ ["parallelism"])
          "an indexed Job runs at most 100,000 pods at once"
          "lower it",
      ],
    backoffLimitPerIndex =
      if_indexed (fun spec path _ =>
        refuse_if
          (field "completions" 0 spec > 100000 && field "maxFailedIndexes" 10001 spec > 10000)
          path
          "a Job of more than 100,000 indexes can keep track of 10,000 failed ones"
          "set `maxFailedIndexes` to at most 10000"
      ),
    maxFailedIndexes =
      if_indexed (fun spec path count =>
        [
          at_most_completions spec path count,
          refuse_if
            (!(is_set "backoffLimitPerIndex" spec))
            path
            "`maxFailedIndexes` needs `backoffLimitPerIndex`"
            "say how often each index is tried again",
        ]
      ),
    successPolicy = if_indexed (fun spec => inside "rules" (each (in_success_rule spec))),
    podFailurePolicy = in_failure_policy,
    managedBy = fun _ path name =>
      refuse_if (std.string.length name > 63) path "this has more than 63 characters" "shorten it",
  }
in

# The server labels a Job's pods with its name and uid, and selects them by the uid.
let in_generated_labels = fun name path spec =>
  let labels = get ["template", "metadata", "labels"] {} spec in
  let in_label = fun key =>
    refuse_if
      (is_set key labels && !(std.string.contains "job-name" key && labels."%{key}" == name))
      (path @ ["template", "metadata", "labels", key])
      "the server sets the label `%{key}` itself"
      "remove it: it is left over from another Job"
  in
  ["controller-uid", "job-name"]
  |> std.array.map (fun key => [in_label key, in_label "batch.kubernetes.io/%{key}"])
in

let in_selection = fun name path spec =>
  if is_given "manualSelector" spec then
    [
      needs "selector" "with `manualSelector`, a Job" "add it, or remove that" path spec,
      inside
        "selector"
        (selectors.in_own_selector (get ["template", "metadata", "labels"] {} spec))
        path
        spec,
    ]
  else
    let own = { job-name = name, "batch.kubernetes.io/job-name" = name } in
    [
      in_generated_labels name path spec,
      refuse_if
        (selectors.in_own_selector own [] (field "selector" {} spec) |> support.has_findings)
        (path @ ["selector"])
        "the server makes a Job's selector itself"
        "remove `selector`, or set `manualSelector: true`",
    ]
in
{
  in_job = fun path job =>
    let name = get ["metadata", "name"] "" job in
    let in_spec = fun at spec =>
      let last = "%{name}-%{field "completions" 1 spec - 1}" in
      [
        in_fields at spec,
        in_selection name at spec,
        refuse_if
          (
            is_indexed spec
            && is_given "completions" spec
            && matchers.Name name
            && !(matchers.DnsLabel last)
          )
          (path @ ["metadata", "name"])
          "the last pod of this indexed Job would have the host name `%{last}`"
          "use a name without dots that keeps this within 63 characters",
      ]
    in
    inside "spec" in_spec path job,

  in_cron_job =
    let in_job_spec = fun path spec =>
      [
        in_fields path spec,
        # Only a Job of its own is given `completions: 1`.
        if is_indexed spec && !(is_set "parallelism" spec) then
          in_completions (field "completions" null spec) path
        else
          [],
        forbid
          ["manualSelector", "selector"]
          "is not for a CronJob, whose Jobs each select their own pods"
          "remove it"
          path
          spec,
      ]
    in
    by_field {
      schedule = fun _ => in_schedule,
      jobTemplate = fun _ => inside "spec" in_job_spec,
    },
}
