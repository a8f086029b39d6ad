# Contracts for single values: `import "provctl/contracts/values.ncl"`.
#
# They use lib.ncl's constructors alone, so they export to schemas. Their regular expressions
# mean the same in Rust, RE2 and ECMAScript.
let { Bounded, Choice, Described, Length, Pattern, .. } = import "lib.ncl" in
let all_of = std.contract.all_of in
let Whole = fun regex => Pattern "^(?:%{regex})$" in

# Kubernetes keeps counts and seconds in 32 bits.
let int32 = 2147483647 in

let port =
  "(?:[1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])"
in
let octet = "(?:25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])" in
let ipv4 = "(?:%{octet}\\.){3}%{octet}" in
let ipv6 =
  let group = "[0-9A-Fa-f]{1,4}" in
  let up_to = fun count => "(?:%{group}(?::%{group}){0,%{count}})?" in
  # `::` stands for at least one of the eight groups.
  std.string.join "|" [
    "(?:%{group}:){7}%{group}",
    "::%{up_to "6"}",
    "%{group}::%{up_to "5"}",
    "(?:%{group}:){2}:%{up_to "4"}",
    "(?:%{group}:){3}:%{up_to "3"}",
    "(?:%{group}:){4}:%{up_to "2"}",
    "(?:%{group}:){5}:%{up_to "1"}",
    "(?:%{group}:){6}:(?:%{group})?",
    "(?:%{group}:){7}:",
  ]
in

let network =
  "%{ipv4}(?:/(?:3[0-2]|[12]?[0-9]))?|(?:%{ipv6})(?:/(?:12[0-8]|1[01][0-9]|[1-9]?[0-9]))?"
in
let route_step = "\\.?[A-Za-z0-9_~:@+,=-][A-Za-z0-9_.~:@+,=-]*" in

let label = "[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?" in
let letter_label = "[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?" in
# A last label that starts with a letter tells a name from a mistyped address such as 10.0.0.300.
let host_name =
  let rest = "(?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?" in
  "(?:[A-Za-z0-9]%{rest}\\.)*[A-Za-z]%{rest}\\.?"
in
let location =
  let user = "(?:[^\\x00-\\x20/?#]*@)?" in
  let host = "(?:%{host_name}|%{ipv4}|\\[(?:%{ipv6})\\])" in
  # A path does not start with `//`, or the typo https//acme.dev would be a host called https.
  let rest = "(?:/[^\\x00-\\x20\\x7f/]|[?#])[^\\x00-\\x20\\x7f]*|/" in
  "%{user}%{host}(?::%{port})?(?:%{rest})?"
in

let image =
  let domain = "[A-Za-z0-9](?:[A-Za-z0-9.-]*[A-Za-z0-9])?(?::%{port})?" in
  let part = "[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*" in
  let tag = ":[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}" in
  let digest = "@sha256:[0-9a-f]{64}|@sha512:[0-9a-f]{128}" in
  "(?:%{domain}/)?%{part}(?:/%{part})*(?:%{tag})?(?:%{digest})?"
in

# The digit counts keep every size within 64 bits.
let size =
  let fraction = "(?:\\.[0-9]{1,9})?" in
  "[0-9]{1,18}|[0-9]{1,9}%{fraction}(?:[KMG]i|[kMG]|e[0-9])|[0-9]{1,3}%{fraction}[TP]i?"
in

let cpu = "[0-9]{1,9}m|[0-9]{1,6}|[0-9]{0,6}\\.[0-9]{1,3}" in
let label_word = "[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?" in

let date =
  let day = "(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])" in
  let late_day = "(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31" in
  let fourth = "(?:0[48]|[2468][048]|[13579][26])" in
  "[1-9][0-9]{3}-(?:%{day}|%{late_day})|(?:[1-9][0-9]%{fourth}|%{fourth}00)-02-29"
in

let capabilities =
  "AUDIT_CONTROL AUDIT_READ AUDIT_WRITE BLOCK_SUSPEND BPF CHECKPOINT_RESTORE CHOWN DAC_OVERRIDE "
  ++ "DAC_READ_SEARCH FOWNER FSETID IPC_LOCK IPC_OWNER KILL LEASE LINUX_IMMUTABLE MAC_ADMIN "
  ++ "MAC_OVERRIDE MKNOD NET_ADMIN NET_BIND_SERVICE NET_BROADCAST NET_RAW PERFMON SETFCAP SETGID "
  ++ "SETPCAP SETUID SYSLOG SYS_ADMIN SYS_BOOT SYS_CHROOT SYS_MODULE SYS_NICE SYS_PACCT SYS_PTRACE "
  ++ "SYS_RAWIO SYS_RESOURCE SYS_TIME SYS_TTY_CONFIG WAKE_ALARM"
in

let line = "[^\\x00-\\x1f\\x7f]*" in
# It is neither `.` nor `..`, and has no `:`, which container runtimes take for a separator.
let path_step = "\\.?[^\\x00-\\x1f\\x7f/.:][^\\x00-\\x1f\\x7f/:]*" in
let visible = "[^\\x00-\\x20\\x7f]" in

{
  Port =
    Described
      { expected = "a port, which is a whole number from 1 to 65535" }
      (Bounded { min = 1, max = 65535, whole = true }),

  Count =
    Described
      { expected = "a whole number from 0 to 2147483647" }
      (Bounded { min = 0, max = int32, whole = true }),

  PositiveCount =
    Described
      { expected = "a whole number from 1 to 2147483647" }
      (Bounded { min = 1, max = int32, whole = true }),

  WholeSeconds =
    Described
      { expected = "a whole number of seconds from 1 to 2147483647" }
      (Bounded { min = 1, max = int32, whole = true }),

  Seconds =
    Described
      { expected = "a number of seconds above 0 and at most 2147483647" }
      (Bounded { above = 0, max = int32 }),

  Amount =
    Described
      { expected = "a number above 0 and at most 2147483647" }
      (Bounded { above = 0, max = int32 }),

  # It takes in the whole text, since Nickel ignores a match that ends inside a letter such as की.
  NonBlank =
    Described
      { expected = "text that is not blank" }
      (Whole "[\\x00-\\x20\\x7f]*%{visible}[\\s\\S]*"),

  Name =
    Described
      { expected = "a name on one line that is not blank" }
      (Whole " *%{visible}%{line}"),

  Path =
    Described
      { expected = "a path on one line that is not blank" }
      (all_of [Whole " *%{visible}%{line}", Length { max = 1024 }]),

  FilePath =
    Described
      { expected = "the path of a file", hint = "it may not be blank or end in `/` or `.`" }
      (all_of [Whole "%{line}[^\\x00-\\x20\\x7f/.~]", Length { max = 1024 }]),

  ProgramPath =
    Described
      {
        expected = "the path of a program",
        hint = "systemd takes no quotes or backslashes in it; arguments go in `args`",
      }
      (all_of [FilePath, Whole "[A-Za-z0-9_/.~][^\"'\\\\]*"]),

  MountPath =
    Described
      { expected = "an absolute path below `/`", hint = "such as /var/lib/data" }
      (all_of [Whole "(?:/%{path_step})+/?", Length { max = 1024 }]),

  UrlPath =
    Described
      { expected = "a URL path that starts with `/`", hint = "such as /health" }
      (Whole "/[!-~]*"),

  Address =
    Described
      {
        expected = "an IP address or `localhost`",
        hint = "127.0.0.1 is this machine alone, and 0.0.0.0 is every interface",
      }
      (Whole "localhost|%{ipv4}|%{ipv6}"),

  Url =
    Described
      { expected = "an http or https URL", hint = "such as https://git.acme.dev" }
      (Whole "https?://%{location}"),

  Endpoint =
    Described
      {
        expected = "a URL, or a host with an optional port",
        hint = "such as https://git.acme.dev or registry.acme.dev:5000",
      }
      (Whole "(?:[a-z][a-z0-9+.-]*://)?%{location}"),

  HostName =
    Described
      {
        expected = "a lower-case host name",
        hint = "such as git.acme.dev, with no scheme, port or path; an IP address will not do",
      }
      (all_of [Whole "(?:\\*\\.)?(?:%{label}\\.)*%{letter_label}", Length { max = 253 }]),

  Image =
    Described
      {
        expected = "an image reference",
        hint = "such as registry.acme.dev/billing:1.8.0, with the repository in lower case",
      }
      (Whole image),

  DnsLabel =
    Described
      {
        expected = "a Kubernetes name",
        hint = "use at most 63 lower-case letters, digits and `-`, with no `-` at either end",
      }
      (Whole label),

  ServiceName =
    Described
      {
        expected = "a Kubernetes Service name",
        hint = "use at most 63 lower-case letters, digits and inner `-`, starting with a letter",
      }
      (Whole letter_label),

  ObjectName =
    Described
      {
        expected = "the name of a Kubernetes object",
        hint = "use lower-case letters and digits, with `-` and `.` between them",
      }
      (all_of [Whole "%{label}(?:\\.%{label})*", Length { max = 253 }]),

  ServiceKey =
    Described
      {
        expected = "a service name",
        hint =
          "use at most 63 lower-case letters, digits and inner `-` or `_`, starting with a letter",
      }
      (Whole "[a-z](?:[a-z0-9_-]{0,61}[a-z0-9])?"),

  VariableName =
    Described
      {
        expected = "the name of an environment variable",
        hint = "use letters, digits, `_`, `.` and `-`, starting with a letter or `_`",
      }
      (Whole "[A-Za-z_][A-Za-z0-9_.-]*"),

  Cpu =
    Described
      { expected = "a CPU quantity", hint = "such as \"500m\", \"0.5\" or \"2\", no finer than 1m" }
      (Whole cpu),

  Memory =
    Described
      {
        expected = "a memory quantity",
        hint = "write 512Mi or 2Gi: Kubernetes has no `MB`, and reads `512m` as 0.512 bytes",
      }
      (Whole size),

  StorageSize =
    Described
      {
        expected = "a storage size above zero",
        hint = "write 500Mi or 10Gi: Kubernetes has no `GB`, and reads `500m` as 0.5 bytes",
      }
      (all_of [Whole size, Pattern "^[0.]*[1-9]"]),

  CpuLimit =
    Described
      {
        expected = "a CPU quantity",
        hint = "such as \"500m\", \"0.5\" or \"2\", no finer than 1m",
      }
      (Whole "%{cpu}|none"),

  MemoryLimit =
    Described
      {
        expected = "a memory quantity",
        hint = "write 512Mi or 2Gi: Kubernetes has no `MB`, and reads `512m` as 0.512 bytes",
      }
      (Whole "%{size}|none"),

  AbsolutePath =
    Described
      { expected = "an absolute path", hint = "such as /app" }
      (all_of [Whole "/%{line}", Length { max = 1024 }]),

  PortName =
    Described
      {
        expected = "a port's name",
        hint = "use at most 15 lower-case letters, digits and inner `-`, such as http",
      }
      (all_of [Whole "[a-z0-9]+(?:-[a-z0-9]+)*", Pattern "[a-z]", Length { max = 15 }]),

  PortChoice =
    Described
      { expected = "a port's name or number" }
      (std.contract.any_of [Port, PortName]),

  VolumeName =
    Described
      {
        expected = "a volume's name",
        hint = "use at most 63 lower-case letters, digits and inner `-` or `_`",
      }
      (Whole "[a-z0-9](?:[a-z0-9_-]{0,61}[a-z0-9])?"),

  ResourceName =
    Described
      {
        expected = "the name of a claim or volume",
        hint = "use letters, digits, `_`, `.` and `-`",
      }
      (Whole "[A-Za-z0-9][A-Za-z0-9_.-]{0,252}"),

  Host =
    Described
      {
        expected = "a host's name or address",
        hint = "such as api.acme.dev, with no scheme or port",
      }
      (Whole "(?:\\*\\.)?%{host_name}|%{ipv4}|%{ipv6}"),

  Cidr =
    Described
      { expected = "a network or an IP address", hint = "such as 10.0.0.0/16" }
      (Whole network),

  SecretKey =
    Described
      { expected = "a Secret's key", hint = "write KEY or secret-name/KEY, without `${secret:`" }
      (Whole "(?:%{label}(?:\\.%{label}){0,2}/)?\\.?[A-Za-z0-9_-][A-Za-z0-9_.-]{0,251}"),

  Base64 =
    Described
      { expected = "base64 text" }
      (Whole "(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"),

  FileMode =
    Described
      { expected = "a file's permissions in octal", hint = "such as \"0444\"" }
      (Whole "(?:0o?)?[0-7]{3}"),

  Capability =
    Described
      {
        expected = "a Linux capability",
        hint = "such as NET_BIND_SERVICE, in upper case and without CAP_",
      }
      (Choice (std.string.split " " capabilities)),

  Schedule =
    Described
      {
        expected = "a schedule",
        hint = "such as \"0 3 * * *\": minute, hour, day, month and weekday, with no time zone",
      }
      (Whole "@[a-z]+|[0-9*?][^ ]*(?: +[A-Za-z0-9*?][^ ]*){4}"),

  RoutePath =
    Described
      {
        expected = "a URL path that starts with `/`",
        hint = "such as /api, with no wildcard, query or `//`",
      }
      (all_of [Whole "/|(?:/%{route_step})+/?", Length { max = 1024 }]),

  GatewayName =
    Described
      { expected = "a Gateway's name", hint = "such as public or infra/public" }
      (Whole "(?:%{label}/)?%{label}(?:\\.%{label}){0,2}"),

  HeaderName =
    Described
      { expected = "an HTTP header's name" }
      (Whole "[A-Za-z0-9-]+"),

  LabelKey =
    Described
      { expected = "a label's key", hint = "such as app or acme.dev/team" }
      (Whole "(?:%{label}(?:\\.%{label}){0,3}/)?%{label_word}"),

  LabelValue =
    Described
      {
        expected = "a label's value",
        hint = "use at most 63 letters, digits and inner `-`, `_` or `.`",
      }
      (Whole "(?:%{label_word})?"),

  Date = Described { expected = "a date", hint = "such as 2027-03-01" } (Whole date),
}
