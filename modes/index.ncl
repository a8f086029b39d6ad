# The execution modes. Each is one value:
#
#   preset      the layer under every workspace
#   safeguards  the rules that run in this mode. A rule that no mode lists runs in all of them
#   errors      the rules whose warnings are errors in this mode
#   strictness  how much it demands; `provctl diff` marks a move to a mode with less
let shared = ["authentication-required", "isolation-required"] in

{
  default_mode = "solo",

  modes = {
    solo = { preset = import "solo.ncl", safeguards = [], errors = [], strictness = 0 },

    multi_user = {
      preset = import "multi_user.ncl",
      safeguards = shared,
      errors = [],
      strictness = 1,
    },

    cicd = { preset = import "cicd.ncl", safeguards = shared, errors = [], strictness = 1 },

    enterprise = {
      preset = import "enterprise.ncl",
      safeguards = [
        "strong-authentication",
        "encryption-required",
        "audit-required",
        "network-isolation-required",
        "locking-required",
        "strict-isolation",
        "limits-required",
        "verified-certificates",
        "redundant-orchestrator",
      ],
      errors = ["pinned-image", "literal-secret"],
      strictness = 2,
    },
  },
}
