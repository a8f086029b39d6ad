# A server takes these when it creates an object, but not in a server-side apply.
let { each_container, .. } = import "../../lib.ncl" in
let { field, located_in, refuse, repeated, .. } = import "server/support.ncl" in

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
}
