# Secrets are references, and references are well formed. No message here shows a value.
let { each_resource, each_service, .. } = import "../lib.ncl" in
let { each_connection, each_text, has_reference, unescaped, .. } =
  import "support.ncl"
in
let has = std.record.has_field in

let opening = "${secret:" in
let reference =
  let label = "[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?" in
  "\\$\\{secret:(?:%{label}(?:\\.%{label}){0,2}/)?\\.?[A-Za-z0-9_-][A-Za-z0-9_.-]{0,251}\\}"
in

let is_malformed = fun text =>
  std.string.contains opening text
  && std.string.contains opening (std.string.replace_regex reference " " (unescaped text))
in

let is_secret_key =
  let ends_secretly =
    std.string.is_match "(?i)(?:pass[-_. ]?w(?:or)?d|secret|token|(?:api|private)[-_. ]?key)[-_]*$"
  in
  let names_a_secret = std.string.is_match "(?i)(?:tls|image[-_. ]?pull|existing)[-_. ]?secret$" in
  fun key => std.is_string key && ends_secretly key && !(names_a_secret key)
in

let has_url_password =
  # Kubernetes fills in a password that is `$(NAME)`.
  let has_password =
    std.string.is_match "://[^/?#@:\\s]*:(?:[^$/?#\\s]|\\$[^(/?#\\s])[^/?#\\s]*@"
  in
  fun text =>
    std.string.contains "@" text
    && has_password (std.string.replace_regex "\\$\\{secret:[^}@]*\\}?" "" (unescaped text))
in

# Calls `check path key text` for the strings in which references are resolved.
let each_setting = fun check path service =>
  let visit = fun field =>
    if has field service then each_text check (path @ [field]) service."%{field}" else []
  in
  [visit "env", visit "args", visit "config"]
in

# The same for the strings that go to Kubernetes as they are.
let each_verbatim = fun check path service =>
  if has "k8s_config" service && has "patch" service.k8s_config then
    each_text check (path @ ["k8s_config", "patch"]) service.k8s_config.patch
  else
    []
in

let each_string = fun in_settings in_objects config =>
  [
    each_service
      (fun path service =>
        if has "env" service || has "args" service || has "config" service then
          [each_setting in_settings path service, each_verbatim in_objects path service]
        else
          each_verbatim in_objects path service
      )
      config,
    each_resource (each_text in_objects) config,
  ]
in

{
  literal-secret = {
    doc = "Secrets are references",
    severity = 'warning,
    check = fun config =>
      let finding = fun path what advice =>
        [
          {
            paths = [path],
            message = "%{what} is a literal secret",
            help = advice,
          }
        ]
      in
      let literal = fun advice path key text =>
        if is_secret_key key && text != "" && !(has_reference text) then
          finding path "the value of `%{key}`" advice
        else if has_url_password text then
          finding path "the password in this URL" advice
        else
          []
      in
      let in_address = fun path block field =>
        let address = block."%{field}" in
        let url = if std.string.contains "://" address then address else "://%{address}" in
        if has_url_password url then
          finding
            (path @ [field])
            "the password in this URL"
            "take it out, and give it to the service in `env`"
        else
          []
      in
      [
        each_string
          (literal "write `${secret:KEY}` in its place, and keep the value in a Secret")
          (literal "create the Secret outside the workspace, and refer to it by name")
          config,
        each_connection in_address config,
      ],
  },

  secret-reference = {
    doc = "A secret reference is well formed, and stands in `env`, `args` or `config`",
    check =
      each_string
        (fun path _key text =>
          if is_malformed text then
            [
              {
                paths = [path],
                message = "this secret reference is malformed",
                help =
                  "write `${secret:KEY}` or `${secret:secret-name/KEY}`; "
                  ++ "`$${secret:` is plain text",
              }
            ]
          else
            []
        )
        (fun path _key text =>
          if has_reference text then
            [
              {
                paths = [path],
                message = "a secret reference in `patch` or `resources` is rendered as plain text",
                help = "use Kubernetes' own `secretKeyRef` here",
                severity = 'warning,
              }
            ]
          else
            []
        ),
  },
}
