# Internal. `unevaluatedProperties` and `unevaluatedItems`, where the value decides what is left.
let beyond = import "../beyond.ncl" in
let { field_part, may_pass, no_fields, on_arrays, on_records, test_parts, .. } =
  import "support.ncl"
in

# The covers that count for a value. Where a whole union fails, that is the fault, so all count.
let rec covers_for = fun label value cover =>
  std.record.get_or "unions" [] cover
  |> std.array.flat_map (fun branches =>
    let passing = std.array.filter (fun { test, .. } => may_pass test label value) branches in
    if std.array.length passing == 0 then branches else passing
  )
  |> std.array.flat_map (fun branch => covers_for label value branch.cover)
  |> std.array.append cover
in
let listed = fun key covers => std.array.flat_map (std.record.get_or key []) covers in
let covers_all = std.array.any (std.record.get_or "all" false) in

{
  UnevaluatedFields
    | doc m%"
      A test for a record whose fields pass `others`, or are refused if it is `null`, unless they
      are covered. A cover has any of `names`, `patterns`, `all = true` and `unions`. Each union
      lists `{ test, cover }`, and those covers count whose test passes.
    "%
    = fun cover others =>
      on_records (fun label value =>
        let covers = covers_for label value cover in
        let known = listed "names" covers in
        let is_left = fun name =>
          !(std.array.elem name known)
          && !(std.array.any (fun regex => beyond.is_match regex name) (listed "patterns" covers))
        in
        let names = if covers_all covers then [] else std.record.fields value in
        let left = std.array.filter is_left names in
        if left != [] && std.typeof others == 'Other then
          no_fields left known label value
        else
          left |> std.array.map (fun name => field_part value name others) |> test_parts label value
      ),

  UnevaluatedItems
    | doc "The same for an array. A cover lists the `indices` of items, and tests that they `pass`."
    = fun cover test =>
      on_arrays (fun label value =>
        let covers = covers_for label value cover in
        let indices = listed "indices" covers in
        let is_left = fun { step, part, .. } =>
          !(std.array.elem step indices)
          && !(std.array.any (fun one => may_pass one label part) (listed "pass" covers))
        in
        (if covers_all covers then [] else value)
        |> std.array.map_with_index (fun step part => { include [step, test, part] })
        |> std.array.filter is_left
        |> test_parts label value
      ),
}
