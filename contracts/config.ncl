# What a workspace file may hold.
let { ExecutionMode, ModeName, ServiceConfig, .. } = import "modes.ncl" in
let { Free, Text, .. } = import "layering.ncl" in
let { Choice, Described, Keys, Pattern, .. } = import "lib.ncl" in
let values = import "values.ncl" in

let Waiver = {
  rule
    | doc "The id of the rule, such as pinned-image."
    | values.Name,
  path
    | doc "Waives only the findings at or below this field, such as services.gitea."
    | values.Name
    | optional,
  reason
    | doc "Why the rule does not apply here."
    | values.NonBlank,
  until
    | doc "The last day on which the waiver holds."
    | values.Date
    | optional,
}
in

{
  Config
    | doc "The result of layering a workspace over its mode. Rules and exporters read this."
    =
      {
        name
          | doc "The workspace's name. It appears in messages and, cleaned, as a label."
          | Text
          | optional,
        team_mode
          | doc "Your own mode, if one is in use. provctl sets it, beside the built-in `mode_name`."
          | values.Name
          | optional,
      }
      & ExecutionMode
      & {
        resources
          | doc "More Kubernetes objects, checked and rendered with the rest."
          | Array (std.contract.all_of [Free, { .. }])
          | optional,
        compose_patch
          | doc "Merged into the top of the Compose file, for its networks and volumes."
          | Free
          | Keys (Choice ["name", "networks", "volumes", "configs", "secrets", "models"])
          | { .. }
          | optional,
        waive
          | doc "Rules that do not apply here, each with its reason."
          | Array Waiver
          | optional,
        cluster_scoped
          | doc "Custom kinds that have no namespace, as group/Kind. Those of known CRDs are added."
          | Array (
            Described
              { expected = "a group and kind such as `cert-manager.io/ClusterIssuer`" }
              (Pattern "^[a-z0-9.-]+/[A-Za-z0-9-]+$")
          )
          | optional,
      },

  Directives
    | doc "The keys that say how a workspace is put together. They are not part of the result."
    = {
      mode
        | doc "The execution mode to start from. `--mode` wins, and the default is solo."
        | ModeName
        | optional,
      extends
        | doc "Files to lay under this one, lowest first, relative to this file."
        | Array values.Path
        | optional,
      policies
        | doc "Nickel files of your own rules, relative to this file."
        | Array values.Path
        | optional,
      crds
        | doc "Files or folders of the CRDs that check `resources`, relative to this file."
        | Array values.Path
        | optional,
      service_defaults
        | doc "Settings that lie under each of your own services, once all layers are in place."
        | ServiceConfig
        | optional,
      modes
        | doc "Settings that apply in one mode only, by the mode's name."
        | { _ | { .. } }
        | optional,
    },
}
