# Requests, limits and quotas agree with each other.
let { each_companion, is_running, .. } = import "support.ncl" in
let { amount, .. } = import "../quantities.ncl" in
let has = std.record.has_field in

{
  request-within-limit = {
    doc = "A pod's request is no more than its limit",
    check_service =
      let in_holder = fun path holder =>
        let compare = fun request limit =>
          let asked = holder.resources."%{request}", allowed = holder.resources."%{limit}" in
          if allowed != "none" && amount asked > amount allowed then
            [
              {
                paths = [path @ ["resources", request], path @ ["resources", limit]],
                message = "`%{request}` is %{asked}, which is above the `%{limit}` of %{allowed}",
                help = "raise the limit or lower the request",
              }
            ]
          else
            []
        in
        if has "resources" holder then
          [compare "cpu_request" "cpu_limit", compare "memory_request" "memory_limit"]
        else
          []
      in
      fun path service =>
        let k8s = std.record.get_or "k8s_config" {} service in
        if is_running service then
          [
            if has "resources" k8s then
              in_holder (path @ ["k8s_config"]) k8s
            else
              in_holder path service,
            each_companion in_holder path service,
          ]
        else
          [],
  },

  quota-within-total = {
    doc = "One user's quota is no more than the total",
    check = fun config =>
      let limits = std.record.get_or "resource_limits" {} config in
      let compare = fun user total =>
        if has total limits && limits."%{user}" > limits."%{total}" then
          [
            {
              paths = [["resource_limits", user], ["resource_limits", total]],
              message =
                "`%{user}` is %{limits."%{user}"}, "
                ++ "which is above the `%{total}` of %{limits."%{total}"}",
              help = "raise the total or lower the quota",
            }
          ]
        else
          []
      in
      [
        compare "max_servers_per_user" "max_total_servers",
        compare "max_cpu_cores_per_user" "max_total_cpu_cores",
        compare "max_memory_gb_per_user" "max_total_memory_gb",
      ],
  },
}
