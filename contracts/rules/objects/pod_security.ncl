# Internal. The Pod Security Standards, as Kubernetes 1.34 enforces them.
#
# `baseline` and `restricted` take a pod's metadata and spec, and give its violations. Each has a
# `path` from the pod, and either `lacks`, a setting to add, or `what` is refused.
let { get, starts_with, .. } = import "../../lib.ncl" in
let { container_lists, each_item, get_array, get_record, get_string, .. } = import "support.ncl" in

let context = ["securityContext"] in
let refuse_if = fun is_wrong path what => if is_wrong then [{ include [path, what] }] else [] in
let lacks_if = fun is_wrong path lacks => if is_wrong then [{ include [path, lacks] }] else [] in
let one_of = fun words => std.string.is_match "^(?:%{words})$" in

let each_container = fun check pod =>
  std.array.map (fun list => each_item ["spec", list] check pod) container_lists
in

let is_usual_capability =
  one_of (
    "AUDIT_WRITE|CHOWN|DAC_OVERRIDE|FOWNER|FSETID|KILL|MKNOD|NET_BIND_SERVICE|SETFCAP|SETGID"
    ++ "|SETPCAP|SETUID|SYS_CHROOT"
  )
in
let is_safe_sysctl =
  one_of (
    "kernel\\.shm_rmid_forced|net\\.ipv4\\.(?:ip_local_port_range|ip_local_reserved_ports"
    ++ "|ip_unprivileged_port_start|ping_group_range|tcp_fin_timeout|tcp_syncookies|tcp_[rw]mem"
    ++ "|tcp_keepalive_(?:time|intvl|probes))"
  )
in
let is_container_type = one_of "|container_(?:init_|kvm_|engine_)?t" in
let is_restricted_volume_field =
  one_of (
    "name|configMap|csi|downwardAPI|emptyDir|ephemeral|image|persistentVolumeClaim|projected"
    ++ "|secret"
  )
in

let added = fun is_allowed path container =>
  let names = get_array (context @ ["capabilities", "add"]) container in
  let refused = std.array.filter (fun name => !(is_allowed name)) names in
  refuse_if
    (refused != [])
    (path @ context @ ["capabilities"])
    "the capability %{std.string.join ", " refused}"
in

# What `baseline` refuses in a security context, by field.
let in_context =
  let unconfined = fun what value => if get ["type"] "" value == "Unconfined" then what else "" in
  let refusals = {
    appArmorProfile = unconfined "no AppArmor profile",
    privileged = fun value => if value == true then "a privileged container" else "",
    procMount = fun value => if value == "Unmasked" then "an unmasked /proc" else "",
    seccompProfile = unconfined "no seccomp profile",
    seLinuxOptions = fun value =>
      let is_plain = get_string ["user"] value == "" && get_string ["role"] value == "" in
      let type = get_string ["type"] value in
      if is_plain && is_container_type type then "" else "this SELinux label",
    sysctls = fun value =>
      std.array.map (get_string ["name"]) (get_array [] value)
      |> std.array.filter (fun name => !(is_safe_sysctl name))
      |> match { [] => "", names => "the sysctl %{std.string.join ", " names}" },
    windowsOptions = fun value => if get ["hostProcess"] false value then "a host process" else "",
  }
  in
  fun path holder =>
    let own = get_record context holder in
    std.record.fields own
    |> std.array.filter (fun field => std.record.has_field field refusals)
    |> std.array.map (fun field =>
      let what = refusals."%{field}" own."%{field}" in
      refuse_if (what != "") (path @ context @ [field]) what
    )
in

let handlers = [
  ["livenessProbe"],
  ["readinessProbe"],
  ["startupProbe"],
  ["lifecycle", "postStart"],
  ["lifecycle", "preStop"],
]
in
let in_handlers = fun path container =>
  handlers
  |> std.array.filter (fun steps => std.record.has_field (std.array.first steps) container)
  |> std.array.flat_map (fun steps => [steps @ ["httpGet", "host"], steps @ ["tcpSocket", "host"]])
  |> std.array.map (fun steps =>
    refuse_if (get steps "" container != "") (path @ steps) "a check or hook that names a host"
  )
in

let in_annotations = fun pod =>
  let path = ["metadata", "annotations"] in
  std.record.fields (get_record path pod)
  |> std.array.filter (starts_with "container.apparmor.security.beta.kubernetes.io/")
  |> std.array.map (fun key =>
    let profile = get_string (path @ [key]) pod in
    refuse_if
      (!(one_of "|runtime/default|localhost/.*" profile))
      (path @ [key])
      "no AppArmor profile"
  )
in

# What both levels refuse. They differ in the capabilities and volumes that they allow.
let confined = fun is_capability is_volume_field pod =>
  let in_port = fun prefix steps port =>
    refuse_if (get ["hostPort"] 0 port != 0) (prefix @ steps @ ["hostPort"]) "a host port"
  in
  let in_volume = fun path volume =>
    std.record.fields (get_record [] volume)
    |> std.array.map (fun field =>
      refuse_if
        (!(is_volume_field field) && volume."%{field}" != null)
        (path @ [field])
        "a volume of the type %{field}"
    )
  in
  [
    ["hostNetwork", "hostPID", "hostIPC"]
    |> std.array.map (fun field =>
      refuse_if (get ["spec", field] false pod == true) ["spec", field] "`%{field}`"
    ),
    in_annotations pod,
    in_context ["spec"] (get_record ["spec"] pod),
    each_item ["spec", "volumes"] in_volume pod,
    pod
    |> each_container (fun path container =>
      [
        in_context path container,
        added is_capability path container,
        each_item ["ports"] (in_port path) container,
        in_handlers path container,
      ]
    ),
  ]
in

let not_root = fun path holder =>
  let own = get_record context holder in
  [
    refuse_if (get ["runAsUser"] 1 own == 0) (path @ context @ ["runAsUser"]) "the user root",
    refuse_if
      (get ["runAsNonRoot"] true own == false && get ["runAsUser"] 1 own != 0)
      (path @ context @ ["runAsNonRoot"])
      "`runAsNonRoot: false`",
  ]
in

# What `restricted` asks of each container. The pod may give the first two for all.
let demanded = fun spec path container =>
  let own = get_record context container, common = get_record context spec in
  let is_linux = get ["os", "name"] "linux" spec != "windows" in
  let lacks_both = fun field => get [field] null own == null && get [field] null common == null in
  let escalation = "allowPrivilegeEscalation" in
  # A pod that has a context of its own has lost the setting there.
  let shared = fun field => (if common == {} then path else ["spec"]) @ context @ [field] in
  [
    # The user root is refused by itself.
    lacks_if
      (lacks_both "runAsNonRoot" && get ["runAsUser"] 1 common != 0)
      (shared "runAsNonRoot")
      "runAsNonRoot: true",
    lacks_if
      (is_linux && lacks_both "seccompProfile")
      (shared "seccompProfile")
      "seccompProfile: {type: RuntimeDefault}",
    lacks_if
      (is_linux && get [escalation] null own != false)
      (path @ context @ [escalation])
      "%{escalation}: false",
    lacks_if
      (is_linux && !(std.array.elem "ALL" (get_array ["capabilities", "drop"] own)))
      (path @ context @ ["capabilities"])
      "capabilities: {drop: [ALL]}",
  ]
in

{
  baseline = confined is_usual_capability (fun field => field != "hostPath"),

  restricted = fun pod =>
    let spec = get_record ["spec"] pod in
    [
      confined (fun name => name == "NET_BIND_SERVICE") is_restricted_volume_field pod,
      not_root ["spec"] spec,
      pod
      |> each_container (fun path container =>
        [not_root path container, demanded spec path container]
      ),
    ],
}
