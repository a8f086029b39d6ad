# Internal. `get` of lib.ncl. Rules call little else, so provctl has it in `lang/intrinsics.py`.
fun path fallback value =>
  let found =
    std.array.fold_left
      (fun value field => if std.is_record value then std.record.get_or field null value else null)
      value
      path
  in
  if found == null then fallback else found
