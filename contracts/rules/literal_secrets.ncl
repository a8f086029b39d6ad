# Internal. Finds the literal secrets in free data, by the patterns of secret_patterns.toml.
let patterns = import "secret_patterns.toml" in
let { is_plain_reference, unescaped, .. } = import "support.ncl" in
let has = std.record.has_field in
let any_of = fun choices => "(?:%{std.string.join ")|(?:" choices})" in
let matches = fun choices => std.string.is_match (any_of choices) in

let ending = "(?i:(?:%{any_of patterns.key.words})%{patterns.key.suffix})" in
let ends_secretly = std.string.is_match "%{ending}$" in
let is_other_key = matches patterns.key.others in
let is_secret_key = fun key => ends_secretly key && !(is_other_key key) in

let is_harmless = matches (patterns.value.harmless @ patterns.reference.near_miss) in
let is_literal = fun text => !(is_harmless (unescaped text)) in

let finder = fun pattern =>
  pattern
  |> std.string.replace "USER" patterns.text.user
  |> std.string.replace "NAME" "[A-Za-z0-9_.-]*%{ending}"
  |> std.string.find_all
in
let has_clue = matches [ending, patterns.text.clues] in
let setting_finders = std.array.map finder patterns.text.settings in
let credential_finders =
  std.record.map (fun _what => std.array.map finder) patterns.text.credentials
in

let groups_in = fun text =>
  std.array.flat_map (fun find => std.array.map (fun found => found.groups) (find text))
in
let holds_literal = fun groups => is_literal (std.string.join "" groups) in

let secrets_inside = fun text =>
  let settings =
    groups_in text setting_finders
    |> std.array.filter (fun [key, ..value] => is_secret_key key && holds_literal value)
    |> std.array.map (fun [key, ..] => "the value of `%{key}`")
  in
  let credentials =
    std.record.fields credential_finders
    |> std.array.filter (fun what =>
      std.array.any holds_literal (groups_in text credential_finders."%{what}")
    )
  in
  credentials @ std.array.sort_dedup std.string.compare settings
in

let is_word = std.string.is_match "^[A-Za-z0-9_.-]*$" in
let is_flag = std.string.is_match patterns.key.flag in
let is_next_flag = std.string.is_match patterns.key.next_flag in
let is_file = std.string.is_match "^/" in

# The key that says what a field holds. `above` is that of the record itself.
let key_of = fun above record field =>
  field
  |> match {
    "value" if has "name" record && std.is_string record.name => record.name,
    "content" if is_file above => above,
    "secret" if is_file above => "",
    "secretKey" if std.array.any (fun other => has other record) patterns.key.selectors => "",
    _ => if above == patterns.key.sealed then "" else field,
  }
in

let key_of_item = fun above items index =>
  let before = if index == 0 then null else std.array.at (index - 1) items in
  let item = std.array.at index items in
  if std.is_string before && is_flag before && !(std.is_string item && is_next_flag item) then
    before
  else
    above
in

# The items of a `SecretList` need not say their kind.
let is_secret_list = fun record field =>
  field == "items" && std.record.get_or "kind" "" record == "SecretList"
in

let is_secret_data = fun above record field =>
  std.array.elem field patterns.key.secret_data
  && std.record.get_or "kind" above record == "Secret"
in

let rec visit = fun check path key in_secret value =>
  if std.is_string value || std.is_number value then
    check path { include [key, in_secret], text = std.to_string value }
  else if std.is_record value then
    let has_kind = key == "Secret" || has "kind" value in
    std.record.fields value
    |> std.array.map (fun field =>
      visit
        check
        (path @ [field])
        (if has_kind && is_secret_list value field then "Secret" else key_of key value field)
        (in_secret || (has_kind && is_secret_data key value field))
        value."%{field}"
    )
  else if std.is_array value then
    value
    |> std.array.map_with_index (fun index =>
      visit check (path @ [index]) (key_of_item key value index) in_secret
    )
  else
    []
in

{
  # Calls `check path { key, text, in_secret }` for each string and number at or below a path.
  each_scalar = fun check path value =>
    let last = std.array.last path in
    visit check path (if std.is_string last then last else "") false value,

  # Words for each literal secret in one of those.
  secrets_in = fun { key, text, in_secret } =>
    let with_key = "%{key}:\n%{text}" in
    if (is_plain_reference text && is_word key) || !(in_secret || has_clue with_key) then
      []
    else if (in_secret || is_secret_key key) && is_literal text then
      ["the value of `%{key}`"]
    else
      secrets_inside with_key,
}
