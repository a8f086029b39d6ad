# The images and addresses are the user's own, and stay what they are.
let { each_resource, .. } = import "../lib.ncl" in
let images_in = import "../images_in.ncl" in
let { each_connection, .. } = import "support.ncl" in

let is_pinned =
  let has_tag = std.string.is_match ":[^/]+$", is_latest = std.string.is_match "^[^@]*:latest$" in
  fun image => has_tag image && !(is_latest image)
in

let unpinned =
  images_in (fun path image =>
    if is_pinned image then
      []
    else
      {
        paths = [path],
        message = "the image `%{image}` is not pinned, so what runs can change unnoticed",
        help = "give a version tag or a digest",
      }
  )
in

let is_placeholder = std.string.is_match "^(?:https://)?your-[a-z]+\\.example\\.com(?:/|$)" in

# The images and addresses of the platform's own that still have their mode's placeholder.
let placeholders = fun config =>
  let rec flat = fun found =>
    let value = (import "unless_faulty.ncl") [] found in
    if std.is_array value then std.array.flat_map flat value else [value.path]
  in
  # The orchestrator comes first, since the hint names the first.
  let others = std.array.filter (fun key => key != "orchestrator" && key != "custom_services") in
  let keys = ["orchestrator"] @ others (std.record.fields config.services) in
  let built_in = std.record.update "custom_services" {} config.services in
  let platform = std.record.update "services" built_in config in
  let if_left = fun path text => if is_placeholder text then { include path } else [] in
  let { in_service, .. } = images_in if_left in
  flat [
    std.array.map (fun key => in_service ["services", key] config.services."%{key}") keys,
    each_connection (fun path block field => if_left (path @ [field]) block."%{field}") platform,
  ]
in

{
  pinned-image = {
    doc = "An image has a digest, or a tag other than `latest`",
    severity = 'warning,
    check = each_resource unpinned.in_resource,
    check_service = unpinned.in_service,
  },

  placeholder = {
    doc = "The modes' example.com placeholders have been replaced",
    severity = 'warning,
    check = fun config =>
      placeholders config
      |> match {
        [] => [],
        left =>
          let dotted = fun path => std.string.join "." (std.array.map std.to_string path) in
          let names = std.array.map dotted left in
          [
            {
              paths = left,
              message =
                "example.com placeholders are still in place: %{std.string.join ", " names}",
              help =
                "set your own in the workspace, or with `--set %{std.array.first names}=VALUE`",
            }
          ],
      },
  },
}
