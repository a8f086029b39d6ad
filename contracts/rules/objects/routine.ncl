# Internal. The fields of a service whose contracts and `check` rules leave nothing to the rules
# on objects. `true` stands for all that a field holds.
#
# The objects of a service that has no other fields are *routine*, and the built-in rules skip
# them. tests/rules/test_routine.py holds such objects to those rules.
{
  args = true,
  auto_start = true,
  command = true,
  depends_on = true,
  deployment = true,
  env = true,
  env_files = true,
  health_check = {
    command = true,
    enabled = true,
    endpoint = true,
    grpc = true,
    healthy_threshold = true,
    interval = true,
    port = true,
    start_period = true,
    tcp = true,
    timeout = true,
    unhealthy_threshold = true,
  },
  image = true,
  k8s_config = {
    deployment_name = true,
    image = true,
    image_pull_policy = true,
    image_pull_secret = true,
    namespace = true,
    port = true,
    replicas = true,
    resources = true,
    service_name = true,
    storage = true,
  },
  ports = true,
  resources = true,
}
