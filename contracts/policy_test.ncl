# What a `*.test.yaml` may hold.
let { Length, .. } = import "lib.ncl" in
let values = import "values.ncl" in

let Case = {
  name
    | doc "What the case is about."
    | values.NonBlank,
  workspace
    | doc "A workspace, as its file would hold it. Its paths are relative to this file."
    | { .. }
    | optional,
  object
    | doc "One Kubernetes object, in place of a workspace. It may leave out what no rule reads."
    | { .. }
    | optional,
  expect
    | doc "The ids of all the rules that must fire."
    | Array values.Name,
}
in

{
  policies
    | doc "The Nickel files to test, relative to this file."
    | Array values.Path
    | Length { min = 1 },
  cases
    | doc "The inputs, each with the rules that it breaks."
    | Array Case
    | Length { min = 1 },
}
