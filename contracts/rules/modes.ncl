# The modes' safeguards, and their placeholders. modes/index.ncl says which mode demands which.
let { each_image, get, .. } = import "../lib.ncl" in
let { each_connection, .. } = import "support.ncl" in
let in_objects = import "objects/safeguards.ncl" in
let has = std.record.has_field in

# Demands that the value of `section.field` passes a test.
let demand = fun section field accepts what advice config =>
  let value = config."%{section}"."%{field}" in
  if accepts value then
    []
  else
    [
      {
        paths = [[section, field]],
        message = "%{config.mode_name} mode needs %{what}, but `%{field}` is %{value}",
        help = "set it to %{advice}",
      }
    ]
in
let switched_on = fun field what => demand "security" field (fun on => on) what "true" in

let is_pinned =
  let has_tag = std.string.is_match ":[^/]+$", is_latest = std.string.is_match "^[^@]*:latest$" in
  fun image => has_tag image && !(is_latest image)
in

let is_placeholder = std.string.is_match "^(?:https://)?your-[a-z]+\\.example\\.com(?:/|$)" in

# The images and addresses of the platform's own that still have their mode's placeholder.
let placeholders = fun config =>
  let rec flat = fun found =>
    let value = (import "unless_faulty.ncl") [] found in
    if std.is_array value then std.array.flat_map flat value else [value.path]
  in
  # The orchestrator comes first, since the hint names the first.
  let only = fun key => { services."%{key}" = config.services."%{key}" } in
  let others = std.array.filter (fun key => key != "orchestrator" && key != "custom_services") in
  let keys = ["orchestrator"] @ others (std.record.fields config.services) in
  let platform = std.record.update "services" (std.record.update "custom_services" {} config.services) config in
  let if_left = fun path text => if is_placeholder text then { include path } else [] in
  flat [
    std.array.map (fun key => each_image if_left (only key)) keys,
    each_connection (fun path block field => if_left (path @ [field]) block."%{field}") platform,
  ]
in

{
  authentication-required = {
    doc = "There is authentication",
    check =
      demand
        "authentication"
        "auth_type"
        (fun kind => kind != 'none)
        "authentication"
        "token, mtls, oauth or kms",
  },

  isolation-required = {
    doc = "Workspaces are isolated",
    check =
      demand "workspaces" "isolation" (fun level => level != 'none) "isolation" "user or strict",
  },

  strong-authentication = {
    doc = "Authentication is mtls, oauth or kms",
    check =
      let is_strong = fun kind => kind == 'mtls || kind == 'oauth || kind == 'kms in
      demand "authentication" "auth_type" is_strong "strong authentication" "mtls, oauth or kms",
  },

  encryption-required = {
    doc = "Data is encrypted at rest and in transit",
    check = fun config =>
      [
        switched_on "encryption_at_rest" "encryption at rest" config,
        switched_on "encryption_in_transit" "encryption in transit" config,
      ],
  },

  audit-required = {
    doc = "Audit logging is on",
    check = switched_on "audit_logging" "an audit log",
  },

  network-isolation-required = {
    doc = "Every pod is behind network isolation",
    check = switched_on "network_isolation" "network isolation",
    check_objects = in_objects.isolation,
  },

  locking-required = {
    doc = "Locking is required",
    check = demand "workspaces" "locking" (fun level => level == 'required) "locks" "required",
  },

  strict-isolation = {
    doc = "Isolation is strict",
    check =
      demand "workspaces" "isolation" (fun level => level == 'strict) "strict isolation" "strict",
  },

  limits-required = {
    doc = "There are resource limits, and the quotas hold to them",
    check = fun config =>
      if has "resource_limits" config then
        []
      else
        [
          {
            paths = [["resource_limits"]],
            message = "%{config.mode_name} mode needs `resource_limits`",
            help = "keep the mode's limits, or set your own",
          }
        ],
    check_objects = in_objects.quotas,
  },

  verified-certificates = {
    doc = "Certificates are checked",
    check = fun config =>
      let verifies = fun path block field =>
        if std.record.get_or field true block then
          []
        else
          [
            {
              paths = [path @ [field]],
              message = "%{config.mode_name} mode needs certificate checks, but `%{field}` is false",
              help = "set it to true, and have the service trust the certificate's authority",
            }
          ]
      in
      let mtls = ["authentication", "mtls_config"] in
      [
        each_connection (fun path block _ => verifies path block "verify_ssl") config,
        verifies mtls (get mtls {} config) "verify_server",
      ],
  },

  redundant-orchestrator = {
    doc = "An orchestrator on k8s has at least 2 replicas",
    check_objects = in_objects.redundancy,
  },

  pinned-image = {
    doc = "An image has a digest, or a tag other than `latest`",
    severity = 'warning,
    check =
      each_image (fun path image =>
        if is_pinned image then
          []
        else
          [
            {
              paths = [path],
              message = "the image `%{image}` is not pinned, so what runs can change unnoticed",
              help = "give a version tag or a digest",
            }
          ]
      ),
  },

  placeholder = {
    doc = "The modes' example.com placeholders have been replaced",
    severity = 'warning,
    check = fun config =>
      placeholders config
      |> match {
        [] => [],
        left =>
          let names = std.array.map (fun path => std.string.join "." (std.array.map std.to_string path)) left in
          [
            {
              paths = left,
              message =
                "example.com placeholders are still in place: %{std.string.join ", " names}",
              help =
                "set your own in the workspace, or with `--set %{std.array.first names}=VALUE`",
            }
          ],
      },
  },
}
