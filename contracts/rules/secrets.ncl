# Secrets are references, and references are well formed. No message here shows a value.
let { each_resource, .. } = import "../lib.ncl" in
let support @ { has_reference, is_plain_reference, reference, unescaped, .. } =
  import "support.ncl"
in
let { platform_connections, remote_connection, .. } = support in
let { each_scalar, secrets_in } = import "literal_secrets.ncl" in

# Where free text stands in a service, and what a secret is to be there. `*` is any key.
let places =
  let in_a_container = {
    env = 'Reference,
    command = 'Reference,
    args = 'Reference,
    files = 'File,
  }
  in
  let in_a_check = { command = 'Variable, endpoint = 'Request, headers = 'Request } in
  in_a_container
  & {
    health_check = in_a_check & { liveness = in_a_check },
    config = 'Reference,
    init."*" = in_a_container,
    sidecars."*" = in_a_container,
    local_config = { patch = 'Variable, build.args = 'BuildSecret },
    k8s_config = { patch = 'Object, patches = 'Object },
  }
in

let advice = match {
  'Reference => "write `${secret:KEY}` in its place, and keep the value in a Secret",
  'Variable => "give the service a variable in `env` that is `${secret:KEY}`, and use that here",
  'Request => "use a path that needs no secret, or a `command` that reads it from `env`",
  'File => "keep the whole file in a Secret, and write `secret: secret-name/KEY` for its `content`",
  'BuildSecret => "an image keeps its build arguments, so use a build secret",
  'Object => "create the Secret outside the workspace, and refer to it, as with `secretKeyRef`",
}
in

# A rule's functions that call `judge place path scalar` for each string and number in those
# places and in `resources`.
let each_text = fun judge =>
  let rec visit = fun place path value =>
    if !(std.is_record place) then
      each_scalar (judge place) path value
    else if std.is_record value then
      let is_any = std.record.has_field "*" place in
      std.record.fields value
      |> std.array.filter (fun field => is_any || std.record.has_field field place)
      |> std.array.map (fun field =>
        visit place."%{if is_any then "*" else field}" (path @ [field]) value."%{field}"
      )
    else
      []
  in
  {
    check = fun config =>
      [each_resource (visit 'Object) config, visit { compose_patch = 'Variable } [] config],
    check_service = visit places,
  }
in

# Kubernetes must accept the names too.
let is_malformed =
  let label = "[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?" in
  let is_name = std.string.is_match "^(?:%{label}(?:\\.%{label}){0,2})?$" in
  let is_key = std.string.is_match "^\\.?[A-Za-z0-9_-][A-Za-z0-9_.-]{0,251}$" in
  fun text =>
    std.string.contains reference.opening (std.string.replace_regex reference.whole " " text)
    || std.array.any
      (fun { groups = [name, key], .. } => !(is_name name && is_key key))
      (std.string.find_all reference.whole text)
in

let is_near_miss = std.string.is_match (std.string.join "|" reference.near_miss) in

# The `replace` for a reference of which only the opening is wrong, such as `${secrets:KEY}`.
let mended_opening = fun text =>
  let others = std.string.replace_regex reference.whole " " text in
  (std.string.find "(\\$\\{ ?(?i:s[cert]{3,6}s?) ?[:/.] ?)[A-Za-z0-9_./-]+\\}" others).groups
  |> match {
    [old] => { replace = { include old, new = "${secret:" } },
    _ => {},
  }
in

let literals = fun help path scalar =>
  secrets_in scalar
  |> std.array.map (fun what =>
    { paths = [path], message = "%{what} is a literal secret", include help }
  )
in
let in_address = fun path block field =>
  each_scalar
    (literals "take it out, and give it to the service in `env`")
    (path @ [field])
    block."%{field}"
in

let forms = "write `${secret:KEY}` or `${secret:secret-name/KEY}`" in
let references = fun place path scalar =>
  let finding = fun severity message help =>
    [{ paths = [path], include [severity, message, help] }]
  in
  let text = unescaped scalar.text in
  if place != 'Reference then
    if has_reference scalar.text then
      finding 'warning "a secret reference here is rendered as plain text" (advice place)
    else
      []
  else if is_plain_reference scalar.text then
    []
  else if has_reference scalar.text && is_malformed text then
    finding 'error "this secret reference is malformed" "%{forms}; `$${secret:` is plain text"
  else if is_near_miss (std.string.replace_regex reference.whole " " text) then
    finding 'warning "this looks like a secret reference, but is plain text" forms
    |> std.array.map (fun found => found & mended_opening text)
  else
    []
in

{
  literal-secret =
    let in_text = each_text (fun place => literals (advice place)) in
    {
      doc = "Secrets are references",
      severity = 'warning,
      check = fun config => [in_text.check config, platform_connections in_address config],
      check_service = fun path service =>
        [in_text.check_service path service, remote_connection in_address path service],
    },

  secret-reference =
    each_text references
    & {
      doc = "A secret reference is well formed, and stands in `env`, `command`, `args` or `config`",
    },
}
