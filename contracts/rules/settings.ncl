# Internal. The settings that the platform's own services really get.
#
# The orchestrator and the control center get the platform's sections with their `config` on top,
# unless another file takes the place of the whole. A safeguard judges each of these as a view:
#
#   values  the settings. Outside the workspace's own fields, they may be anything
#   sets    whether this view decides the value at some steps, and does not just inherit it
#   place   the path in the workspace for those steps
#   who     the key of the service that gets them, or "" for the workspace's own fields
let { get, .. } = import "../lib.ncl" in
let { each_connection, is_running, stock, .. } = import "support.ncl" in
let { get_record, .. } = import "objects/support.ncl" in
let has = std.record.has_field in

let rec overlay = fun below above =>
  if std.is_record above && std.is_record below then
    std.record.fields above
    |> std.array.fold_left
      (fun all key =>
        std.record.update key (overlay (std.record.get_or key null below) above."%{key}") all
      )
      below
  else
    above
in

# A value that is no record replaces all that was below it.
let rec reaches = fun own =>
  match {
    [step, ..rest] if std.is_record own => has step own && reaches own."%{step}" rest,
    _ => true,
  }
in

{
  include is_running,

  platform_keys =
    std.record.fields stock.profiles
    |> std.array.filter (fun key => get [key, "is_platform"] false stock.profiles),

  # A scalar as a program would take it, whichever type it was written in.
  word = fun value =>
    if std.is_record value || std.is_array value || value == null then
      ""
    else
      std.string.lowercase (std.to_string value),

  # Free text may hold a secret, so a message has only a plain word.
  shown = fun value =>
    if value == null then
      "not set"
    else if std.string.is_match "^[a-z]{1,12}$" (word value) then
      std.to_string value
    else
      "something else",

  of_fields = fun config =>
    { values = config, sets = fun _ => true, place = fun steps => steps, who = "" },

  of_service = fun key config =>
    let service = get_record ["services", key] config in
    let own = if is_running service then get_record ["config"] service else {} in
    {
      values = overlay config own,
      sets = reaches own,
      place = fun steps => ["services", key, "config"] @ steps,
      who = key,
    },

  # `given` is what provctl/review/given_settings.py has found in the objects.
  of_files = fun key given =>
    get [key, "files"] [] given
    |> std.array.filter (fun file => std.is_record file.values)
    |> std.array.map (fun file =>
      { values = file.values, sets = fun _ => true, place = fun _ => file.path, who = key }
    ),

  # Calls `check view` for the fields, and for each service that has a `config`.
  each_view = fun check config =>
    let is_overridden = fun key => get_record ["services", key, "config"] config != {} in
    [check (of_fields config)]
    @ std.array.map
      (fun key => if is_overridden key then check (of_service key config) else [])
      platform_keys,

  each_file = fun check { given, .. } =>
    std.array.map (fun key => std.array.map check (of_files key given)) platform_keys,

  # A rule's functions from `check config view`.
  in_every_view = fun judge =>
    {
      check = fun config => each_view (judge config) config,
      check_objects = fun context => each_file (judge context.config) context,
    },

  # As `each_connection`, for the blocks that a view decides. A service also has its `peers`.
  each_address = fun check view =>
    let in_block = fun steps field =>
      let block = get_record steps view.values in
      if view.sets steps && block != {} then check steps block field else []
    in
    if view.who == "" then
      each_connection check view.values
    else
      [
        in_block ["extensions", "oci_registry"] "endpoint",
        in_block ["extensions", "gitea_config"] "url",
        in_block ["authentication", "oauth_config"] "provider_url",
        std.record.fields (get_record ["peers"] view.values)
        |> std.array.map (fun peer => in_block ["peers", peer] "url"),
      ],
}
