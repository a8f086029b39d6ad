# Internal. The spec of a NetworkPolicy.
let { by_field, each, each_text, field, inside, is_set, refuse, refuse_if, .. } =
  import "support.ncl"
in
let { in_selector, .. } = import "selectors.ncl" in
let addresses = import "addresses.ncl" in

let in_port = fun path port =>
  let first = field "port" null port in
  let in_end = fun at last =>
    if std.is_number first then
      refuse_if (last < first) at "the range ends before its start, %{first}" "swap the two"
    else
      refuse at "a range of ports starts at a number" "set `port` to its first port"
  in
  inside "endPort" in_end path port
in

let in_block = fun path block =>
  let in_exception = fun at range =>
    refuse_if
      (!(addresses.is_smaller_part block.cidr range))
      at
      "`%{range}` is not a smaller part of `%{block.cidr}`"
      "remove it, or widen `cidr`"
  in
  inside "except" (each_text in_exception) path block
in

let in_peer = fun path peer =>
  let selects = is_set "podSelector" peer || is_set "namespaceSelector" peer in
  if !(is_set "ipBlock" peer) then
    [
      refuse_if
        (!selects)
        path
        "this peer names nobody"
        "add `podSelector`, `namespaceSelector` or `ipBlock`; to allow everyone, remove the list",
      inside "podSelector" in_selector path peer,
      inside "namespaceSelector" in_selector path peer,
    ]
  else if selects then
    refuse
      (path @ ["ipBlock"])
      "a peer is either addresses or pods, but not both"
      "give `ipBlock` a list item of its own"
  else
    inside "ipBlock" in_block path peer
in

let in_rule =
  by_field {
    from = fun _ => each in_peer,
    to = fun _ => each in_peer,
    ports = fun _ => each in_port,
  }
in
by_field {
  podSelector = fun _ => in_selector,
  ingress = fun _ => each in_rule,
  egress = fun _ => each in_rule,
}
