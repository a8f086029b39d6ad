# The API server's own checks that hand-written objects most often fail. The catalog has judged
# fields and types, so these are the checks that compare one field with another.
let { get, .. } = import "../lib.ncl" in
let { amount, .. } = import "../quantities.ncl" in
let support @ { container_lists, each_item, get_array, get_record, get_string, .. } =
  import "objects/support.ncl"
in
let { is_label, kind_of, pod_paths, .. } = support in

let is_subdomain =
  let word = "[a-z0-9](?:[a-z0-9-]*[a-z0-9])?" in
  std.string.is_match "^%{word}(?:\\.%{word})*$"
in

let is_valid_name = fun kind name =>
  kind
  |> match {
    "Namespace" or "Job" or "Deployment" => is_label name,
    "Service" => is_label name && std.string.is_match "^[a-z]" name,
    "CronJob" or "StatefulSet" => is_label name && std.string.length name <= 52,
    "Role" or "RoleBinding" or "ClusterRole" or "ClusterRoleBinding" =>
      std.string.is_match "^[^/%]+$" name,
    _ => is_subdomain name && std.string.length name <= 253,
  }
in

let label_word = "[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?" in
let is_label_value = std.string.is_match "^(?:%{label_word})?$" in
let is_label_key = fun key =>
  std.string.split "/" key
  |> match {
    [name] => name != "" && is_label_value name,
    [prefix, name] => is_subdomain prefix && name != "" && is_label_value name,
    _ => false,
  }
in

# The labels and annotations of an object, and of its pod template.
let in_labels = fun object =>
  let in_record = fun has_label_values steps =>
    let record = get_record steps object in
    let in_entry = fun key =>
      let value = record."%{key}" in
      let finding = fun what =>
        {
          paths = [steps @ [key]],
          message = "Kubernetes does not accept this %{what}",
          help = "use at most 63 letters, digits and inner `-`, `_` or `.`",
        }
      in
      if !(is_label_key key) then
        finding "key"
      else if has_label_values && std.is_string value && !(is_label_value value) then
        finding "label value"
      else
        []
    in
    std.array.map in_entry (std.record.fields record)
  in
  let template = ["spec", "template"] in
  [
    in_record true ["metadata", "labels"],
    in_record false ["metadata", "annotations"],
    in_record true (template @ ["metadata", "labels"]),
    in_record false (template @ ["metadata", "annotations"]),
    in_record true (template @ ["spec", "nodeSelector"]),
  ]
in

# Paths here start at the object.
let refuse_if = fun is_wrong path message help =>
  if is_wrong then [{ paths = [path], include [message, help] }] else []
in
let is_set = fun steps value => get steps null value != null in
# One of a few words, which a Nickel layer may write as a tag.
let word = fun steps fallback value => "%{get steps fallback value}" in

let is_port_name = fun name =>
  std.string.is_match "^[a-z0-9]+(?:-[a-z0-9]+)*$" name
  && std.string.is_match "[a-z]" name
  && std.string.length name <= 15
in

let in_port = fun field path port =>
  let number = get [field] 1 port, name = get_string ["name"] port in
  [
    refuse_if
      (number < 1 || number > 65535)
      (path @ [field])
      "%{number} is not a port"
      "use a whole number from 1 to 65535",
    refuse_if
      (field == "containerPort" && name != "" && !(is_port_name name))
      (path @ ["name"])
      "`%{name}` is not a valid name for a container's port"
      "use at most 15 lower-case letters, digits and inner `-`",
  ]
in

let in_probe = fun path container field =>
  let probe = get_record [field] container in
  let has_handler =
    std.array.any (fun kind => is_set [kind] probe) ["exec", "grpc", "httpGet", "tcpSocket"]
  in
  [
    refuse_if
      (is_set [field] container && !has_handler)
      (path @ [field])
      "this probe does not say what to check"
      "add `httpGet`, `tcpSocket`, `grpc` or `exec`",
    refuse_if
      (field != "readinessProbe" && get ["successThreshold"] 1 probe > 1)
      (path @ [field, "successThreshold"])
      "a %{field} succeeds at its first success"
      "remove `successThreshold`, which is for the readinessProbe",
  ]
in

let in_request = fun path container resource =>
  let request = get ["resources", "requests", resource] 0 container in
  let limit = get ["resources", "limits", resource] null container in
  refuse_if
    (amount limit > 0 && amount request > amount limit)
    (path @ ["resources", "requests", resource])
    "the %{resource} request of %{request} is above the container's limit of %{limit}"
    "raise `limits.%{resource}` or lower the request"
in

let in_container = fun path container =>
  [
    each_item ["ports"] (fun steps => in_port "containerPort" (path @ steps)) container,
    ["livenessProbe", "readinessProbe", "startupProbe"]
    |> std.array.map (in_probe path container),
    std.array.map (in_request path container) ["cpu", "memory"],
  ]
in

let named_once = fun noun path lists pod =>
  let listed = fun list =>
    each_item [list] (fun steps item => { include steps, name = get_string ["name"] item }) pod
  in
  std.array.flat_map listed lists
  |> std.array.filter (fun item => item.name != "")
  |> std.array.group (fun item => item.name)
  |> std.record.values
  |> std.array.flat_map std.array.drop_first
  |> std.array.map (fun { steps, name } =>
    refuse_if true (path @ steps @ ["name"]) "two %{noun} are called `%{name}`" "rename one"
  )
in

let in_restart_policy = fun kind path pod =>
  let policy = word ["restartPolicy"] "Always" pod, place = path @ ["restartPolicy"] in
  kind
  |> match {
    "Pod" => [],
    "Job" or "CronJob" =>
      refuse_if
        (policy == "Always")
        place
        "the pods of a %{kind} cannot always restart"
        "set `restartPolicy` to OnFailure or Never",
    _ =>
      [
        refuse_if
          (policy != "Always")
          place
          "the pods of a %{kind} always restart"
          "remove `restartPolicy`; work that ends is a Job",
        refuse_if
          (is_set ["activeDeadlineSeconds"] pod)
          (path @ ["activeDeadlineSeconds"])
          "the pods of a %{kind} have no deadline"
          "remove it; work that ends is a Job",
      ],
  }
in

let in_pod = fun kind object =>
  let path = pod_paths."%{kind}" in
  let pod = get_record path object in
  let in_volume = fun steps volume =>
    let name = get_string ["name"] volume in
    refuse_if
      (name != "" && !(is_label name))
      (steps @ ["name"])
      "`%{name}` is not a valid name for a volume"
      "use at most 63 lower-case letters, digits and inner `-`"
  in
  let in_toleration = fun steps toleration =>
    refuse_if
      (word ["operator"] "" toleration == "Exists" && get_string ["value"] toleration != "")
      (steps @ ["value"])
      "a toleration with the operator Exists has no value"
      "remove `value`, or use the operator Equal"
  in
  [
    in_restart_policy kind path pod,
    refuse_if
      (word ["dnsPolicy"] "" pod == "None" && get_array ["dnsConfig", "nameservers"] pod == [])
      (path @ ["dnsPolicy"])
      "with the dnsPolicy None, the pod has no name server"
      "add `dnsConfig.nameservers`",
    named_once "containers" path container_lists pod,
    named_once "volumes" path ["volumes"] pod,
    container_lists
    |> std.array.map (fun list => each_item (path @ [list]) in_container object),
    each_item (path @ ["volumes"]) in_volume object,
    each_item (path @ ["tolerations"]) in_toleration object,
  ]
in

let in_strategy = fun deployment =>
  let path = ["spec", "strategy", "rollingUpdate"] in
  let is_zero = fun field fallback =>
    std.array.elem (get (path @ [field]) fallback deployment) [0, "0%"]
  in
  if word ["spec", "strategy", "type"] "RollingUpdate" deployment == "Recreate" then
    refuse_if
      (is_set path deployment)
      path
      "the strategy is Recreate, which has no `rollingUpdate`"
      "remove it: pods that share a volume cannot overlap"
  else
    refuse_if
      (is_zero "maxSurge" 1 && is_zero "maxUnavailable" 1)
      (path @ ["maxSurge"])
      "with no pod to add and none to spare, a rollout cannot start"
      "set `maxSurge` or `maxUnavailable` above 0"
in

let in_selector = fun workload =>
  let path = ["spec", "selector", "matchLabels"] in
  let labels = get_record ["spec", "template", "metadata", "labels"] workload in
  std.record.to_array (get_record path workload)
  |> std.array.map (fun { field, value } =>
    refuse_if
      (get [field] null labels != value)
      (path @ [field])
      "the selector does not match the pods' own labels"
      "give `spec.template.metadata.labels` the same `%{field}`"
  )
in

let in_service = fun service =>
  let has_several = std.array.length (get_array ["spec", "ports"] service) > 1 in
  service
  |> each_item ["spec", "ports"] (fun path port =>
    [
      in_port "port" path port,
      refuse_if
        (has_several && get_string ["name"] port == "")
        path
        "each of a Service's several ports needs a name"
        "add `name`",
    ]
  )
in

let in_budget = fun budget =>
  refuse_if
    (is_set ["spec", "minAvailable"] budget && is_set ["spec", "maxUnavailable"] budget)
    ["spec", "maxUnavailable"]
    "a PodDisruptionBudget has `minAvailable` or `maxUnavailable`, but not both"
    "remove one"
in

{
  resource-name = {
    doc = "An object has a name that Kubernetes accepts",
    check_object = fun object =>
        let finding = fun field message help =>
          [{ paths = [["metadata", field]], include [message, help] }]
        in
        let kind = get_string ["kind"] object in
        let name = get ["metadata", "name"] null object in
        let namespace = get_string ["metadata", "namespace"] object in
        let advice =
          "use lower-case letters, digits and inner `-`: "
          ++ "at most 63, or 52 for a CronJob or StatefulSet"
        in
        [
          if kind == "" then
            []
          else if name == null then
            finding "name" "this %{kind} has no name" "add `metadata.name`"
          else if std.is_string name && !(is_valid_name kind name) then
            finding "name" "`%{name}` is not a valid name for a %{kind}" advice
          else
            [],
          if namespace == "" || is_label namespace then
            []
          else
            finding "namespace" "`%{namespace}` is not a valid name for a Namespace" advice,
        ],
  },

  valid-labels = {
    doc = "Labels, annotations and node selectors are well formed",
    check_object = in_labels,
  },

  valid-object = {
    doc = "The fields of an object agree, as the API server demands",
    check_object = fun object =>
      let kind = kind_of object in
      [
        if std.record.has_field kind pod_paths then in_pod kind object else [],
        kind
        |> match {
          "Deployment" => [in_selector object, in_strategy object],
          "DaemonSet" or "ReplicaSet" or "StatefulSet" => in_selector object,
          "PodDisruptionBudget" => in_budget object,
          "Service" => in_service object,
          _ => [],
        },
      ],
  },

  patch-volumes = {
    doc = "A container mounts only volumes that its pod has",
    check_object = fun object =>
      let pod = std.record.get_or (kind_of object) [] pod_paths in
      let volumes =
        std.array.map (get_string ["name"]) (get_array (pod @ ["volumes"]) object)
        @ std.array.map support.name_of (get_array ["spec", "volumeClaimTemplates"] object)
      in
      let in_mount = fun prefix steps mount =>
        let name = get_string ["name"] mount in
        refuse_if
          (name != "" && !(std.array.elem name volumes))
          (prefix @ steps @ ["name"])
          "the pod has no volume `%{name}`"
          "add it to the pod's `volumes`, which are %{std.string.join ", " volumes}"
      in
      (if pod == [] then [] else container_lists)
      |> std.array.map (fun list =>
        each_item (pod @ [list]) (fun steps => each_item ["volumeMounts"] (in_mount steps)) object
      ),
  },
}
