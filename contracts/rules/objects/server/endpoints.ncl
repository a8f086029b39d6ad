# Internal. Endpoints and EndpointSlices.
let support @ { by_field, distinct, each, each_text, field, inside, is_given, .. } =
  import "support.ncl"
in
let { located, matchers, must_be, needs, refuse, refuse_if, repeated, .. } = support in
let { in_reachable, .. } = import "addresses.ncl" in

let in_subset = fun path subset =>
  let in_addresses = each (inside "ip" in_reachable), ports = field "ports" [] subset in
  [
    refuse_if
      (!(is_given "addresses" subset || is_given "notReadyAddresses" subset))
      path
      "this subset has no address"
      "add `addresses`",
    inside "addresses" in_addresses path subset,
    inside "notReadyAddresses" in_addresses path subset,
    if std.array.length ports < 2 then
      []
    else
      let in_name = needs "name" "each of several ports" "use the Service's name for it" in
      each in_name (path @ ["ports"]) ports,
  ]
in

let in_address = fun type path address =>
  if type == "FQDN" then
    must_be "Domain" path address
  else if matchers."%{type}" address then
    [
      in_reachable path address,
      refuse_if
        (type == "IPv6" && std.string.is_match "[A-F]|(?:^|:)0[0-9a-f]" address)
        path
        "a slice takes an IPv6 address only in its shortest form"
        "use lower case, and no leading zeros",
    ]
  else
    must_be type path address
in

let in_hints = fun path hints =>
  ["forNodes", "forZones"]
  |> std.array.map (fun list => inside list (distinct "name" "hints") path hints)
in
{
  in_endpoints = inside "subsets" (each in_subset),

  in_slice =
    by_field {
      endpoints = fun slice =>
        each (fun path endpoint =>
          [
            inside "addresses" (each_text (in_address slice.addressType)) path endpoint,
            inside "hints" in_hints path endpoint,
          ]
        ),
      # No name counts as a name here.
      ports = fun _ path ports =>
        repeated (fun port => "`%{field "name" "" port}`") (located path ports)
        |> std.array.map (fun { at, .. } =>
          refuse (at @ ["name"]) "two ports have the same name, or none" "name each differently"
        ),
    },
}
