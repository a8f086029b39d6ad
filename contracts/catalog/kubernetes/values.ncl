# The values whose JSON form Kubernetes defines in code, where its OpenAPI cannot see.
let lib = import "../../lib.ncl" in
let Base64 =
  # The server skips line breaks.
  let gap = m%"[\r\n]*"% in
  let digit = "([A-Za-z0-9+/]%{gap})" in
  lib.Pattern "^%{gap}(%{digit}{4})*(%{digit}{2}=%{gap}=|%{digit}{3}=)?%{gap}$"
  |> lib.Described { expected = "base64 text" }
in
let timestamp = fun fraction example =>
  let date = "[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])" in
  let time = "([01]?[0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]" in
  lib.Pattern "^%{date}T%{time}%{fraction}(Z|[+-][0-9]{2}:[0-9]{2})$"
  |> lib.Described { expected = "a time such as `%{example}`" }
in
{
  Int32 =
    lib.Bounded { min = -2147483648, max = 2147483647, whole = true }
    |> lib.Described { expected = "a whole number that fits in 32 bits" },

  Int64 =
    lib.Bounded { min = -9223372036854775808, max = 9223372036854775807, whole = true }
    |> lib.Described { expected = "a whole number that fits in 64 bits" },

  IntOrString =
    std.contract.any_of [Int32, String]
    |> lib.Described { expected = "a whole number or a string" },

  Quantity =
    std.contract.any_of [Number, lib.Pattern (import "../../quantities.ncl").pattern]
    |> lib.Described {
      expected = "a quantity such as `2`, `500m` or `512Mi`",
      hint = "the suffixes are m, k, M, G, T, P, E and Ki, Mi, Gi, Ti, Pi, Ei",
    },

  Time = timestamp "([.,][0-9]+)?" "2030-01-31T12:00:00Z",
  MicroTime = timestamp "[.,][0-9]{6}" "2030-01-31T12:00:00.000000Z",
  RawExtension = Dyn,
  Bytes = Base64,
  SecretBytes = std.contract.all_of [lib.Secret, Base64],
  SecretText = lib.Secret,
}
