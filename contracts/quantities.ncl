# Internal. Kubernetes quantities as numbers, for the rules and the exporters alike.
let decimal = { "" = 1, n = 1e-9, u = 1e-6, m = 1e-3, k = 1e3, M = 1e6, G = 1e9, T = 1e12 } in
let binary = { Ki = 1024, Mi = Ki * 1024, Gi = Mi * 1024, Ti = Gi * 1024 } in
let units = decimal & binary & { P = 1e15, E = 1e18, Pi = binary.Ti * 1024, Ei = Pi * 1024 } in

{
  # Every spelling that the API server reads. The groups are the sign, the digits and the suffix.
  pattern =
    let suffix = "[KMGTPE]i|[eE][+-]?[0-9]+|[numkMGTPE]|" in
    "^ *([+-]?)([0-9]+\\.?[0-9]*|\\.[0-9]+)(%{suffix}) *$",

  # In cores or bytes. What is no quantity counts as 0: a contract reports it.
  amount =
    let parse = std.string.find pattern in
    let factor = fun suffix =>
      if std.record.has_field suffix units then
        units."%{suffix}"
      else
        # Far beyond any machine either way, and cheap to compute with.
        let exponent = std.string.to_number (std.string.replace_regex "^[eE]\\+?" "" suffix) in
        std.number.pow 10 (std.number.max (-99) (std.number.min 99 exponent))
    in
    # Nearly all quantities are in one of these units, and need no search for groups.
    let is_usual = std.string.is_match "^[0-9]+(?:m|Mi|Gi)$" in
    let count = fun suffix text => std.string.to_number (std.string.replace suffix "" text) in
    fun quantity =>
      if std.is_string quantity && is_usual quantity then
        if std.string.contains "m" quantity then
          count "m" quantity / 1000
        else if std.string.contains "M" quantity then
          count "Mi" quantity * binary.Mi
        else
          count "Gi" quantity * binary.Gi
      else if std.is_string quantity then
        (parse quantity).groups
        |> match {
          [sign, digits, suffix] =>
            let number = std.string.to_number (std.string.replace_regex "\\.$" "" "0%{digits}") in
            (if sign == "-" then -number else number) * factor suffix,
          _ => 0,
        }
      else if std.is_number quantity then
        quantity
      else
        0,
}
