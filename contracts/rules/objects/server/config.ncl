# Internal. ConfigMaps and Secrets. No message shows a value.
let { bytes_in, each_entry, field, get, inside, refuse_if, sum, .. } =
  import "support.ncl"
in

let unbroken = std.string.replace_regex "[\\r\\n]+" "" in
let bytes_in_base64 = fun text =>
  std.number.floor (std.string.length (std.string.replace "=" "" (unbroken text)) * 3 / 4)
in

let in_size = fun path kind texts encoded =>
  let total = fun size record =>
    sum (std.array.map (fun key => size (field key "" record)) (std.record.fields record))
  in
  refuse_if
    (total bytes_in texts + total bytes_in_base64 encoded > 1024 * 1024)
    path
    "a %{kind} holds at most 1 MiB"
    "split it, or put the files in an image or a volume"
in

# Nickel cannot recover from text that fails to parse, so this reduces JSON to its outline.
let is_json_object = fun text =>
  let string = m%""(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9A-Fa-f]{4})*""% in
  let scalar = m%"true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"% in
  let replace = std.string.replace_regex in
  let rec reduce = fun depth outline =>
    let simpler =
      outline
      |> replace m%"\[(?:["#%](?:,["#%])*)?\]"% "#"
      |> replace m%"\{(?:":["#%](?:,":["#%])*)?\}"% "%"
    in
    if simpler == outline then
      outline == "%" || text == "null"
    else
      depth == 0 || reduce (depth - 1) simpler
  in
  !(std.string.is_match m%"["#%]"% (replace string "" text))
  && reduce 20 (text |> replace string "\"" |> replace scalar "#" |> replace "[ \\t\\r\\n]+" "")
in

# Decoding fails on anything but UTF-8, so only what is certain to be ASCII is decoded.
let is_ascii_base64 =
  let first = "[A-Za-f]", second = "[A-HQ-Xg-nw-z0-3]" in
  let third = "[ABEFIJMNQRUVYZcdghklopstwx014589]" in
  std.string.is_match
    "^(?:%{first}%{second}%{third}.)*(?:%{first}[AQgw]==|%{first}%{second}[AEIMQUYcgkosw048]=)?$"
in

let in_registry_login = fun path secret key =>
  let is_plain = std.record.has_field key (field "stringData" {} secret) in
  let encoded = unbroken (get ["data", key] "" secret) in
  let is_sound =
    if is_plain then
      is_json_object (field key "" secret.stringData)
    else
      !(is_ascii_base64 encoded) || is_json_object (std.string.base64_decode 'Standard encoded)
  in
  refuse_if
    (!is_sound)
    (path @ [if is_plain then "stringData" else "data", key])
    "`%{key}` does not hold a JSON object"
    "`kubectl create secret docker-registry --dry-run=client -o yaml` writes one"
in

let in_type = fun path secret type =>
  let has = fun key =>
    std.array.any (fun map => std.record.has_field key (field map {} secret)) ["data", "stringData"]
  in
  let demand = fun holds what =>
    refuse_if
      (!holds)
      (path @ ["type"])
      "a Secret of the type %{type} needs %{what}"
      "add it, or use the type Opaque"
  in
  let demand_key = fun key => demand (has key) "the key `%{key}`" in
  let login = fun key => if has key then in_registry_login path secret key else demand_key key in
  type
  |> match {
    "kubernetes.io/tls" => [demand_key "tls.crt", demand_key "tls.key"],
    "kubernetes.io/basic-auth" =>
      demand (has "username" || has "password") "the key `username` or `password`",
    "kubernetes.io/ssh-auth" =>
      let key = "ssh-privatekey" in
      let value = get ["stringData", key] (get ["data", key] "" secret) secret in
      demand (value != "") "a value for `%{key}`",
    "kubernetes.io/dockercfg" => login ".dockercfg",
    "kubernetes.io/dockerconfigjson" => login ".dockerconfigjson",
    "kubernetes.io/service-account-token" =>
      let key = "kubernetes.io/service-account.name" in
      demand (get ["metadata", "annotations", key] "" secret != "") "the annotation `%{key}`",
    _ => [],
  }
in
{
  in_config_map = fun path map =>
    let texts = field "data" {} map in
    let in_binary = fun at key _ =>
      refuse_if (std.record.has_field key texts) at "`%{key}` is also in `data`" "remove one"
    in
    [
      inside "binaryData" (each_entry in_binary) path map,
      in_size (path @ ["data"]) "ConfigMap" texts (field "binaryData" {} map),
    ],

  in_secret = fun path secret =>
    let texts = field "stringData" {} secret in
    let encoded =
      std.record.filter (fun key _ => !(std.record.has_field key texts)) (field "data" {} secret)
    in
    [
      in_type path secret (field "type" "" secret),
      in_size (path @ ["data"]) "Secret" texts encoded,
    ],
}
