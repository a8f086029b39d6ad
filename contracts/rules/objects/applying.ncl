# A server takes these when it creates an object, but not when it is applied, as a render is.
let { each_container, get, .. } = import "../../lib.ncl" in
let { field, located_in, refuse, refuse_if, repeated, .. } = import "server/support.ncl" in

let keys = {
  env = fun variable => "the variable `%{field "name" "" variable}`",
  ports = fun port => "port %{field "containerPort" 0 port}/%{field "protocol" "TCP" port}",
}
in
{
  repeated-item = {
    doc = "A container lists each variable and port once",
    severity = 'warning,
    check_object =
      each_container (fun path container =>
        std.record.to_array keys
        |> std.array.map (fun { field = list, value = key_of } =>
          repeated key_of (located_in list path container)
          |> std.array.map (fun { at, item } =>
            refuse at "%{key_of item} is listed twice, which a server-side apply refuses" "keep one"
          )
        )
      ),
  },

  applied-metadata = {
    doc = "An object has no metadata that an apply refuses",
    severity = 'warning,
    check_object = fun object =>
      let is_set = fun key => get ["metadata", key] null object != null in
      [
        refuse_if
          (is_set "generateName" && !(is_set "name"))
          ["metadata", "generateName"]
          "an object without a name can be created, but not applied"
          "give it a `name`",
        refuse_if
          (is_set "managedFields")
          ["metadata", "managedFields"]
          "a server-side apply refuses `managedFields`"
          "remove it: the server keeps that record itself",
      ],
  },
}
