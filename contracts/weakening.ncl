# Internal. The changes that `provctl diff` marks as weakening security; see docs/reviewing.md.
#
# These have the form of rules, but each `check` gets two configs, `{ before, after }`. In both,
# `policies` gives the severity of each of the team's own rules, and `organisation` what
# `.provctl.yaml` demands. A finding marks whatever changed at its paths,
# so one that names a weak value is silent for as long as that value stays.
#
# `brought` has the `rule` and `path` of each finding that only the new side has.
let { each_service, get, starts_with, .. } = import "lib.ncl" in
let { each_companion, has_reference, .. } = import "rules/support.ncl" in
let { get_array, get_record, get_string, .. } = import "rules/objects/support.ncl" in
let { host_of, is_loopback, service_namespace, .. } = import "addresses.ncl" in
let { each_address, is_running, of_fields, of_service, platform_keys, word, .. } =
  import "rules/settings.ncl"
in
let listening = import "rules/listening.ncl" in
let in_objects = import "weakening/objects.ncl" in
let has = std.record.has_field in

let mark = fun is_weaker path message =>
  if is_weaker then [{ paths = [path], include message }] else []
in

# Marks the value at `path` if both sides have one, and `is_weaker old new`.
let when = fun is_weaker path message { before, after, .. } =>
  let old = get path null before, new = get path null after in
  mark (old != null && new != null && is_weaker old new) path message
in
# In a service's `config`, a value may be anything, and what is not known counts for nothing.
let lowered_from = fun usual strength path message { before, after, .. } =>
  let level = fun config => std.record.get_or (word (get path usual config)) 0 strength in
  mark (level after < level before) path message
in
let lowered = lowered_from null in
let turned_off = lowered { "true" = 1 } in
let all = fun checks sides => std.array.map (fun check => check sides) checks in

let rec moved = fun place found =>
  if std.is_array found then
    std.array.map (moved place) found
  else
    { paths = std.array.map place found.paths, message = found.message }
in

# Compares the workspaces' own fields, and then what each service gets with its `config` on top.
let in_every_view = fun compare =>
  {
    check = fun { before, after, .. } =>
      let between = fun old new =>
        compare { before = old.values, after = new.values, view = new } |> moved new.place
      in
      let in_service = fun key =>
        let own = get_record ["services", key, "config"] in
        let is_off = !(is_running (get_record ["services", key] after)) in
        if (own before == {} && own after == {}) || is_off then
          []
        else
          between (of_service key before) (of_service key after)
      in
      [between (of_fields before) (of_fields after), std.array.map in_service platform_keys],
  }
in

let is_internal = fun address =>
  is_loopback (host_of address) || service_namespace (host_of address) != ""
in

# A service, an init step or a sidecar.
let in_process = fun sides @ { before, .. } is_user_free path new =>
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
    mark
      (is_user_free && user new == null && !(std.array.elem (user old) [null, 0]))
      (security "user")
      "the program runs as its image says, perhaps as root",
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

let { modes, .. } = import "../modes/index.ncl" in
# The safeguards that every mode has.
let everywhere = [
  "loopback-without-auth",
  "pod-security",
  "replaced-settings",
  "resource-security",
  "transit-tls",
]
in

{
  mode =
    lowered
      (std.record.map_values (fun mode => mode.strictness) modes)
      ["mode_name"]
      "the mode's rules demand less"
    |> in_every_view,

  brought.check = fun sides =>
    let errors = modes."%{sides.after.mode_name}".errors in
    let safeguards = std.array.flat_map (fun mode => mode.safeguards) (std.record.values modes) in
    let is_safeguard = fun rule =>
      std.array.elem rule errors || std.array.elem rule safeguards || std.array.elem rule everywhere
    in
    get_array ["brought"] sides
    |> std.array.map (fun { rule, path } =>
      mark (is_safeguard rule) path "it breaks the rule `%{rule}`"
    ),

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
      when
        (fun old new => std.is_number old && (!(std.is_number new) || old < new))
        ["authentication", "token_config", "expiry_seconds"]
        "tokens last longer",
      when
        (fun old new => word old == "false" && word new != "false")
        ["authentication", "token_config", "refresh_enabled"]
        "tokens can be renewed",
    ]
    |> in_every_view,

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
    ]
    |> in_every_view,

  certificates =
    in_every_view (fun { after, view, .. } =>
      let unchecked = fun path =>
        mark (word (get path true after) != "true") path "certificates are not checked"
      in
      [
        each_address (fun path _ _ => unchecked (path @ ["verify_ssl"])) view,
        unchecked ["authentication", "mtls_config", "verify_server"],
      ]
    ),

  connections =
    in_every_view (fun { before, view, .. } =>
      view
      |> each_address (fun path new field =>
        let old = get_record path before, address = get_string [field] in
        let is_on = fun block => word (get ["tls_enabled"] true block) == "true" in
        let is_plain = fun block => !(is_on block) || starts_with "http://" (address block) in
        # Traffic that moves into the cluster becomes the cluster's to encrypt.
        let moves_inside = is_internal (address new) && address old != address new in
        let was_exposed = is_plain old && !(is_internal (address old)) in
        mark
          (is_plain new && !moves_inside && !was_exposed)
          (path @ [if is_on old && !(is_on new) then "tls_enabled" else field])
          "the connection has no TLS"
      )
    ),

  stock.check = fun sides @ { before, after, .. } =>
    let gitea = fun section key => ["services", "gitea", "config", section, key] in
    let unlocked = fun path message =>
      let holder = get_record (std.array.drop_last path) after in
      mark (has (std.array.last path) holder && word (get path null after) != "true") path message
    in
    let auth = ["services", "oci_registry", "config", "auth"] in
    [
      unlocked (gitea "security" "INSTALL_LOCK") "anyone can finish Gitea's installation",
      unlocked (gitea "service" "DISABLE_REGISTRATION") "anyone can register",
      turned_off (gitea "service" "REQUIRE_SIGNIN_VIEW") "anyone can read" sides,
      mark
        (get_record auth before != {} && get_record auth after == {})
        auth
        "the registry has no authentication",
    ],

  services.check = fun sides @ { before, after, .. } =>
    after
    |> each_service (fun path service =>
      let old = get_record path before in
      let was_exposed = std.array.map (fun found => found.path) (listening path old) in
      let is_system = fun service =>
        starts_with "kube-" (get_string ["k8s_config", "namespace"] service)
      in
      let is_restricted = get ["security", "pod_security"] 'restricted after == 'restricted in
      let ingress = fun service => get_record ["k8s_config", "ingress"] service in
      let is_plain = fun service =>
        ingress service != {}
        && !(has "tls_secret" (ingress service) || has "gateway" (ingress service))
      in
      [
        if has "local_config" service then
          [
            turned_off (path @ ["local_config", "tls_enabled"]) "the service has no TLS" sides,
            mark
              (word (get ["config", "listen", "tls"] null service) == "false")
              (path @ ["config", "listen", "tls"])
              "the service has no TLS",
          ]
        else
          [],
        listening path service
        |> std.array.map (fun { path, .. } =>
          mark (!(std.array.elem path was_exposed)) path "other machines can reach the service"
        ),
        mark
          (is_system service && !(is_system old))
          (path @ ["k8s_config", "namespace"])
          "this namespace gets no labels, quota or policies",
        mark
          (is_plain service && !(is_plain old))
          (path @ ["k8s_config", "ingress", if ingress old == {} then "host" else "tls_secret"])
          "the ingress has no TLS",
        mark
          (old != {} && ingress old == {} && ingress service != {})
          (path @ ["k8s_config", "ingress", "host"])
          "the service can be reached from outside the cluster",
        mark
          (get ["k8s_config", "service_type"] 'ClusterIP service != 'ClusterIP)
          (path @ ["k8s_config", "service_type"])
          "the service can be reached from outside the cluster",
        std.record.fields (get_record ["egress"] service)
        |> std.array.map (fun name =>
          let cidr = path @ ["egress", name, "cidr"], port = path @ ["egress", name, "port"] in
          [
            mark (std.string.is_match "/0$" (get_string cidr after)) cidr "it may call any address",
            mark (get port null after == null) port "it may call any port",
          ]
        ),
        in_process sides (has "local_config" service || !is_restricted) path service,
        each_companion (in_process sides false) path service,
      ]
    ),

  objects.check = in_objects,

  waivers.check = fun { before, after, .. } =>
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

  organisation.check = fun { before, after, .. } =>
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

  policies.check = fun sides @ { before, after, .. } =>
    std.record.fields (get_record ["policies"] before)
    |> std.array.map (fun id =>
      let path = ["policies", id] in
      [
        mark (get path null after == null) path "a policy's rule is dropped",
        when (fun old new => old == 'error && new != old) path "a policy's rule only warns" sides,
      ]
    ),
}
