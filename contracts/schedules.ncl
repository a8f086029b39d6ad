# Internal. A schedule as Kubernetes reads it. Python calls these too.
let months = std.string.split " " "jan feb mar apr may jun jul aug sep oct nov dec" in
let weekdays = std.string.split " " "sun mon tue wed thu fri sat" in
let units = [
  { name = "minute", min = 0, max = 59, words = [] },
  { name = "hour", min = 0, max = 23, words = [] },
  { name = "day of the month", min = 1, max = 31, words = [] },
  { name = "month", min = 1, max = 12, words = months },
  { name = "day of the week", min = 0, max = 6, words = weekdays },
]
in
let macros = {
  "@hourly" = "0 * * * *",
  "@daily" = "0 0 * * *",
  "@midnight" = "0 0 * * *",
  "@weekly" = "0 0 * * 0",
  "@monthly" = "0 0 1 * *",
  "@yearly" = "0 0 1 1 *",
  "@annually" = "0 0 1 1 *",
}
in
let refuse_if = fun is_wrong message help =>
  if is_wrong then [{ include [message, help] }] else []
in

let words_of = fun schedule =>
  std.record.get_or schedule schedule macros
  |> std.string.find_all "\\S+"
  |> std.array.map (fun one => one.matched)
in

# The number that a text stands for, or -1.
let number_of = fun unit text =>
  if std.string.is_match "^\\+?[0-9]{1,18}$" text then
    std.string.to_number (std.string.replace "+" "" text)
  else
    unit.words
    |> std.array.map_with_index (fun index word =>
      if word == std.string.lowercase text then unit.min + index else -1
    )
    |> std.array.fold_left std.number.max (-1)
in

# One item of a list, such as `1-5/2`. What cannot be read gets a step that is not positive.
let range_of = fun unit text =>
  let [range, ..steps] = std.string.split "/" text in
  let step = if steps == [] then 1 else number_of { words = [] } (std.string.join "/" steps) in
  let is_all = std.string.is_match "^[*?](?:-|$)" range in
  # `split` gives no empty last part.
  let is_cut_short = std.string.is_match "^[^*?].*-(?:/|$)|/$" text in
  let stated = std.array.map (number_of unit) (std.string.split "-" range) in
  let ends = if is_all then [unit.min, unit.max] else stated in
  {
    low = std.array.first ends,
    high = if steps != [] && std.array.length ends == 1 then unit.max else std.array.last ends,
    by = if std.array.length ends > 2 || is_cut_short then 0 else step,
    is_every = is_all && step == 1,
  }
in

let ranges_of = fun unit word =>
  std.string.split "," word |> std.array.filter ((!=) "") |> std.array.map (range_of unit)
in

let in_word = fun unit word =>
  let is_sound = fun { low, high, by, .. } =>
    unit.min <= low && low <= high && high <= unit.max && by > 0
  in
  let sunday = if unit.max == 6 then ", where Sunday is 0" else "" in
  refuse_if
    (!(std.array.all is_sound (ranges_of unit word)))
    "`%{word}` is not a valid %{unit.name}"
    "use %{unit.min} to %{unit.max}%{sunday}; or `*`, a range `a-b`, a list `a,b` or a step `*/n`"
in

let is_interval =
  let amount = m%"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:ns|us|µs|ms|s|m|h)"% in
  std.string.is_match "^@every [+-]?(?:0|(?:%{amount})+)$"
in

{
  # Why the server would refuse it: each reason with a `message` and a `help`.
  faults = fun schedule =>
    let words = words_of schedule in
    if std.string.contains "TZ" schedule then
      refuse_if true "a schedule cannot name a time zone" "move it to `timeZone`"
    else if std.string.is_match "^@" schedule then
      refuse_if
        (!(std.record.has_field schedule macros || is_interval schedule))
        "`%{schedule}` is not a schedule"
        "use five fields, or one of %{std.string.join ", " (std.record.fields macros)}"
    else if std.array.length words != 5 then
      refuse_if
        true
        "a schedule has five fields, and this has %{std.array.length words}"
        "write minute, hour, day of the month, month and day of the week: `30 4 * * 1`"
    else
      std.array.flatten (std.array.zip_with in_word units words),

  # The minutes, hours, days, months and weekdays of a sound one. `null` is every one.
  fields = fun schedule =>
    let values = fun unit word =>
      let ranges = ranges_of unit word in
      if std.array.any (fun one => one.is_every) ranges then
        null
      else
        std.array.flat_map (fun one => std.array.range_step one.low (one.high + 1) one.by) ranges
    in
    std.array.zip_with values units (words_of schedule),
}
