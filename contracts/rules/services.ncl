# A service would start with the settings that it is given, and they mean what they seem to.
let { get, .. } = import "../lib.ncl" in
let { each_companion, each_text, has_reference, stock, .. } = import "support.ncl" in
let has = std.record.has_field in

let finding = fun path message help => [{ paths = [path], include [message, help] }] in
let has_control_character = std.string.is_match "[\\x00-\\x1f\\x7f]+" in

# Calls `check path key` for each key in free data.
let rec each_key = fun check path value =>
  if std.is_record value then
    std.record.fields value
    |> std.array.map (fun key =>
      [check (path @ [key]) key, each_key check (path @ [key]) value."%{key}"]
    )
  else if std.is_array value then
    std.array.map_with_index (fun index item => each_key check (path @ [index]) item) value
  else
    []
in

let on_one_line = fun file path text =>
  if has_control_character text then
    finding
      path
      "%{file} cannot hold a line break or a control character"
      "give each setting a key of its own"
  else
    []
in

let corefile = fun path settings =>
  let in_corefile = fun path text =>
    let { is_match, .. } = std.string in
    let bare = std.string.replace_regex m%"(^| )"([^"\\]|\\.)*""% " " text in
    # To CoreDNS a brace that stands alone is a block's, even between quotes.
    if is_match m%"(^| )[{}]( |$)"% bare || is_match m%"(^| )"[{}]"( |$)"% text then
      finding
        path
        "a brace that stands alone would open or close a block of the Corefile"
        "write a block as a record, such as `forward . 10.0.0.2: {max_fails: 3}`"
    else if is_match m%"["#][^ ]*\\( |$)|\\""% bare then
      finding
        path
        "this word needs quotes in the Corefile, and its backslash would undo them"
        "put the whole word in double quotes, and escape each quote inside it"
    else
      on_one_line "a word of the Corefile" path text
  in
  let plugin = fun key =>
    let name = std.array.first (std.string.split " " key) in
    if std.array.elem name stock.coredns_plugins || has_control_character key then
      []
    else
      [
        {
          paths = [path @ [key]],
          message = "the stock CoreDNS has no plugin `%{name}`, and would not start",
          help = "each key of CoreDNS's `config` is a plugin, such as forward, cache or hosts",
          severity = 'warning,
        }
      ]
  in
  [
    std.array.map plugin (std.record.fields settings),
    each_key in_corefile path settings,
    each_text (fun path _key text => in_corefile path text) path settings,
  ]
in

let app_ini = fun path service =>
  let is_native = get ["local_config", "binary_path"] "" service != "" in
  let in_text = fun path _key text =>
    if is_native && has_reference text then
      finding
        path
        "outside a container, Gitea reads no setting from the environment"
        "use the setting's `_URI` form, which names a file"
    else
      on_one_line "a Gitea setting" path text
  in
  let is_word = std.string.is_match "^[A-Za-z0-9]+(?:[_.-][A-Za-z0-9]+)*$" in
  let in_key = fun path key =>
    if is_word key then
      []
    else
      finding
        path
        "this is not the name of a Gitea section or setting"
        "use letters and digits, with `_`, `.` or `-` between them"
  in
  [each_key in_key path service.config, each_text in_text path service.config]
in

# A ConfigMap holds 1 MiB, and the service's own settings go into it too.
let fits_config_map = fun path settings =>
  let text = std.serialize 'Json settings in
  if std.string.length (std.string.base64_encode 'Standard text) * 3 / 4 > 700000 then
    finding
      path
      "`config` is too large for a ConfigMap"
      "keep it under 700 kB, and put large data on a volume"
  else
    []
in

let secret_files = std.array.map (fun file => file.path) stock.secret_files in
let audit_log = ["security", "audit_log_path"] in
let is_in_system_folder = std.string.is_match "^/+(?:(?:bin|etc|lib|usr)/+)?[^/]*$" in

{
  service-config = {
    doc = "A service's `config` can be written in the format that the service reads",
    check_service = fun path service =>
      if has "config" service && service.deployment != 'disabled then
        let place = path @ ["config"] in
        [
          if has "k8s_config" service then fits_config_map place service.config else [],
          path
          |> match {
            ["services", "coredns"] => corefile place service.config,
            ["services", "gitea"] => app_ini place service,
            _ => [],
          },
        ]
      else
        [],
  },

  service-environment = {
    doc = "A service's `env`, `command` and `args` can be given to a process",
    check_service =
      let has_nul = std.string.contains "\u{0}" in
      let without_nul = fun path _key text =>
        if has_nul text then
          finding path "a process cannot be given a NUL character" "remove it"
        else
          []
      in
      let in_unit = fun path name =>
        if std.string.is_match "[.-]" name then
          finding
            (path @ ["env", name])
            "systemd ignores the variable `%{name}`"
            "use letters, digits and `_` only"
        else
          []
      in
      let in_process = fun has_unit path holder =>
        ["env", "command", "args"]
        |> std.array.filter (fun field => has field holder)
        |> std.array.map (fun field =>
          [
            each_text without_nul (path @ [field]) holder."%{field}",
            if field == "env" && has_unit then
              std.array.map (in_unit path) (std.record.fields holder.env)
            else
              [],
          ]
        )
      in
      fun path service =>
        let has_unit = has "local_config" service && has "binary_path" service.local_config in
        [in_process has_unit path service, each_companion (in_process false) path service],
  },

  distinct-files = {
    doc = "The token, certificate and audit files can all be mounted in one container",
    check = fun config =>
      let files =
        (if config.security.audit_logging then [audit_log] else []) @ secret_files
        |> std.array.map (fun steps => { path = steps, file = get steps "" config })
        |> std.array.filter (fun { file, .. } => file != "")
      in
      let all = std.string.join "" (std.array.map (fun { file, .. } => "\n%{file}") files) in
      files
      |> std.array.map (fun { path, file } =>
        if file == stock.config_file
          || std.string.contains "\n%{file}/" "%{all}\n%{stock.config_file}\n%{stock.home}/" then
          finding
            path
            "%{file} is needed for another file, or as a folder"
            "give this file a path of its own"
        else if path != audit_log then
          []
        else if is_in_system_folder file then
          finding
            path
            "the audit log's folder becomes a volume, which would hide the image's own files there"
            "use a path such as /var/log/provisioning/audit.log"
        else if std.array.any (fun steps => get steps "" config == file) secret_files then
          finding path "%{file} is also a token or certificate" "give the log a path of its own"
        else
          []
      ),
  },

  health-timeout = {
    doc = "A health check's timeout is no longer than its interval",
    severity = 'warning,
    check_service = fun path service =>
      let health = service.health_check in
      if has "health_check" service && health.timeout > health.interval && health.enabled then
        [
          {
            paths = [path @ ["health_check", "timeout"], path @ ["health_check", "interval"]],
            message =
              "the health check's timeout of %{health.timeout} s is above its interval "
              ++ "of %{health.interval} s",
            help = "shorten the timeout or lengthen the interval",
          }
        ]
      else
        [],
  },

  disabled-auto-start = {
    doc = "A disabled service does not have `auto_start`",
    severity = 'warning,
    check_service = fun path service =>
      if service.auto_start && service.deployment == 'disabled then
        [
          {
            paths = [path @ ["auto_start"], path @ ["deployment"]],
            message = "%{std.array.last path} is disabled, so `auto_start` does nothing",
            help = "set `auto_start` to false, or deploy the service",
          }
        ]
      else
        [],
  },
}
