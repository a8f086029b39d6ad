# Internal. What the checks of the API server's verdict share.
#
# A check is `fun path value => findings`. The catalog has judged each value alone, so types are
# right. Any field may still be missing or null, and Go reads that as "", 0, false or empty.
let formats = import "../../../catalog/kubernetes/formats.ncl" in
let matchers =
  formats
  |> std.record.map_values (fun format =>
    let matches = std.string.is_match "^(?:%{format.regex})$" in
    let max = std.record.get_or "max" null format in
    if max == null then matches else fun text => matches text && std.string.length text <= max
  )
in
{
  # Findings

  refuse = fun path message help => { paths = [path], include [message, help] },
  refuse_if = fun is_wrong path message help =>
    if is_wrong then { paths = [path], include [message, help] } else [],

  has_findings = fun found => !(std.is_array found) || std.array.any has_findings found,

  # The path of a field next to the one at `path`.
  beside = fun path name => std.array.drop_last path @ [name],

  listing = fun joint names =>
    std.array.map (fun name => "`%{name}`") names
    |> match {
      [one] => one,
      all => "%{std.string.join ", " (std.array.drop_last all)} %{joint} %{std.array.last all}",
    },

  # Reading

  get = (import "../../../lib.ncl").get,
  field = fun name fallback record =>
    let value = std.record.get_or name null record in
    if value == null then fallback else value,
  is_set = fun name record => std.record.get_or name null record != null,
  # Whether a field is set to something other than its zero value.
  is_given = fun name record =>
    !(std.array.elem (std.record.get_or name null record) [null, "", 0, false, []]),

  updated = fun name change record =>
    if is_set name record then std.record.update name (change record."%{name}") record else record,

  bytes_in = fun text =>
    std.number.floor (std.string.length (std.string.base64_encode 'NoPad text) * 3 / 4),
  sum = std.array.fold_left (+) 0,

  # Visiting

  # Checks the fields that a record sets, each with its entry `fun context path value => findings`.
  # Few of a type's fields are ever set, so this keeps the cost in step with the text.
  by_field_with = fun checks context path record =>
    std.array.map
      (fun name =>
        let value = std.record.get name record in
        if value == null then [] else std.record.get name checks context (path @ [name]) value
      )
      (std.array.filter (fun name => std.record.has_field name checks) (std.record.fields record)),
  # The context is the record itself.
  by_field = fun checks path record => by_field_with checks record path record,

  inside = fun name check path record =>
    let value = std.record.get_or name null record in
    if value == null then [] else check (path @ [name]) value,

  in_spec_of = fun check path owner =>
    let spec = std.record.get_or "spec" null owner in
    if spec == null then
      refuse (path @ ["spec"]) "`spec` is empty" "indent its fields below it"
    else
      check (path @ ["spec"]) spec,

  each = fun check path items =>
    std.array.map_with_index
      (fun index item =>
        if item == null then check (path @ [index]) {} else check (path @ [index]) item
      )
      items,

  each_text = fun check path texts =>
    texts
    |> std.array.map_with_index (fun index text =>
      check (path @ [index]) (if text == null then "" else text)
    ),

  # Calls `check path key value` for each entry of a map.
  each_entry = fun check path record =>
    std.array.map (fun key => check (path @ [key]) key record."%{key}") (std.record.fields record),

  # Each item of a list as `{ at, item }`, to compare it with the items of others.
  located = each (fun at item => { include [at, item] }),
  located_in = fun list path record => located (path @ [list]) (field list [] record),

  # The located items whose key an earlier one has. An empty key repeats nothing.
  repeated = fun key_of entries =>
    entries
    |> std.array.filter (fun entry => key_of entry.item != "")
    |> std.array.group (fun entry => key_of entry.item)
    |> std.record.values
    |> std.array.flat_map std.array.drop_first,

  # Checks that many types need

  # `matchers.Name text`, for each form of text in the catalog.
  include matchers,

  must_be = fun form path text =>
    if matchers."%{form}" text then
      []
    else
      let format = formats."%{form}", shown = if text == "" then "\"\"" else text in
      refuse path "`%{shown}` is not %{format.expected}" format.hint,

  needs = fun name what help path record =>
    if is_given name record then [] else refuse (path @ [name]) "%{what} needs `%{name}`" help,

  # Refuses those of `names` that a record gives, as "`name` <reason>".
  forbid = fun names reason help path record =>
    names
    |> std.array.map (fun name =>
      refuse_if (is_given name record) (path @ [name]) "`%{name}` %{reason}" help
    ),

  at_most_one = fun names what path record =>
    let given = std.array.filter (fun name => is_set name record) names in
    if std.array.length given < 2 then
      []
    else
      {
        paths = std.array.map (fun name => path @ [name]) (std.array.reverse given),
        message = "%{what} takes only one of %{listing "and" given}",
        help = "keep one",
      },

  exactly_one = fun names what path record =>
    let given = std.array.filter (fun name => std.record.get_or name null record != null) names in
    if std.array.length given == 1 then
      []
    else if given == [] then
      refuse path "%{what} needs one of %{listing "or" names}" "add one"
    else
      at_most_one names what path record,

  # No two of the located items, which are `plural`, have the same text in the field `name`.
  distinct_among = fun name plural entries =>
    repeated (field name "") entries
    |> std.array.map (fun { at, item } =>
      let same = if name == "name" then "are called" else "have the %{name}" in
      refuse (at @ [name]) "two %{plural} %{same} `%{item."%{name}"}`" "change or remove one"
    ),

  distinct = fun name plural path items =>
    if std.array.length items < 2 then [] else distinct_among name plural (located path items),

  listed_once = fun path values =>
    repeated (fun value => if value == {} then "" else "%{value}") (located path values)
    |> std.array.map (fun { at, item } => refuse at "`%{item}` is listed twice" "remove one"),
}
