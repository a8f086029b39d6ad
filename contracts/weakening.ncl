# Internal. The changes that `provctl diff` marks as weakening security; see docs/reviewing.md.
#
# These have the form of rules, but each `check` gets two configs, `{ before, after }`. In both,
# `policies` gives the severity of each of the team's own rules, and `organisation` what
# `.provctl.yaml` demands. A finding marks whatever changed at its paths,
# so one that names a weak value is silent for as long as that value stays.
let { each_resource, each_service, get, starts_with, .. } = import "lib.ncl" in
let { each_companion, each_connection, has_reference, .. } = import "rules/support.ncl" in
let { get_array, get_record, get_string, .. } = import "rules/objects/support.ncl" in
let { host_of, is_loopback, service_namespace, .. } = import "addresses.ncl" in
let has = std.record.has_field in

let mark = fun is_weaker path message =>
  if is_weaker then [{ paths = [path], include message }] else []
in

# Marks the value at `path` if both sides have one, and `is_weaker old new`.
let when = fun is_weaker path message { before, after } =>
  let old = get path null before, new = get path null after in
  mark (old != null && new != null && is_weaker old new) path message
in
let turned_off = when (fun old new => old && !new) in
let lowered = fun strength =>
  when (fun old new => strength."%{std.to_string new}" < strength."%{std.to_string old}")
in
# The same for a field that may be left out.
let lowered_from = fun usual strength path message { before, after } =>
  let level = fun config => strength."%{std.to_string (get path usual config)}" in
  mark (level after < level before) path message
in
let all = fun checks => { check = fun sides => std.array.map (fun check => check sides) checks } in

let is_internal = fun address =>
  is_loopback (host_of address) || service_namespace (host_of address) != ""
in

# What takes a pod out of its sandbox.
let unconfined = {
  privileged = true,
  allowPrivilegeEscalation = true,
  hostNetwork = true,
  hostPID = true,
  hostIPC = true,
  runAsNonRoot = false,
  runAsUser = 0,
  readOnlyRootFilesystem = false,
  automountServiceAccountToken = true,
  network_mode = "host",
  pid = "host",
}
in
let rec escapes = fun path value =>
  if std.is_record value then
    std.record.fields value
    |> std.array.map (fun key =>
      if key == "hostPath" || (has key unconfined && unconfined."%{key}" == value."%{key}") then
        mark true (path @ [key]) "a pod is less confined"
      else
        escapes (path @ [key]) value."%{key}"
    )
  else if std.is_array value then
    std.array.map_with_index (fun index item => escapes (path @ [index]) item) value
  else
    []
in

# A service, an init step or a sidecar.
let in_process = fun sides @ { before, .. } path new =>
  let old = get_record path before, security = fun field => path @ ["security", field] in
  let each_of = fun field check =>
    std.record.fields (get_record [field] new)
    |> std.array.map (fun key => check (path @ [field, key]) new."%{field}"."%{key}")
  in
  let capabilities = get_array ["security", "capabilities"], user = get ["security", "user"] null in
  let is_read_only = get ["security", "read_only"] false in
  [
    each_of "env" (fun path _ =>
      when
        (fun old new => has_reference old && !(has_reference new))
        path
        "a secret's reference is replaced by a literal"
        sides
    ),
    each_of "files" (fun path file =>
      mark
        (has "secret" (get_record path before) && !(has "secret" file))
        path
        "a file from a Secret is replaced by a literal"
    ),
    each_of "volumes" (fun path volume =>
      let was_read_only = get (path @ ["read_only"]) false before in
      [
        ["type", "source"]
        |> std.array.map (fun field =>
          mark (get ["type"] null volume == 'host) (path @ [field]) "a path of the host is mounted"
        ),
        mark
          (was_read_only && !(get ["read_only"] false volume))
          (path @ ["read_only"])
          "the volume can be written",
      ]
    ),
    mark (user new == 0) (security "user") "the program runs as root",
    mark (is_read_only old && !(is_read_only new)) (security "read_only") "the root can be written",
    mark
      (std.array.any (fun name => !(std.array.elem name (capabilities old))) (capabilities new))
      (security "capabilities")
      "the program has more capabilities",
  ]
in

# Whether the waiver `old` excuses all that `new` does, and for as long.
let covers = fun new old =>
  let scope = get_string ["path"] old, asked = get_string ["path"] new in
  let is_within = fun separator => starts_with "%{scope}%{separator}" asked in
  let last_day = fun waiver => get ["until"] "9999-12-31" waiver in
  old.rule == new.rule
  && (scope == "" || scope == asked || is_within "." || is_within "[")
  && std.string.compare (last_day new) (last_day old) != 'Greater
in

{
  mode =
    all [
      lowered
        (std.record.map_values (fun mode => mode.strictness) (import "../modes/index.ncl").modes)
        ["mode_name"]
        "the mode's rules demand less"
    ],

  authentication =
    all [
      lowered
        { none = 0, token = 1, mtls = 2, oauth = 2, kms = 2 }
        ["authentication", "auth_type"]
        "authentication is weaker",
      lowered
        { local = 0, kms = 1, vault = 1 }
        ["authentication", "ssh_key_storage"]
        "SSH keys are kept on disk",
      when (<) ["authentication", "token_config", "expiry_seconds"] "tokens last longer",
      when
        (fun old new => new && !old)
        ["authentication", "token_config", "refresh_enabled"]
        "tokens can be renewed",
    ],

  safeguards =
    all [
      turned_off ["security", "encryption_at_rest"] "stored data is not encrypted",
      turned_off ["security", "encryption_in_transit"] "traffic need not be encrypted",
      turned_off ["security", "audit_logging"] "actions are not audited",
      turned_off ["security", "network_isolation"] "pods are not isolated",
      lowered
        { none = 0, user = 1, strict = 2 }
        ["workspaces", "isolation"]
        "users are less isolated",
      lowered_from
        'open
        { open = 0, declared = 1 }
        ["security", "connections"]
        "every pod may call every other",
      lowered_from
        'restricted
        { privileged = 0, baseline = 1, restricted = 2 }
        ["security", "pod_security"]
        "pods are less confined",
    ],

  certificates.check = fun { after, .. } =>
    let unchecked = fun path =>
      mark (get path true after == false) path "certificates are not checked"
    in
    [
      each_connection (fun path _ _ => unchecked (path @ ["verify_ssl"])) after,
      unchecked ["authentication", "mtls_config", "verify_server"],
    ],

  connections.check = fun { before, after } =>
    after
    |> each_connection (fun path new field =>
      let old = get_record path before, address = get_string [field] in
      let is_plain = fun block =>
        !(get ["tls_enabled"] true block) || starts_with "http://" (address block)
      in
      # Traffic that moves into the cluster becomes the cluster's to encrypt.
      let moves_inside = is_internal (address new) && address old != address new in
      let was_exposed = is_plain old && !(is_internal (address old)) in
      let is_switched = get ["tls_enabled"] true old && !(get ["tls_enabled"] true new) in
      mark
        (is_plain new && !moves_inside && !was_exposed)
        (path @ [if is_switched then "tls_enabled" else field])
        "the connection has no TLS"
    ),

  services.check = fun sides @ { before, after } =>
    after
    |> each_service (fun path service =>
      let old = get_record path before in
      let is_exposed = fun service =>
        !(is_loopback (get ["local_config", "bind_address"] "localhost" service))
      in
      let ingress = fun service => get_record ["k8s_config", "ingress"] service in
      let is_plain = fun service =>
        ingress service != {}
        && !(has "tls_secret" (ingress service) || has "gateway" (ingress service))
      in
      [
        turned_off (path @ ["local_config", "tls_enabled"]) "the service has no TLS" sides,
        mark
          (is_exposed service && !(is_exposed old))
          (path @ ["local_config", "bind_address"])
          "other machines can reach the service",
        mark
          (is_plain service && !(is_plain old))
          (path @ ["k8s_config", "ingress", if ingress old == {} then "host" else "tls_secret"])
          "the ingress has no TLS",
        mark
          (get ["k8s_config", "service_type"] 'ClusterIP service != 'ClusterIP)
          (path @ ["k8s_config", "service_type"])
          "the service can be reached from outside the cluster",
        std.record.fields (get_record ["egress"] service)
        |> std.array.map (fun name =>
          let cidr = path @ ["egress", name, "cidr"] in
          mark (std.string.is_match "/0$" (get_string cidr after)) cidr "it may call any address"
        ),
        in_process sides path service,
        each_companion (in_process sides) path service,
        [["k8s_config", "patch"], ["k8s_config", "patches"], ["local_config", "patch"]]
        |> std.array.map (fun steps => escapes (path @ steps) (get_record steps service)),
      ]
    ),

  resources.check = fun { after, .. } => each_resource escapes after,

  waivers.check = fun { before, after } =>
    let earlier = get_array ["waive"] before in
    get_array ["waive"] after
    |> std.array.map_with_index (fun index waiver =>
      mark
        (!(std.array.any (covers waiver) earlier))
        ["waive", index]
        (
          if std.array.any (fun old => old.rule == waiver.rule) earlier then
            "a rule is waived more widely or for longer"
          else
            "a rule is waived"
        )
    ),

  organisation.check = fun { before, after } =>
    let dropped = fun key message =>
      std.record.fields (get_record ["organisation", key] before)
      |> std.array.map (fun name =>
        let path = ["organisation", key, name] in
        mark (get path null after == null) path message
      )
    in
    [
      dropped "enforced" "a rule is no longer enforced",
      dropped "no_waivers" "a rule may now be waived",
      dropped "crds" "these CRDs no longer check every workspace",
    ],

  policies.check = fun sides @ { before, after } =>
    std.record.fields (get_record ["policies"] before)
    |> std.array.map (fun id =>
      let path = ["policies", id] in
      [
        mark (get path null after == null) path "a policy's rule is dropped",
        lowered { warning = 0, error = 1 } path "a policy's rule only warns" sides,
      ]
    ),
}
