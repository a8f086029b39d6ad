# Internal. What a JSON Schema may say and plain Nickel cannot, with the nearest that it can.
# provctl puts `lang/beyond.py` in this file's place.
{
  # A test whose failure is only a warning. `words` has its `code` and `reason`.
  Advice = fun _words _test => Dyn,
  # `std.contract.check`, or `'Unsure` if it passes only as advice is not enforced, or as a part of
  # the value cannot be read.
  judge = std.contract.check,
  # `'Ok value`, which makes any `judge` around it unsure.
  unsure = fun _label value => 'Ok value,
  is_format = fun _name _text => true,
  # Also takes the patterns that look around or refer back.
  is_match = std.string.is_match,
  # An error with this `code`, `message` and `help`, which no test can take for a verdict.
  give_up = fun { message, .. } => std.fail_with message,
}
