# Internal. IP addresses and ranges as numbers. The catalog has judged their spelling.
let { refuse_if, .. } = import "support.ncl" in

let digits = std.string.characters "0123456789abcdef" in
let values = std.array.map_with_index (fun value field => { include [field, value] }) digits in
let digit_value = let table = std.record.from_array values in fun digit => table."%{digit}" in
let in_base = fun base => std.array.fold_left (fun total part => total * base + part) 0 in
let number_in = fun base text =>
  in_base base (std.array.map digit_value (std.string.characters (std.string.lowercase text)))
in

let ipv4_number = fun text =>
  in_base 256 (std.array.map (number_in 10) (std.string.split "." text))
in

let ipv6_number = fun text =>
  let groups_of = fun half =>
    std.string.split ":" half
    |> std.array.flat_map (fun group =>
      if group == "" then
        []
      else if std.string.contains "." group then
        [std.number.floor (ipv4_number group / 65536), ipv4_number group % 65536]
      else
        [number_in 16 group]
    )
  in
  std.array.map groups_of (std.string.split "::" (std.string.replace_regex "::$" "::0" text))
  |> match {
    [start, end] => start @ std.array.replicate (8 - std.array.length (start @ end)) 0 @ end,
    [all] => all,
  }
  |> in_base 65536
in

let family_of = fun text => if std.string.contains ":" text then "IPv6" else "IPv4" in

# An address counts as a range of one.
let range_of = fun text =>
  let [address, ..rest] = std.string.split "/" text in
  let family = family_of text in
  let bits = if family == "IPv6" then 128 else 32 in
  let size = std.number.pow 2 (bits - number_in 10 (std.array.at_or 0 "%{bits}" rest)) in
  let number = if family == "IPv6" then ipv6_number address else ipv4_number address in
  { include [family, size], first = number - number % size }
in

let covers = fun outer inner =>
  outer.family == inner.family
  && outer.first <= inner.first
  && inner.first + inner.size <= outer.first + outer.size
in

let unreachable =
  ["0.0.0.0", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/24"]
  @ ["::", "::1", "fe80::/10", "ff02::/16"]
  |> std.array.map range_of
in
{
  include family_of,

  is_smaller_part = fun outer inner =>
    let whole = range_of outer, part = range_of inner in
    covers whole part && part.size < whole.size,

  in_reachable = fun path address =>
    let range = range_of address in
    refuse_if
      (std.array.any (fun special => covers special range) unreachable)
      path
      "`%{address}` is a loopback, link-local or unspecified address, which no other host can reach"
      "use the address of the machine on its network",
}
