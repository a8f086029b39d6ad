# The forms of text that the API server demands, each with our words for it. `regex` must match the
# whole text, which has at most `max` characters. text.ncl makes contracts of these.
let alphanumeric = fun inner => "[a-z0-9](?:[a-z0-9-]%{inner}[a-z0-9])?" in
let dns_label = alphanumeric "{0,61}", part = alphanumeric "*" in
let subdomain = "%{part}(?:\\.%{part})*" in
let word = "[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?" in
let qualified = "(?:%{subdomain}/)?%{word}" in
let identifier = "[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?" in

# A step of a path, other than `..`.
let plain_step = m%"(?:[^/.][^/]*|\.(?:[^/.][^/]*)?)"% in
let step = "(?:%{plain_step}|\\.\\.[^/]+)" in
let more_steps = "(?:/%{step}?)*" in

# The server lets the numbers of an address have leading zeros.
let octet = "0*(?:25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])" in
let ipv4 = "%{octet}(?:\\.%{octet}){3}" in
let ipv6 =
  let group = "0*[0-9A-Fa-f]{1,4}" in
  let last_two = "(?:%{group}:%{group}|%{ipv4})" in
  let ending = fun count =>
    count |> match { 0 => "", 1 => group, _ => "(?:%{group}:){%{count - 2}}%{last_two}" }
  in
  let shortened = fun after =>
    let before = if after == 7 then "" else "(?:(?:%{group}:){0,%{6 - after}}%{group})?" in
    "%{before}::%{ending after}"
  in
  "(?:%{std.string.join "|" ([ending 8] @ std.array.generate shortened 8)})"
in

let subscript = "metadata\\.(?:labels\\['%{qualified}'\\]|annotations\\['(?i:%{qualified})'\\])" in
let compute = "cpu|memory|ephemeral-storage|hugepages-%{word}" in
let counted =
  "pods|services(?:\\.nodeports|\\.loadbalancers)?|secrets|configmaps|resourcequotas"
  ++ "|replicationcontrollers|persistentvolumeclaims"
in
let quota =
  "%{compute}|%{counted}|requests\\.(?:%{compute}|storage)"
  ++ "|limits\\.(?:cpu|memory|ephemeral-storage)"
in

let in_dns_label = "use at most 63 lower-case letters, digits and inner `-`" in
let in_word = "at most 63 letters, digits and inner `-`, `_` or `.`" in
{
  Text = { regex = "(?s:.+)", expected = "a string that is not empty", hint = "fill it in" },
  Words = { regex = "(?s:.*\\S.*)", expected = "a string that is not blank", hint = "fill it in" },

  # Names
  DnsLabel = { regex = dns_label, expected = "a name such as `web-1`", hint = in_dns_label },
  Identifier = {
    regex = identifier,
    expected = "a name that starts with a letter",
    hint = "%{in_dns_label}, and start with a letter",
  },
  KindName = {
    regex = "(?i:%{identifier})",
    expected = "the name of a kind",
    hint = "use at most 63 letters and digits, as in `CronTab`",
  },
  Name = {
    regex = subdomain,
    max = 253,
    expected = "a name such as `web-1` or `web.v1`",
    hint = "use at most 253 lower-case letters, digits and inner `-` or `.`",
  },
  NamePrefix = {
    regex = "%{subdomain}|(?:%{subdomain}\\.?)?[a-z0-9-]*[a-z0-9.-]-",
    max = 253,
    expected = Name.expected,
    hint = Name.hint,
  },
  PathSegment = {
    regex = m%"[^/%.][^/%]*|\.[^/%.][^/%]*|\.\.[^/%]+"%,
    expected = "a name that can be part of a URL",
    hint = "leave out `/` and `%`, and use neither `.` nor `..`",
  },
  PortName = {
    regex = "(?:[0-9]+-)*[0-9]*[a-z][a-z0-9]*(?:-[a-z0-9]+)*",
    max = 15,
    expected = "the name of a port",
    hint = "use at most 15 lower-case letters, digits and inner `-`, with at least one letter",
  },
  DriverName = {
    regex = "(?i:%{subdomain})",
    max = 63,
    expected = "the name of a driver, such as `ebs.csi.aws.com`",
    hint = "use at most 63 letters, digits and inner `-` or `.`",
  },

  # Keys and labels
  LabelKey = {
    regex = qualified,
    max = 317,
    expected = "a name such as `tier` or `example.com/tier`",
    hint = "use %{in_word}, after an optional lower-case domain and one `/`",
  },
  AnnotationKey = {
    regex = "(?i:%{qualified})",
    max = 317,
    expected = LabelKey.expected,
    hint = "use %{in_word}, after an optional domain and one `/`",
  },
  LabelValue = { regex = word, expected = "a label's value", hint = "use %{in_word}" },
  DataKey = {
    regex = m%"\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*"%,
    max = 253,
    expected = "a key that can be a file's name",
    hint = "use letters, digits, `-`, `_` and `.`; a volume's `items` can put it in a folder",
  },
  VariableName = {
    regex = "[ -<>-~]+",
    expected = "the name of a variable",
    hint = "use printable ASCII without `=`; what follows the `=` goes in `value`",
  },
  HeaderName = {
    regex = "[-A-Za-z0-9]+",
    expected = "the name of an HTTP header",
    hint = "use letters, digits and `-`, with no colon",
  },
  Sysctl = {
    regex = "[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?(?:[./][a-z0-9](?:[-_a-z0-9]*[a-z0-9])?)*",
    max = 253,
    expected = "a kernel parameter such as `net.core.somaxconn`",
    hint = "use lower-case words joined by `.` or `/`",
  },
  WindowsUser = {
    regex =
      let banned = m%"\\/:;|=,+*?"<>@\[\]"% in
      m%"(?:[^\\/:*?"<>|]{1,255}\\)?[ .]*[^%{banned} .][^%{banned}]{0,103}"%,
    expected = "the name of a Windows user",
    hint = "write it like `ContainerUser` or `DOMAIN\\user`",
  },
  Controller = {
    regex = "%{subdomain}/[A-Za-z0-9/._~%!$&'()*+,;=:-]+",
    max = 250,
    expected = "a domain and a path",
    hint = "write it like `example.com/controller`",
  },

  # Hosts and addresses
  Host = {
    regex = "(?:\\*\\.)?%{subdomain}",
    max = 253,
    expected = "a host name such as `shop.example.com` or `*.example.com`",
    hint = "write the name alone, in lower case, with no scheme, port or path",
  },
  FullHost = {
    regex = "%{subdomain}\\.?",
    max = 254,
    expected = "a host name such as `db.example.com`",
    hint = Host.hint,
  },
  Domain = {
    regex = "%{dns_label}(?:\\.%{dns_label})+\\.?",
    max = 254,
    expected = "a domain such as `example.com`",
    hint = "use lower case, and at least one dot",
  },
  WebhookName = {
    regex = "%{part}(?:\\.%{part}){2,}",
    max = 253,
    expected = "a name of three or more parts",
    hint = "write it like `pods.policy.example.com`, in lower case",
  },
  SearchDomain = {
    regex = let part = "_?[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?" in "\\.|%{part}(?:\\.%{part})*\\.?",
    max = 254,
    expected = "a domain such as `svc.cluster.local`",
    hint = Host.hint,
  },
  IPv4 = { regex = ipv4, expected = "an IPv4 address", hint = "write it like `10.0.0.1`" },
  IPv6 = { regex = ipv6, expected = "an IPv6 address", hint = "write it like `2001:db8::1`" },
  IP = {
    regex = "%{ipv4}|%{ipv6}",
    expected = "an IP address",
    hint = "write it like `10.0.0.1` or `2001:db8::1`: no host name, port or `/`",
  },
  ClusterIP = {
    regex = "None|%{IP.regex}",
    expected = "an IP address or `None`",
    hint = "`None` makes the Service headless; leave the field out to be given an address",
  },
  Cidr = {
    regex = "%{ipv4}/0*(?:3[0-2]|[12]?[0-9])|%{ipv6}/0*(?:12[0-8]|1[01][0-9]|[1-9]?[0-9])",
    expected = "a range of addresses such as `10.0.0.0/8`",
    hint = "one IPv4 address alone ends in `/32`",
  },
  PaddedCidr = { regex = "\\s*(?:%{Cidr.regex})\\s*", expected = Cidr.expected, hint = Cidr.hint },
  HttpsUrl = {
    regex = m%"(?i:https)://[^/?#@\s:][^/?#@\s]*(?:/[^?#]*)?\??#?"%,
    expected = "a URL that starts with `https://`",
    hint = "it takes no user, query or fragment",
  },
  ServicePath = {
    regex = "/|(?:/%{subdomain})+/?",
    expected = "a path such as `/validate`",
    hint = "start with `/`, and use lower-case letters, digits and inner `-` or `.`",
  },

  # Paths
  AbsolutePath = { regex = "/(?s:.*)", expected = "an absolute path", hint = "start it with `/`" },
  DirectPath = {
    regex = "(?:%{step}|/%{step}?)%{more_steps}",
    expected = "a path without `..`",
    hint = "write the path that it leads to",
  },
  RelativePath = {
    regex = step ++ more_steps,
    expected = "a path inside the volume",
    hint = "it cannot start with `/` or go through `..`",
  },
  FilePath = {
    regex = plain_step ++ more_steps,
    expected = "a path inside the volume",
    hint = "it cannot start with `/` or `..`, or go through `..`",
  },
  JsonPath = {
    regex = "\\.(?s:.*)",
    expected = "a path such as `.spec.size`",
    hint = "start it with a dot",
  },
  IscsiName = {
    regex =
      m%"iqn\.\d{4}-\d{2}\.[[:alnum:].-]+:[^,;*&$|\s]+"%
      ++ "|eui.[[:alnum:]]{16}|naa.[[:alnum:]]{32}",
    expected = "an iSCSI name",
    hint = "write it like `iqn.2001-04.com.example:disk1`",
  },

  # What a pod can learn about itself
  FieldForVariable = {
    regex =
      "metadata\\.(?:name|namespace|uid)|%{subscript}"
      ++ "|spec\\.(?:nodeName|host|serviceAccountName)|status\\.(?:host|pod)IPs?",
    expected = "a field that a variable can take",
    hint =
      "use metadata.name, .namespace, .uid, .labels['KEY'] or .annotations['KEY'], spec.nodeName "
      ++ "or .serviceAccountName, or status.podIP, .podIPs, .hostIP or .hostIPs",
  },
  FieldForFile = {
    regex = "metadata\\.(?:name|namespace|uid|labels|annotations)|%{subscript}",
    expected = "a field that a file can take",
    hint = "use metadata.name, .namespace, .uid, .labels or .annotations; `env` can take others",
  },
  ResourceField = {
    regex = "(?:limits|requests)\\.(?:cpu|memory|ephemeral-storage|hugepages-.*)",
    expected = "a request or limit such as `limits.memory`",
    hint = "write `limits.` or `requests.`, then cpu, memory, ephemeral-storage or hugepages-SIZE",
  },

  # Resources
  ContainerResource = {
    regex = "%{compute}|%{subdomain}/%{word}",
    expected = "a resource of a container",
    hint = "use cpu, memory, ephemeral-storage, hugepages-SIZE, or a name like `nvidia.com/gpu`",
  },
  QuotaResource = {
    regex = "%{quota}|%{subdomain}/%{word}",
    expected = "something that a quota can limit",
    hint = "such as requests.cpu, limits.memory, requests.storage, pods or count/deployments.apps",
  },
  LimitedResource = {
    regex = "storage|%{QuotaResource.regex}",
    expected = "a resource",
    hint = "such as cpu, memory or storage",
  },
  LimitType = {
    regex = "Container|Pod|PersistentVolumeClaim|%{subdomain}/%{word}",
    expected = "`Container`, `Pod` or `PersistentVolumeClaim`",
    hint = "the letter case matters",
  },

  Indexes = {
    regex = "[0-9]+(?:-[0-9]+)?(?:,[0-9]+(?:-[0-9]+)?)*",
    expected = "indexes such as `0,2-4`",
    hint = "list numbers and ranges, with commas and no spaces",
  },
  CelName = {
    regex = "[_a-zA-Z][_a-zA-Z0-9]*",
    expected = "a name that an expression can use",
    hint = "use letters, digits and `_`, and do not start with a digit",
  },
}
