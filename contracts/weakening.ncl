# Internal. The changes that `provctl diff` marks as weakening security; see docs/reviewing.md.
#
# These have the form of rules, but each `check` gets two configs, `{ before, after }`. In both,
# `policies` gives the severity of each of the team's own rules. A finding marks whatever changed
# at its paths, so one that names a weak value is silent for as long as that value stays.
let { each_resource, each_service, get, starts_with, .. } = import "lib.ncl" in
let { each_connection, has_reference, .. } = import "rules/support.ncl" in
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
        ingress service != {} && !(has "tls_secret" (ingress service))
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
        std.record.fields (get_record ["env"] service)
        |> std.array.map (fun name =>
          when
            (fun old new => has_reference old && !(has_reference new))
            (path @ ["env", name])
            "a secret's reference is replaced by a literal"
            sides
        ),
        escapes (path @ ["k8s_config", "patch"]) (get_record ["k8s_config", "patch"] service),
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
