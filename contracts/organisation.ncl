# What a `.provctl.yaml` may hold. Every path in it is relative to that file.
let { Described, Keys, Length, Pattern, .. } = import "lib.ncl" in
let values = import "values.ncl" in

let OwnName =
  Described
    { expected = "a name of small letters, digits, `_` and `-` that starts with a letter" }
    (Pattern "^[a-z][a-z0-9_-]{0,62}$")
in

let TeamMode = {
  from
    | doc "The mode whose preset and rules this one has: a built-in one, or another of yours."
    | values.Name,
  "doc"
    | doc "What the mode is for."
    | values.NonBlank
    | optional,
  preset
    | doc "A layer in any format, above the preset of `from` and under every workspace."
    | values.Path
    | optional,
  policies
    | doc "Nickel files of rules for every workspace in this mode."
    | Array values.Path
    | optional,
}
in

{
  modes
    | doc "Your own modes, by name."
    | Keys OwnName
    | { _ | TeamMode }
    | Length { max = 100 }
    | optional,
  policies
    | doc "Nickel files of rules that no workspace can drop."
    | Array values.Path
    | optional,
  no_waivers
    | doc "The ids of the rules that no workspace can waive."
    | Array values.Name
    | optional,
  crds
    | doc "Files or folders of the CRDs that check every workspace's `resources`."
    | Array values.Path
    | optional,
}
