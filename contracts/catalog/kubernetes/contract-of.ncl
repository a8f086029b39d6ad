# Internal. The contract for one of formats.ncl, which also takes "" if `may_be_empty`.
let lib = import "../../lib.ncl" in
fun may_be_empty format @ { regex, expected, hint, .. } =>
  let Form = lib.Pattern "^(?:%{regex})%{if may_be_empty then "?" else ""}$" in
  lib.Described { include [expected, hint] } (
    if std.record.has_field "max" format then
      std.contract.all_of [Form, lib.Length { max = format.max }]
    else
      Form
  )
