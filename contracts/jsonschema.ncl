# What `provctl import` uses where JSON Schema says more than Nickel's own contracts can.
#
# Nickel checks the fields of a record and the items of an array only when they are read. A *test*
# is a contract that gives its whole verdict at once. `Has`, `Where`, `EagerFields` and
# `EagerItems` build tests for records and arrays, and every contract for a scalar is one already.
let beyond = import "beyond.ncl" in
let declare = import "declare.ncl" in
let lib = import "lib.ncl" in
let unless_faulty = import "rules/unless_faulty.ncl" in
let custom = std.contract.custom in
let check = std.contract.check in
let has = std.record.has_field in
let {
  accepted, because, field_part, is_unsure, may_pass, no_fields, on_arrays, on_records, quoted,
  reason, refuse, test_parts
} = import "jsonschema/support.ncl"
in

let none_matches = fun tests label value verdicts =>
  let why = match { 'Error error => reason value error, _ => "it fits only loosely" } in
  let reasons =
    std.array.map_with_index (fun index one => "(%{std.to_string (index + 1)}) %{why one}") verdicts
  in
  let count = std.to_string (std.array.length verdicts) in
  'Error {
    message = "expected a value that matches one of %{count} forms",
    notes = [std.string.join "; " reasons],
  }
  |> because ('Union tests) label value
in

let has_beside = fun optional_names names =>
  on_records (fun label value =>
    let missing = std.array.filter (fun name => !(has name value)) names in
    if missing == [] then
      'Ok value
    else
      let known = names @ optional_names in
      refuse "expected %{quoted missing} to be there"
      |> because ('Fields { unknown = [], include [known, missing] }) label value
  )
in

# Only strings can be sorted. Comparing each other item with each is left for a few, or a doubt.
let rec all_differ = fun items =>
  let count = std.array.length items in
  if std.array.all std.is_string items then
    std.array.length (std.array.sort_dedup std.string.compare items) == count
  else
    (count > 100 && all_differ (std.array.map (fun item => std.serialize 'Json [item]) items))
    || std.array.length (std.array.dedup items) == count
in

let FieldRules = {
  named | Array String | default = [],
  patterns | { _ | Dyn } | default = {},
  others | default = Dyn,
  closed | Bool | default = false,
}
in

# The contracts that `rules` has for a field, or `null` if it may not be there.
let contracts_for = fun rules name =>
  let matching =
    std.record.fields rules.patterns
    |> std.array.filter (fun regex => beyond.is_match regex name)
    |> std.array.map (fun regex => rules.patterns."%{regex}")
  in
  if std.array.length matching > 0 || std.array.elem name rules.named then
    matching
  else if rules.closed then
    null
  else
    [rules.others]
in

let unknown_fields = fun rules value =>
  std.record.fields value |> std.array.filter (fun name => contracts_for rules name == null)
in

let in_turn = fun contracts =>
  custom (fun label value =>
    check (std.contract.all_of contracts) label value
  )
in

{
  Never
    | doc "No value: the schema `false`."
    = custom (fun _label _value => refuse "expected no value here"),

  Among
    | doc "One of the given values, which may be arrays and records."
    = fun values =>
      custom (fun _label value =>
        if std.array.elem value values then
          'Ok value
        else
          let line = fun text => std.string.replace_regex "\\n\\s*" " " text in
          refuse "expected one of %{line (std.serialize 'Json values)}"
      ),

  MultipleOf
    | doc "A number that `step` divides exactly."
    = fun step =>
      custom (fun _label value =>
        if std.is_number value && std.number.is_integer (value / step) then
          'Ok value
        else
          refuse "expected a multiple of %{std.to_string step}"
      ),

  For
    | doc "Applies a contract to values of one type, and lets others pass: `For 'Record { a, .. }`."
    = fun type Contract =>
      declare ('ForOneKind Contract) (
        custom (fun label value =>
          if std.typeof value == type then check Contract label value else 'Ok value
        )
      ),

  All
    | doc "Several contracts that each look into the same record or array, applied in turn."
    = in_turn,

  AnyOf
    | doc "A value that passes at least one of the tests."
    = fun tests =>
      custom (fun label value =>
        let verdicts = std.array.map (fun test => beyond.judge test label value) tests in
        if std.array.any accepted verdicts then
          'Ok value
        else if std.array.any is_unsure verdicts then
          beyond.unsure label value
        else
          none_matches tests label value verdicts
      ),

  OneOf
    | doc "A value that passes exactly one of the tests."
    = fun tests =>
      custom (fun label value =>
        let verdicts = std.array.map (fun test => beyond.judge test label value) tests in
        let count = fun kind => std.array.length (std.array.filter kind verdicts) in
        let none = none_matches tests label value verdicts in
        [count accepted, count is_unsure]
        |> match {
          [1, _] => 'Ok value,
          [0, 0] => none,
          [0, 1] => beyond.unsure label value,
          [0, _] => unless_faulty (beyond.unsure label value) (std.deep_seq value none),
          [many, _] =>
            refuse "expected a value that matches exactly one form, not %{std.to_string many}",
        }
      ),

  Not
    | doc "A value that fails the test."
    = fun test =>
      custom (fun label value =>
        beyond.judge test label value
        |> match {
          'Ok _ => refuse "expected anything but what the schema rules out with `not`",
          _ => 'Ok value,
        }
      ),

  If
    | doc "Applies `yes` to a value that passes `test`, and `no` to any other. Both are optional."
    = fun { test, yes ? Dyn, no ? Dyn } =>
      custom (fun label value =>
        beyond.judge test label value
        |> match {
          'Ok _ => check yes label value,
          'Error _ => check no label value,
          'Unsure => beyond.unsure label value,
        }
      ),

  Items
    | doc "An array whose first items satisfy `prefix`, in order, and the rest `Others`."
    = fun prefix Others =>
      on_arrays (fun label value =>
        let guard = fun index => std.contract.apply (std.array.at_or index Others prefix) label in
        'Ok (std.array.map_with_index guard value)
      ),

  EagerItems
    | doc "`Items` as a test."
    = fun prefix others =>
      on_arrays (fun label value =>
        value
        |> std.array.map_with_index (fun index part =>
          { step = index, test = std.array.at_or index others prefix, include part }
        )
        |> test_parts label value
      ),

  Unique
    | doc "An array in which no two items are equal."
    = on_arrays (fun _label value =>
      if unless_faulty true (all_differ value) then
        'Ok value
      else
        refuse "expected no item to be there twice"
    ),

  UniqueBy
    | doc "An array in which no two records agree in all the fields `keys`."
    = fun keys =>
      let identity = fun item => std.array.map (fun key => std.record.get_or key null item) keys in
      on_arrays (fun _label value =>
        if value |> std.array.filter std.is_record |> std.array.map identity |> all_differ then
          'Ok value
        else
          refuse "expected no two items to have the same %{quoted keys}"
      ),

  Contains
    | doc "An array in which from `min` to `max` items pass the test. `max` may be left out."
    = fun { min, max ? null } test =>
      on_arrays (fun label value =>
        let passing = std.array.filter (may_pass test label) value in
        let count = std.array.length passing in
        let expecting = fun words bound =>
          refuse "expected %{words} %{std.to_string bound} of the items to match `contains`"
        in
        if count < min then
          expecting "at least" min
        else if max != null && count > max then
          expecting "at most" max
        else
          'Ok value
      ),

  Fields
    | doc m%"
      Judges a record's fields by their names. Each satisfies the contracts of all the `patterns`
      that match it. One that matches none and is not `named` satisfies `others`, or is refused
      if the record is `closed`.
    "%
    = fun options =>
      let rules | FieldRules = options in
      on_records (fun label value =>
        let unknown = unknown_fields rules value in
        # A record contract made for this value reports each fault at its own field. It lists the
        # `named` fields only to suggest one of them in place of an unknown one.
        let names =
          std.record.fields_with_opts value
          @ (if unknown == [] then [] else rules.named)
          |> std.array.filter (fun name => !(std.array.elem name unknown))
        in
        let row = fun name =>
          let contracts = if has name value then contracts_for rules name else [] in
          { "%{name}" | in_turn contracts | optional }
        in
        if names != [] then
          check (names |> std.array.map row |> std.record.merge_all) label value
        else if unknown != [] then
          no_fields unknown [] label value
        else
          'Ok value
      ),

  EagerFields
    | doc "`Fields` as a test."
    = fun options =>
      let rules | FieldRules = options in
      let Known =
        on_records (fun label value =>
          let unknown = unknown_fields rules value in
          if unknown == [] then 'Ok value else no_fields unknown rules.named label value
        )
      in
      let Each =
        on_records (fun label value =>
          std.record.fields value
          |> std.array.filter_map (fun name =>
            contracts_for rules name
            |> match {
              null or [] => 'None,
              tests => 'Some (field_part value name (std.contract.all_of tests)),
            }
          )
          |> test_parts label value
        )
      in
      if rules.closed then in_turn [Known, Each] else Each,

  UnevaluatedFields = (import "jsonschema/unevaluated.ncl").UnevaluatedFields,
  UnevaluatedItems = (import "jsonschema/unevaluated.ncl").UnevaluatedItems,

  Has
    | doc "A test for a record that has all the fields `names`."
    = has_beside [],

  HasBeside
    | doc "`Has`, after the record's other fields, which are then not taken for misspellings."
    = has_beside,

  HasOf
    | doc "A test for a record that has from `min` to `max` of the fields `names`."
    = fun { min, max } names =>
      on_records (fun _label value =>
        let given = std.array.filter (fun name => has name value) names in
        let count = std.array.length given in
        let words = fun number => if number == 1 then "one" else std.to_string number in
        let expecting = fun extent number =>
          let extent = if min == max then "exactly" else extent in
          refuse "expected %{extent} %{words number} of %{quoted names}"
        in
        if count < min then
          expecting "at least" min
        else if count <= max then
          'Ok value
        else if max == 0 then
          refuse "expected no field %{quoted given}"
        else
          expecting "at most" max
      ),

  Where
    | doc "A test for a record whose fields, where it has them, pass the tests of the same name."
    = fun tests =>
      on_records (fun label value =>
        std.record.fields value
        |> std.array.filter (fun name => has name tests)
        |> std.array.map (fun name => field_part value name tests."%{name}")
        |> test_parts label value
      ),

  Needs
    | doc "A record that, if it has the field `name`, has the fields `needed` too."
    = fun name needed =>
      on_records (fun _label value =>
        let missing = std.array.filter (fun other => !(has other value)) needed in
        if has name value && missing != [] then
          refuse "expected %{quoted missing} to be there, because `%{name}` is"
        else
          'Ok value
      ),

  With
    | doc "A record that, if it has the field `name`, satisfies the contract."
    = fun name Contract =>
      on_records (fun label value =>
        if has name value then check Contract label value else 'Ok value
      ),

  # The rest are for `validate --contract SCHEMA`, and mean less to plain Nickel.
  Matching
    | doc "A string in which a pattern matches that may look around or refer back."
    = fun regex =>
      std.contract.from_predicate (fun value => std.is_string value && beyond.is_match regex value),

  Format
    | doc "Warns of a string that lacks the format `name`, which is `expected` in words."
    = fun name expected =>
      std.contract.from_predicate (fun text => !(std.is_string text) || beyond.is_format name text)
      |> lib.Described { include expected }
      |> beyond.Advice { code = "contract.format", reason = "the schema says `format: %{name}`" },

  Unenforced
    | doc "Warns of a value that fails a test which, for a `reason`, checks nothing."
    = fun reason => beyond.Advice { code = "contract.unchecked", include reason },

  Broken
    | doc "A part of a schema that means nothing, so that no value can be judged by it."
    = fun words => custom (fun _label _value => beyond.give_up words),
}
