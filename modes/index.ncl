# The execution modes. Each is one value:
#
#   preset      the layer under every workspace
#   deployment  where a service with an `image` runs, unless it says
#   safeguards  the rules that run in this mode. A rule that no mode lists runs in all of them
#   errors      the rules whose warnings are errors in this mode
#   strictness  how much it demands; `provctl diff` marks a move to a mode with less
let shared = ["authentication-required", "isolation-required"] in

{
  default_mode = "solo",

  modes = {
    solo = {
      preset = import "solo.ncl",
      deployment = 'local,
      safeguards = [],
      errors = [],
      strictness = 0,
    },

    multi_user = {
      preset = import "multi_user.ncl",
      deployment = 'k8s,
      safeguards = shared,
      errors = ["open-registry"],
      strictness = 1,
    },

    cicd = {
      preset = import "cicd.ncl",
      deployment = 'local,
      safeguards = shared,
      errors = ["open-registry"],
      strictness = 1,
    },

    enterprise = {
      preset = import "enterprise.ncl",
      deployment = 'k8s,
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
        "restricted-pods",
      ],
      errors = ["pinned-image", "literal-secret", "open-registry"],
      strictness = 2,
    },
  },
}
