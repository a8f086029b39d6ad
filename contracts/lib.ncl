# Building blocks for contracts and rules: `import "provctl/contracts/lib.ncl"`.
#
# Everything here is plain Nickel. provctl recognises these constructors wherever they are used,
# so it can describe them in messages, export them as schemas and check them at full speed.
let declare = import "declare.ncl" in
let custom = std.contract.custom in

# A contract that accepts the values for which `holds` is true, and says what it expected.
let expecting = fun expected holds =>
  custom (fun _label value =>
    if holds value then 'Ok value else 'Error { message = "expected %{expected}" }
  )
in

let show = fun value =>
  if std.is_string value then "`%{value}`" else std.serialize 'Json value
in

# `{ min = 1, max = 9 }` is " from 1 to 9".
let range_words = fun bounds =>
  let word = fun key words =>
    if std.record.has_field key bounds then ["%{words} %{show bounds."%{key}"}"] else []
  in
  let parts =
    word "min" "at least" @ word "above" "above" @ word "max" "at most" @ word "below" "below"
  in
  if std.record.has_field "min" bounds && std.record.has_field "max" bounds then
    "from %{show bounds.min} to %{show bounds.max}"
  else
    std.string.join " and " parts
in

let within = fun bounds number =>
  number >= std.record.get_or "min" number bounds
  && number <= std.record.get_or "max" number bounds
  && number > std.record.get_or "above" (number - 1) bounds
  && number < std.record.get_or "below" (number + 1) bounds
in

let pod_path = fun kind => (import "rules/objects/support.ncl").pod_path kind in

{
  Bounded
    | doc m%"
      A number within bounds: `Bounded { min = 1, max = 65535, whole = true }`. `min` and `max`
      are inclusive, `above` and `below` exclusive, and each is optional.
    "%
    = fun options =>
      let bounds
        | {
          min | Number | optional,
          max | Number | optional,
          above | Number | optional,
          below | Number | optional,
          whole | Bool | default = false,
        }
        = options
      in
      let kind = if bounds.whole then "a whole number" else "a number" in
      let words = range_words bounds in
      declare ('Bounded bounds) (
        expecting (if words == "" then kind else "%{kind} (%{words})") (fun value =>
          std.is_number value
          && (!bounds.whole || std.number.is_integer value)
          && within bounds value
        )
      ),

  Pattern
    | doc "A string in which a regular expression matches. Anchor it with `^` and `$`."
    = fun regex =>
      let matches = std.string.is_match regex in
      declare ('Pattern regex) (
        expecting "a string that matches `%{regex}`" (fun value =>
          std.is_string value && matches value
        )
      ),

  Length
    | doc m%"
      Bounds the characters of a string, the items of an array or the fields of a record:
      `String | Length { min = 1, max = 63 }`. Other values pass, so give the type as well.
    "%
    = fun options =>
      let bounds | { min | Number | optional, max | Number | optional } = options in
      declare ('Length bounds) (
        expecting "a length %{range_words bounds}" (fun value =>
          std.typeof value
          |> match {
            'String => within bounds (std.string.length value),
            'Array => within bounds (std.array.length value),
            'Record => within bounds (std.record.length value),
            _ => true,
          }
        )
      ),

  Choice
    | doc "One of the given strings, numbers or booleans: `Choice [\"TCP\", \"UDP\"]`."
    = fun values =>
      declare ('Choice values) (
        expecting "one of %{values |> std.array.map show |> std.string.join ", "}" (fun value =>
          std.array.elem value values
        )
      ),

  Nullable
    | doc "`null`, or a value that satisfies the contract."
    = fun Contract =>
      declare ('Nullable Contract) (
        custom (fun label value =>
          if value == null then 'Ok value else std.contract.check Contract label value
        )
      ),

  Keys
    | doc "A record whose every key satisfies a string contract: `Keys (Pattern \"^[A-Z_]+$\")`."
    = fun Contract =>
      declare ('Keys Contract) (
        custom (fun label value =>
          if std.is_record value then
            std.record.fields value
            |> std.array.try_fold_left (fun _ key => std.contract.check Contract label key) null
            |> match {
              'Ok _ => 'Ok value,
              'Error error =>
                'Error { message = "bad key: %{std.record.get_or "message" "not allowed" error}" },
            }
          else
            'Error { message = "expected a record" }
        )
      ),

  Tagged
    | doc m%"
      A union of records, chosen by one field: `Tagged "kind" { Dog = DogContract, Cat = … }`.
      The field may be a string or an enum tag, and each branch must list it. Only the chosen
      branch is checked, so only its faults are reported.
    "%
    = fun field branches =>
      let names = std.record.fields branches |> std.array.map show |> std.string.join ", " in
      declare ('Tagged { include [field, branches] }) (
        custom (fun label value =>
          let tag = if std.is_record value then std.record.get_or field null value else null in
          let name = if std.enum.is_enum_tag tag then std.string.from_enum tag else tag in
          if std.is_string name && std.record.has_field name branches then
            std.contract.check branches."%{name}" label value
          else
            'Error { message = "expected a record whose `%{field}` is one of %{names}" }
        )
      ),

  Described
    | doc m%"
      Puts what a contract expects in your own words, for messages and generated docs:
      `Described { expected = "a port", hint = "such as 8080" } Contract`. `hint` is optional.
    "%
    = fun options Contract =>
      let words | { expected | String, hint | String | optional } = options in
      declare ('Described { include words, contract = Contract }) (
        custom (fun label value =>
          std.contract.check Contract label value
          |> match {
            'Error _ =>
              'Error {
                message = "expected %{words.expected}",
                notes = if std.record.has_field "hint" words then [words.hint] else [],
              },
            accepted => accepted,
          }
        )
      ),

  Secret
    | doc "A string that provctl masks in every diagnostic, excerpt, explanation and diff."
    = declare 'Secret (expecting "a string" std.is_string),

  # Helpers for rules. They give one nested array of findings for each thing that they visit, so
  # that a fault in one does not hide a finding in another.

  require
    | doc "No finding if the condition holds, else one: `require holds path message`."
    = fun holds path message => if holds then [] else [{ paths = [path], include message }],

  get
    | doc m%"
      The value at a path of field names, or a fallback where the path leads nowhere:
      `get ["k8s_config", "replicas"] 0 service`.
    "%
    = import "get.ncl",

  starts_with
    | doc "Whether a string starts with a prefix: `starts_with prefix text`."
    = fun prefix text =>
      let length = std.string.length prefix in
      length <= std.string.length text && std.string.substring 0 length text == prefix,

  each_service
    | doc m%"
      A rule's `check` from a function of every service, built in or custom, disabled or not:
      `each_service (fun path service => findings)`. The path ends in the service's key.
    "%
    = fun check { services, .. } =>
      std.array.map
        (fun key =>
          if key == "custom_services" then
            let custom = services.custom_services in
            std.array.map
              (fun key => check ["services", "custom_services", key] custom."%{key}")
              (std.record.fields custom)
          else
            check ["services", key] services."%{key}"
        )
        (std.record.fields services),

  each_k8s
    | doc m%"
      Like `each_service`, for each selected `k8s_config`:
      `each_k8s (fun path k8s => findings)`.
    "%
    = fun check =>
      each_service (fun path service =>
        if std.record.has_field "k8s_config" service then
          check (path @ ["k8s_config"]) service.k8s_config
        else
          []
      ),

  each_resource
    | doc m%"
      Like `each_service`, for each entry of `resources`:
      `each_resource (fun path object => findings)`.
    "%
    = fun check config =>
      std.record.get_or "resources" [] config
      |> std.array.map_with_index (fun index object => check ["resources", index] object),

  each_container
    | doc m%"
      A rule's `check_object` from a function of every container of an object's pod, init
      containers too: `each_container (fun path container => findings)`.
    "%
    = fun check object =>
      ["initContainers", "containers"]
      |> std.array.map (fun list =>
        let steps = pod_path "%{get ["kind"] "" object}" @ [list] in
        let containers = get steps [] object in
        (if std.is_array containers then containers else [])
        |> std.array.map_with_index (fun index container => check (steps @ [index]) container)
      ),

  each_image
    | doc m%"
      Like `each_service`, for every image that would run: those of services, their init steps
      and sidecars, and the containers and image volumes in a `patch` or in `resources`.
      `each_image (fun path image => findings)`.
    "%
    = fun check config =>
      let { in_service, in_resource } = (import "images_in.ncl") check in
      [each_service in_service config, each_resource in_resource config],
}
