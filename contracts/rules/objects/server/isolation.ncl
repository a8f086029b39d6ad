# Internal. Security contexts, the node's namespaces, and what each operating system lacks.
let support @ { by_field_with, distinct, each, field, forbid, get, inside, .. } =
  import "support.ncl"
in
let { is_given, is_set, must_be, refuse_if, .. } = support in

# Calls `check path container` for each container of the pod that has a field at `path`.
let each_container = fun check path pod =>
  ["containers", "initContainers"]
  |> std.array.map (fun list => inside list (each check) (std.array.drop_last path) pod)
in

let in_profile = fun path profile =>
  if field "type" "" profile == "Localhost" then
    refuse_if
      (!(is_set "localhostProfile" profile))
      path
      "a profile of the type Localhost needs `localhostProfile`"
      "name the profile on the node, or use the type RuntimeDefault"
  else
    refuse_if
      (is_set "localhostProfile" profile)
      (path @ ["localhostProfile"])
      "only a profile of the type Localhost has `localhostProfile`"
      "remove it, or set `type: Localhost`"
in

let in_seccomp = fun _ path profile =>
  let in_file = fun at file => if file == "" then [] else must_be "RelativePath" at file in
  [in_profile path profile, inside "localhostProfile" in_file path profile]
in

let in_apparmor = fun _ path profile =>
  let in_name = fun at name =>
    refuse_if
      (name == "" || name != std.string.trim name)
      at
      "the profile's name is empty, or has a space around it"
      "write the name under which the node has loaded it"
  in
  [in_profile path profile, inside "localhostProfile" in_name path profile]
in

let in_windows_options = fun pod path options =>
  [
    inside "gmsaCredentialSpecName" (must_be "Name") path options,
    inside "gmsaCredentialSpec" (must_be "Text") path options,
    inside "runAsUserName" (must_be "WindowsUser") path options,
    refuse_if
      (is_given "hostProcess" options && !(is_given "hostNetwork" pod))
      (path @ ["hostProcess"])
      "a host process uses the node's network"
      "set the pod's `hostNetwork: true`",
  ]
in

let in_sysctl = fun pod path sysctl =>
  let name = std.string.replace "/" "." (field "name" "" sysctl) in
  let shared = fun setting pattern =>
    refuse_if
      (is_given setting pod && std.string.is_match pattern name)
      (path @ ["name"])
      "with `%{setting}`, setting `%{name}` would change the node itself"
      "remove it, or `%{setting}`"
  in
  [
    shared "hostNetwork" "^net\\.",
    shared "hostIPC" m%"^fs\.mqueue\."%,
    shared "hostIPC" m%"^kernel\.(?:sem|shm(?:all|max|mni|_rmid_forced)?|msg(?:max|mnb|mni)?)$"%,
  ]
in

let in_escalation = fun path context =>
  let conflict = fun is_there what =>
    refuse_if
      is_there
      (path @ ["allowPrivilegeEscalation"])
      "a container %{what} can always gain privileges"
      "remove one of the two"
  in
  [
    conflict (is_given "privileged" context) "that is privileged",
    conflict
      (std.array.elem "CAP_SYS_ADMIN" (get ["capabilities", "add"] [] context))
      "with CAP_SYS_ADMIN",
  ]
in

let in_shared_fields =
  by_field_with {
    appArmorProfile = in_apparmor,
    seccompProfile = in_seccomp,
    windowsOptions = in_windows_options,
    sysctls = fun pod path sysctls =>
      [distinct "name" "sysctls" path sysctls, each (in_sysctl pod) path sysctls],
    procMount = fun pod path mode =>
      refuse_if
        (mode == "Unmasked" && field "hostUsers" true pod)
        path
        "/proc can be unmasked only in a pod with users of its own"
        "set the pod's `hostUsers: false`",
  }
in

let in_host_processes = fun path pod =>
  let steps = ["securityContext", "windowsOptions", "hostProcess"] in
  let is_host_process = get steps (get steps false pod) in
  let containers = field "containers" [] pod @ field "initContainers" [] pod in
  let in_container = fun at container =>
    refuse_if
      (!(is_host_process container))
      at
      "either all of a pod's containers are host processes, or none"
      "set `windowsOptions.hostProcess` for the whole pod"
  in
  if get steps false pod || std.array.any is_host_process containers then
    each_container in_container path pod
  else
    []
in

let linux_only = [
  "allowPrivilegeEscalation",
  "appArmorProfile",
  "capabilities",
  "fsGroup",
  "fsGroupChangePolicy",
  "privileged",
  "procMount",
  "readOnlyRootFilesystem",
  "runAsGroup",
  "runAsUser",
  "seLinuxChangePolicy",
  "seLinuxOptions",
  "seccompProfile",
  "supplementalGroups",
  "supplementalGroupsPolicy",
  "sysctls",
]
in
{
  in_pod_context = in_shared_fields,

  in_context = fun pod path context =>
    [
      in_shared_fields pod path context,
      if field "allowPrivilegeEscalation" true context then [] else in_escalation path context,
    ],

  in_host_network = fun pod path is_on =>
    let in_port = fun at port =>
      refuse_if
        (is_given "hostPort" port && port.hostPort != field "containerPort" 0 port)
        (at @ ["hostPort"])
        "on the node's network a port cannot be mapped to another"
        "remove `hostPort`, or make it equal to `containerPort`"
    in
    if is_on then
      [
        inside "containers" (each (inside "ports" (each in_port))) (std.array.drop_last path) pod,
        in_host_processes path pod,
      ]
    else
      [],

  in_host_users = fun pod path shares_users =>
    let refused = fun names =>
      forbid names "needs the node's users" "remove it, or `hostUsers: false`"
    in
    if shares_users then
      []
    else
      [
        refused ["hostIPC", "hostNetwork", "hostPID"] (std.array.drop_last path) pod,
        each_container (refused ["volumeDevices"]) path pod,
      ],

  in_os = fun pod path os =>
    let name = field "name" "" os, of_pod = std.array.drop_last path in
    let reason = "has no meaning on %{name}", help = "remove it, or the pod's `os`" in
    let unset = fun names at record =>
      names
      |> std.array.map (fun key =>
        refuse_if (field key [] record != []) (at @ [key]) "`%{key}` %{reason}" help
      )
    in
    let in_holder =
      let foreign = if name == "windows" then linux_only else ["windowsOptions"] in
      inside "securityContext" (unset foreign)
    in
    [
      in_holder of_pod pod,
      each_container in_holder path pod,
      if name == "windows" then
        [
          forbid ["hostIPC", "hostPID"] reason help of_pod pod,
          unset ["hostUsers", "resources", "shareProcessNamespace"] of_pod pod,
        ]
      else
        [],
    ],
}
