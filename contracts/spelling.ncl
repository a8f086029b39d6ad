# Internal. Finds what a misspelt name was meant to be, at a cost that does not grow with the
# number of names: two names are close if dropping at most one letter of each makes them equal.
let variants = fun name =>
  let word = std.string.lowercase name in
  let letters = std.string.characters word in
  let length = std.array.length letters in
  let without = fun index =>
    std.array.slice 0 index letters @ std.array.slice (index + 1) length letters
    |> std.string.join ""
  in
  [word] @ (if length > 2 && length < 100 then std.array.generate without length else [])
in

{
  # `close_to names name` gives those of `names` that are close. Keep `close_to names` to ask again.
  close_to = fun names =>
    let index =
      names
      |> std.array.flat_map (fun name =>
        std.array.map (fun variant => { include [name, variant] }) (variants name)
      )
      |> std.array.group (fun entry => entry.variant)
    in
    fun name =>
      variants name
      |> std.array.filter (fun variant => std.record.has_field variant index)
      |> std.array.map (fun variant => (std.array.first index."%{variant}").name)
      |> std.array.dedup,
}
