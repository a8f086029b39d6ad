# The built-in rules, by id. docs/rules.md describes each, and docs/policies.md their form.
#
# `check` returns findings, which may be nested in arrays. Each element is evaluated on its own,
# and one that reads a faulty field is dropped in silence. So a rule gives separate elements for
# things that can be wrong separately.
#
# `check_service` is called for each service, so that alike ones are judged once.
#
# `check_object` and `check_objects` read the Kubernetes objects that would be applied, in place of
# the config. docs/architecture.md says what they are given.
(import "rules/completeness.ncl")
& (import "rules/capacity.ncl")
& (import "rules/uniqueness.ncl")
& (import "rules/transport.ncl")
& (import "rules/exposure.ncl")
& (import "rules/modes.ncl")
& (import "rules/images.ncl")
& (import "rules/secrets.ncl")
& (import "rules/patches.ncl")
& (import "rules/resources.ncl")
& (import "rules/services.ncl")
& (import "rules/service_fields.ncl")
& (import "rules/connections.ncl")
& (import "rules/stock.ncl")
& (import "rules/units.ncl")
& (import "rules/server.ncl")
& (import "rules/objects/applying.ncl")
# In a workspace, `unique-name` reports an object that is defined twice.
# Objects that are all as they were generated fit together, which a property test holds them to.
& (
  std.record.remove "duplicate-object" (import "rules/together.ncl")
  |> std.record.map_values (fun rule =>
    std.record.update
      "check_objects"
      (fun context => if context.is_untouched then [] else rule.check_objects context)
      rule
  )
)
& {
  unchecked-resource = {
    doc = "A custom resource is checked by its CRD. It is reported as `contract.unchecked`",
    severity = 'warning,
  },
  dropped-policy = {
    doc = "No layer removes a policy that a layer below it lists",
    severity = 'warning,
  },
  idle-null = {
    doc = "No `null` misses what it is to remove",
    severity = 'warning,
  },
  dropped-patch = {
    doc = "No list in a patch drops what a lower layer has in that list",
    severity = 'warning,
  },
  tag-comparison = {
    doc = "No rule of a policy compares a tag with a string of the same text",
    severity = 'warning,
  },
}
& (import "rules/objects/quota.ncl")
