# The values whose form Kubernetes defines in code, where its OpenAPI cannot see.
let lib = import "../../lib.ncl" in
let text = import "text.ncl" in
let whole = fun min max => lib.Bounded { include [min, max], whole = true } in
let int32 = 2147483647, int64 = 9223372036854775807 in
let base64 = fun hint =>
  # The server skips line breaks.
  let gap = m%"[\r\n]*"% in
  let digit = "([A-Za-z0-9+/]%{gap})" in
  lib.Pattern "^%{gap}(%{digit}{4})*(%{digit}{2}=%{gap}=|%{digit}{3}=)?%{gap}$"
  |> lib.Described { expected = "base64 text", include hint }
in
# The server reads these without a number, as 0.
let or_unit = fun pattern => lib.Pattern "%{pattern}|^(?:[KMGT]i|[numkMGTPE])$" in
let timestamp = fun fraction example =>
  let date = "[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])" in
  let time = "([01]?[0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]" in
  lib.Pattern "^%{date}T%{time}%{fraction}(Z|[+-][0-9]{2}:[0-9]{2})$"
  |> lib.Described { expected = "a time such as `%{example}`" }
in
{
  Int32 =
    whole (-int32 - 1) int32 |> lib.Described { expected = "a whole number that fits in 32 bits" },

  Int64 =
    whole (-int64 - 1) int64 |> lib.Described { expected = "a whole number that fits in 64 bits" },

  IntOrString =
    std.contract.any_of [Int32, String]
    |> lib.Described { expected = "a whole number or a string" },

  Quantity =
    std.contract.any_of [Number, or_unit (import "../../quantities.ncl").pattern]
    |> lib.Described {
      expected = "a quantity such as `2`, `500m` or `512Mi`",
      hint = "the suffixes are m, k, M, G, T, P, E and Ki, Mi, Gi, Ti, Pi, Ei",
    },

  Time = timestamp "([.,][0-9]+)?" "2030-01-31T12:00:00Z",
  MicroTime = timestamp "[.,][0-9]{6}" "2030-01-31T12:00:00.000000Z",
  RawExtension = Dyn,
  Bytes = base64 "encode it, as `base64 -w0` does",
  SecretBytes =
    std.contract.all_of [lib.Secret, base64 "encode it, or put plain text under `stringData`"],
  SecretText = lib.Secret,

  Count = whole 0 int32 |> lib.Described { expected = "a whole number, 0 or more" },
  LongCount = whole 0 int64 |> lib.Described { expected = "a whole number, 0 or more" },
  Positive = whole 1 int32 |> lib.Described { expected = "a whole number, 1 or more" },
  LongPositive = whole 1 int64 |> lib.Described { expected = "a whole number, 1 or more" },
  Port = whole 1 65535 |> lib.Described { expected = "a port from 1 to 65535" },
  PortOrZero = whole 0 65535 |> lib.Described { expected = "a port from 1 to 65535" },

  FileMode =
    whole 0 511
    |> lib.Described {
      expected = "a file mode from 0 to 511, which is 0777 in octal",
      hint = "a mode without its leading 0 is read as decimal: for rw-r--r-- write 0644 or 420",
    },

  PortOrName =
    std.contract.any_of [Port, text.PortName]
    |> lib.Described {
      expected = "a port from 1 to 65535, or the name of one",
      hint = "a number takes no quotes; a name has at most 15 lower-case letters, digits and `-`",
    },

  TargetPort =
    std.contract.any_of [PortOrZero, (import "text-or-empty.ncl").PortName]
    |> lib.Described {
      expected = "a port from 1 to 65535, or the name of one",
      hint = "a number takes no quotes; a name has at most 15 lower-case letters, digits and `-`",
    },

  CountOrPercent =
    std.contract.any_of [Count, lib.Pattern "^[0-9]+%$"]
    |> lib.Described {
      expected = "a number of pods, or a percentage such as `25%`",
      hint = "a number takes no quotes, and neither can be negative or a fraction",
    },

  CountOrShare =
    std.contract.any_of [Count, lib.Pattern "^0*(100|[0-9]{1,2})%$"]
    |> lib.Described {
      expected = "a number of pods, or a percentage from `0%` to `100%`",
      hint = "a number takes no quotes, and neither can be negative or a fraction",
    },

  Amount =
    let signless = std.string.replace "([+-]?)" "(\\+?)" (import "../../quantities.ncl").pattern in
    std.contract.any_of [lib.Bounded { min = 0 }, or_unit "%{signless}|^-0$"]
    |> lib.Described {
      expected = "a quantity such as `2`, `500m` or `512Mi`",
      hint = "it is 0 or more; the suffixes are m, k, M, G, T, P, E and Ki, Mi, Gi, Ti, Pi, Ei",
    },

  # The server hands the selector of a metric on unread.
  AnySelector =
    let Texts = lib.Nullable (Array (lib.Nullable String)) in
    {
      matchExpressions
        | lib.Nullable (Array { key | String, operator | String, values | Texts | optional })
        | optional,
      matchLabels | lib.Nullable { _ | lib.Nullable String } | optional,
    },

  TimeZone =
    lib.Choice (import "time-zones.ncl")
    |> lib.Described {
      expected = "a time zone such as `Europe/Paris` or `Etc/UTC`",
      hint = "use a name from the IANA database, not an offset or an abbreviation",
    },
}
