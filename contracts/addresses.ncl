# Internal. What an address says, for the rules and the exporters alike.
{
  # A URL, or a host with an optional port. What it lacks is "".
  parts =
    let find =
      std.string.find
        "(?s)^((?:[^:/]+://)?)((?:[^/?#]*@)?)(\\[[^\\]]*\\]|[^:/?#]*)((?::[0-9]+)?)(.*)$"
    in
    fun address =>
      let [opening, user, host, ending, rest] = (find address).groups in
      {
        scheme = std.string.replace "://" "" opening,
        port = std.string.replace ":" "" ending,
        include [user, host, rest],
      },

  # In lower case, without the brackets of an IPv6 address or a last dot.
  host_of = fun address =>
    std.string.lowercase (std.string.replace_regex "^\\[|\\]$|\\.$" "" (parts address).host),

  is_loopback = std.string.is_match "^(?:localhost|127(?:\\.[0-9]+){3}|[0:]+:0*1)$",
  is_unspecified = std.string.is_match "^(?:0\\.0\\.0\\.0|[0:]*:[0:]*)$",

  # The namespace in a Service's full name, or "" for any other host.
  service_namespace =
    let find = std.string.find "([^.]+)\\.svc(?:\\.cluster\\.local)?$" in
    fun host => std.array.at_or 0 "" (find host).groups,
}
