# Internal. The schedule of a CronJob.
let { listing, refuse, refuse_if, .. } = import "support.ncl" in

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
let macros = ["@hourly", "@daily", "@midnight", "@weekly", "@monthly", "@yearly", "@annually"] in
let five_fields = "write minute, hour, day of the month, month and day of the week: `30 4 * * 1`" in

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

let is_range = fun unit text =>
  std.string.is_match "^[*?](?:-|$)" text
  || std.array.map (number_of unit) (std.string.split "-" text)
  |> match {
    [only] => unit.min <= only && only <= unit.max,
    [low, high] => unit.min <= low && low <= high && high <= unit.max,
    _ => false,
  }
in

let is_item = fun unit text =>
  std.string.split "/" text
  |> match {
    _ if std.string.is_match "[^*?][-/]$|/$|[^*?]-/" text => false,
    [range] => is_range unit range,
    [range, step] => is_range unit range && number_of { words = [] } step > 0,
    _ => false,
  }
in

let in_field = fun path unit text =>
  let is_sound =
    std.array.all (fun item => item == "" || is_item unit item) (std.string.split "," text)
  in
  let sunday = if unit.max == 6 then ", where Sunday is 0" else "" in
  refuse_if
    (!is_sound)
    path
    "`%{text}` is not a valid %{unit.name}"
    "use %{unit.min} to %{unit.max}%{sunday}; or `*`, a range `a-b`, a list `a,b` or a step `*/n`"
in

let is_interval =
  let amount = m%"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:ns|us|µs|ms|s|m|h)"% in
  std.string.is_match "^@every [+-]?(?:0|(?:%{amount})+)$"
in

fun path schedule =>
  let fields = std.array.map (fun one => one.matched) (std.string.find_all "\\S+" schedule) in
  if std.string.contains "TZ" schedule then
    refuse path "a schedule cannot name a time zone" "move it to `timeZone`"
  else if std.string.is_match "^@" schedule then
    refuse_if
      (!(std.array.elem schedule macros || is_interval schedule))
      path
      "`%{schedule}` is not a schedule"
      "use %{listing "or" (macros @ ["@every 90m"])}"
  else if std.array.length fields != 5 then
    refuse path "a schedule has five fields, and this has %{std.array.length fields}" five_fields
  else
    std.array.zip_with (in_field path) units fields
