# Internal. What the tests of `jsonschema.ncl` are made of.
let beyond = import "../beyond.ncl" in
let declare = import "../declare.ncl" in
let unless_faulty = import "../rules/unless_faulty.ncl" in
let { check, custom, .. } = std.contract in

let refuse = fun message => 'Error { include message } in
let quoted = fun names =>
  names
  |> std.array.map (fun name => "`%{name}`")
  |> match {
    [first, ..rest] if rest != [] =>
      let others = std.string.join ", " ([first] @ std.array.drop_last rest) in
      "%{others} and %{std.array.last rest}",
    few => std.string.join "" few,
  }
in
let accepted = match { 'Ok _ => true, _ => false } in
let is_unsure = match { 'Unsure => true, _ => false } in
let may_pass = fun test label value =>
  beyond.judge test label value |> match { 'Error _ => false, _ => true }
in

# A refusal with its causes, from which provctl finds the faults inside the value.
let because = fun causes label value error =>
  check (declare causes (custom (fun _label _value => error))) label value
in

# `String`, `Number` and `Bool` refuse a value without saying why.
let reason = fun value error =>
  let found = std.typeof value |> std.string.from_enum |> std.string.lowercase in
  std.record.get_or "message" "expected another type than %{found}" error
in

let on_records = fun judge =>
  custom (fun label value =>
    if std.is_record value then judge label value else check { .. } label value
  )
in
let on_arrays = fun judge =>
  custom (fun label value =>
    if std.is_array value then judge label value else check (Array Dyn) label value
  )
in

# `value`, unless one of its `parts` fails its test. Each part is `{ step, test, part }`.
# Scalars go first: a tag rules out a branch before a recursive field is looked into.
let test_parts = fun label value parts =>
  let is_deep = fun { part, .. } => unless_faulty false (std.is_record part || std.is_array part) in
  let { right = deep, wrong = flat } = std.array.partition is_deep parts in
  flat @ deep
  |> std.array.try_fold_left
    (fun _ { step, test, part } =>
      beyond.judge test label part
      |> match {
        'Ok _ => 'Ok value,
        'Unsure => beyond.unsure label value,
        'Error error =>
          let place = if std.is_string step then "`%{step}`" else "item %{std.to_string step}" in
          because ('Parts parts) label value (refuse "%{place}: %{reason part error}"),
      }
    )
    value
in

let field_part = fun value name test =>
  { step = name, include test, part = value."%{name}" }
in

let no_fields = fun unknown known label value =>
  refuse "expected no field %{quoted unknown}"
  |> because ('Fields { include [unknown, known], missing = [] }) label value
in

{
  include [
    accepted, because, field_part, is_unsure, may_pass, no_fields, on_arrays, on_records, quoted,
    reason, refuse, test_parts
  ],
}
