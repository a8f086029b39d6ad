# The fields of a service. modes.ncl has the rest of a mode.
let { Choice, Keys, .. } = import "lib.ncl" in
let { Free, RequiredUnless, SelectedBy, Shorthand, Text, .. } = import "layering.ncl" in
let { all_of, .. } = std.contract in
let values = import "values.ncl" in
let { patchable, .. } = import "generated_kinds.ncl" in

{
  ServiceConfig
    | doc "One service."
    = {
      deployment
        | doc "Where it runs, which selects a block below. With an `image`, the mode has a default."
        | [| 'local, 'remote, 'k8s, 'disabled |],
      kind
        | doc "service (the default), stateful for pods that each keep their own data, or job."
        | [| 'service, 'stateful, 'job |]
        | optional,
      schedule
        | doc "When a job runs, as in cron. Without it, the job runs once."
        | values.Schedule
        | optional,
      image
        | doc "The image to run. With it, a service of your own gets only what it states."
        | values.Image
        | optional,
      command
        | doc "The program and its first arguments, in place of the image's. `args` follow it."
        | Array Text
        | optional,
      working_dir
        | doc "The folder in which the program starts."
        | values.AbsolutePath
        | optional,
      ports
        | doc "The ports that the program listens on, by name. A number is short for its `port`."
        | Keys values.PortName
        | { _ | all_of [Shorthand "port", PortConfig] }
        | optional,
      local_config
        | doc "Applies when `deployment` is local."
        | SelectedBy "deployment" ['local]
        | LocalServiceConfig
        | optional,
      remote_config
        | doc "Applies when `deployment` is remote."
        | SelectedBy "deployment" ['remote]
        | RemoteServiceConfig
        | optional,
      k8s_config
        | doc "Applies when `deployment` is k8s."
        | SelectedBy "deployment" ['k8s]
        | K8sServiceConfig
        | optional,
      auto_start
        | doc "Whether a local service starts with its machine."
        | Bool
        | default = false,
      health_check
        | doc "How to tell that the service works."
        | HealthCheck
        | optional,
      env_files
        | doc "Files of `NAME=value` lines, relative to this file. `env` wins over them."
        | Array values.Path
        | optional,
      env
        | doc "Environment variables. They may hold `${secret:KEY}` and `${service:NAME.url}`."
        | Keys values.VariableName
        | { _ | Text }
        | optional,
      args
        | doc "Command-line arguments."
        | Array Text
        | optional,
      config
        | doc "Free settings, written to the service's config file."
        | Free
        | { .. }
        | optional,
      depends_on
        | doc "The services that it calls or waits for. A word is short for its `wait`."
        | Keys values.ServiceKey
        | { _ | all_of [Shorthand "wait", Dependency] }
        | optional,
      egress
        | doc "The servers outside the workspace that it calls, by a name of your own."
        | { _ | EgressConfig }
        | optional,
      files
        | doc "Files to put in the container, by their path there."
        | Keys values.MountPath
        | { _ | FileConfig }
        | optional,
      volumes
        | doc "Folders to write in or to share, by name."
        | Keys values.VolumeName
        | { _ | all_of [Shorthand "path", VolumeConfig] }
        | optional,
      resources
        | doc "CPU and memory for the program."
        | K8sResources
        | optional,
      security
        | doc "Who the program runs as, and what it may do."
        | ProcessSecurity
        | optional,
      stop_timeout
        | doc "Seconds that the program has to stop before it is killed."
        | values.Count
        | optional,
      aliases
        | doc "More host names for the service."
        | Array values.ServiceName
        | optional,
      init
        | doc "Programs that run to their end, in this order, before the service starts."
        | Keys values.DnsLabel
        | { _ | Companion }
        | optional,
      sidecars
        | doc "Programs that run beside the service, and share its network."
        | Keys values.DnsLabel
        | { _ | Companion }
        | optional,
    },

  PortConfig
    | doc "One port."
    = {
      port
        | doc "Where the program listens."
        | values.Port,
      service_port
        | doc "Where callers in the cluster find it. Without it, at `port`."
        | values.Port
        | optional,
      publish
        | doc "The port on the host, at which Compose publishes it."
        | values.Port
        | optional,
      protocol
        | doc "The port's protocol."
        | [| 'tcp, 'udp |]
        | default = 'tcp,
    },

  Dependency
    | doc "A service that this one calls or waits for."
    = {
      wait
        | doc "What to wait for before starting."
        | [| 'none, 'started, 'healthy, 'completed |]
        | default = 'started,
      ports
        | doc "The ports that it calls. Without it, those that references name, or else all."
        | Array values.PortName
        | optional,
    },

  EgressConfig
    | doc "A server outside the workspace, by `host` or by `cidr`."
    = {
      host
        | doc "Its name or address. A network policy cannot name a host, and allows its port."
        | values.Host
        | optional,
      cidr
        | doc "Its network."
        | values.Cidr
        | optional,
      port
        | doc "Its port. Without it, every port of the `cidr`."
        | values.Port
        | optional,
      protocol
        | doc "The port's protocol."
        | [| 'tcp, 'udp |]
        | default = 'tcp,
    },

  FileConfig
    | doc "A file, from one of `source`, `content`, `base64` and `secret`."
    = {
      source
        | doc "A file or folder, relative to this file."
        | values.Path
        | optional,
      content
        | doc "The text. It may hold `${service:NAME.url}`."
        | Text
        | optional,
      base64
        | doc "The bytes of a file that is no text."
        | values.Base64
        | optional,
      secret
        | doc "The Secret's value that it holds: `KEY` or `name/key`."
        | values.SecretKey
        | optional,
      mode
        | doc "Its permissions, in octal."
        | Text
        | values.FileMode
        | optional,
    },

  VolumeConfig
    | doc "A folder. A path alone is short for its `path`."
    = {
      path
        | doc "Where the program sees it."
        | values.MountPath,
      type
        | doc "persistent (the default) outlives the pod, scratch and memory do not; or host."
        | [| 'persistent, 'scratch, 'memory, 'host |]
        | optional,
      size
        | doc "Its size. A persistent volume has 1Gi without it."
        | values.StorageSize
        | optional,
      class
        | doc "A persistent volume's StorageClass. Without it, the cluster's default."
        | values.ObjectName
        | optional,
      shared
        | doc "Whether pods on several nodes mount it at once, which its class must allow."
        | Bool
        | optional,
      name
        | doc "The claim's and the Compose volume's own name, to take over one that exists."
        | values.ResourceName
        | optional,
      source
        | doc "A host volume's path: absolute, or relative to this file."
        | values.Path
        | optional,
      from
        | doc "The service whose persistent volume of this name it is."
        | values.ServiceKey
        | optional,
      read_only
        | doc "Whether the program may only read it."
        | Bool
        | optional,
    },

  ProcessSecurity
    | doc "Who a program runs as, and what it may do."
    = {
      user
        | doc "The user's number. In a `restricted` pod it is 1000 without it, else the image's."
        | values.Count
        | optional,
      group
        | doc "The group's number. In a pod it is the user's without it."
        | values.Count
        | optional,
      read_only
        | doc "Whether the program may write nowhere but in its volumes."
        | Bool
        | optional,
      capabilities
        | doc "The Linux capabilities to add."
        | Array values.Capability
        | optional,
    },

  Companion
    | doc "An init step or a sidecar. It starts from the service's image, env, files and volumes."
    = {
      image
        | doc "The image to run."
        | values.Image
        | optional,
      command
        | doc "The program and its first arguments, in place of the image's. `args` follow it."
        | Array Text
        | optional,
      args
        | doc "Command-line arguments."
        | Array Text
        | optional,
      working_dir
        | doc "The folder in which the program starts."
        | values.AbsolutePath
        | optional,
      env
        | doc "More environment variables."
        | Keys values.VariableName
        | { _ | Text }
        | optional,
      files
        | doc "Files to put in the container, by their path there."
        | Keys values.MountPath
        | { _ | FileConfig }
        | optional,
      volumes
        | doc "Folders to write in or to share, by name."
        | Keys values.VolumeName
        | { _ | all_of [Shorthand "path", VolumeConfig] }
        | optional,
      resources
        | doc "CPU and memory. By default a sidecar has the usual, an init step the service's."
        | K8sResources
        | optional,
      security
        | doc "Laid over the service's."
        | ProcessSecurity
        | optional,
    },

  LocalServiceConfig
    | doc "A service that runs on one machine, under systemd or Compose."
    = {
      binary_path
        | doc "The program to run. With it, the service gets a systemd unit."
        | values.ProgramPath
        | optional,
      image
        | doc "The image to run under Compose, in place of the service's own."
        | values.Image
        | optional,
      build
        | doc "How Compose builds the image. A path is short for its `context`."
        | Shorthand "context"
        | BuildConfig
        | optional,
      config_path
        | doc "Where the systemd unit looks for the service's config file."
        | values.FilePath
        | optional,
      data_dir
        | doc "The folder for the service's data. Compose uses a named volume instead."
        | RequiredUnless [["image"], ["local_config", "build"], ["volumes"]]
        | values.Path
        | optional,
      port
        | doc "The port on the host, in place of the main port's `publish`."
        | RequiredUnless [["image"], ["local_config", "build"], ["ports"]]
        | values.Port
        | optional,
      bind_address
        | doc "The address on the host. Compose publishes the port there."
        | values.Address
        | default = "127.0.0.1",
      tls_enabled
        | doc "Whether the service speaks TLS."
        | Bool
        | default = false,
      patch
        | doc "Merged into the Compose service, as an override file would be; `null` deletes."
        | Free
        | Keys (import "compose_keys.ncl").Key
        | { .. }
        | optional,
    },

  BuildConfig
    | doc "An image to build."
    = {
      context
        | doc "The folder, relative to this file, or a git URL."
        | values.Path,
      dockerfile
        | doc "The Dockerfile, relative to the context."
        | values.FilePath
        | optional,
      target
        | doc "The stage to build."
        | values.Name
        | optional,
      args
        | doc "Build arguments."
        | Keys values.VariableName
        | { _ | Text }
        | optional,
    },

  RemoteServiceConfig
    | doc "A service that someone else runs."
    = {
      endpoint
        | doc "The service's URL or host."
        | values.Endpoint,
      port
        | doc "The port, in place of the one that the endpoint gives or implies."
        | values.Port
        | optional,
      tls_enabled
        | doc "Whether to connect with TLS."
        | Bool
        | default = true,
      verify_ssl
        | doc "Whether the server's certificate is checked."
        | Bool
        | default = true,
      timeout
        | doc "Seconds to wait for an answer."
        | values.Seconds
        | default = 30,
      retries
        | doc "How often a failed request is tried again."
        | values.Count
        | default = 3,
    },

  K8sServiceConfig
    | doc "A service that runs in Kubernetes."
    = {
      namespace
        | doc "The namespace of the service's objects."
        | values.DnsLabel
        | default = "provisioning",
      deployment_name
        | doc "The workload's name. By default the service's key, with `_` as `-`."
        | values.DnsLabel,
      service_name
        | doc "The Service's name. By default the service's key, with `_` as `-`."
        | values.ServiceName,
      container_name
        | doc "The container's name, to take over a workload that runs. By default the service's."
        | values.DnsLabel
        | optional,
      replicas
        | doc "The number of pods."
        | values.Count
        | default = 1,
      image
        | doc "The image to run in Kubernetes, in place of the service's own."
        | RequiredUnless [["image"]]
        | values.Image
        | optional,
      image_pull_policy
        | doc "When a node pulls the image."
        | [| 'Always, 'IfNotPresent, 'Never |]
        | default = 'IfNotPresent,
      image_pull_secret
        | doc "The name of the Secret that holds the registry's credentials."
        | values.ObjectName
        | optional,
      port
        | doc "The main port's `service_port`. Without `ports`, the program listens there too."
        | values.Port
        | optional,
      resources
        | doc "CPU and memory, over the service's own. Without either, the fields' defaults apply."
        | K8sResources
        | optional,
      storage
        | doc "A persistent volume."
        | K8sStorage
        | optional,
      autoscale
        | doc "Lets the number of pods follow the load, in place of `replicas`."
        | Autoscale
        | optional,
      service_type
        | doc "How the Service is reached. The default is ClusterIP."
        | [| 'ClusterIP, 'NodePort, 'LoadBalancer |]
        | optional,
      ingress
        | doc "A way in from outside the cluster."
        | K8sIngress
        | optional,
      selector
        | doc "The pods' labels, only to take over a workload that runs: they cannot change."
        | Keys values.LabelKey
        | { _ | all_of [Text, values.LabelValue] }
        | optional,
      wait_image
        | doc "An image with `sh` and `nc`. With it, the pod waits for each `healthy` dependency."
        | values.Image
        | optional,
      patch
        | doc "Merged into the workload, with lists by Kubernetes' own keys; `null` deletes."
        | Free
        | { .. }
        | optional,
      patches
        | doc "Merged into the service's other objects, by kind."
        | Keys (Choice (std.record.fields patchable))
        | { _ | all_of [Free, { .. }] }
        | optional,
    },

  Autoscale
    | doc "A HorizontalPodAutoscaler."
    = {
      min
        | doc "The fewest pods."
        | values.PositiveCount
        | default = 1,
      max
        | doc "The most pods. A quota counts this many."
        | values.PositiveCount,
      cpu
        | doc "The CPU use to aim for, in percent of the request. Without either aim, 80."
        | values.PositiveCount
        | optional,
      memory
        | doc "The memory use to aim for, in percent of the request."
        | values.PositiveCount
        | optional,
    },

  K8sResources
    | doc "CPU and memory for one pod."
    = {
      cpu_request
        | doc "The CPU that is set aside for the pod."
        | values.Cpu
        | default = "100m",
      cpu_limit
        | doc "The most CPU that the pod may use, or none."
        | values.CpuLimit
        | default = "500m",
      memory_request
        | doc "The memory that is set aside for the pod."
        | values.Memory
        | default = "128Mi",
      memory_limit
        | doc "The most memory that the pod may use, or none."
        | values.MemoryLimit
        | default = "512Mi",
    },

  K8sStorage
    | doc "A volume that outlives the pod. One pod uses it at a time."
    = {
      size
        | doc "The volume's size."
        | values.StorageSize
        | default = "1Gi",
      mount_path
        | doc "Where the container sees the volume. Without it, at the service's data folder."
        | values.MountPath
        | optional,
      class
        | doc "The StorageClass. Without it, the cluster's default."
        | values.ObjectName
        | optional,
    },

  K8sIngress
    | doc "A host name that leads to the service."
    = {
      host
        | doc "The host name."
        | values.HostName,
      class
        | doc "The IngressClass. Without it, the cluster's default."
        | values.ObjectName
        | optional,
      tls_secret
        | doc "The name of the Secret that holds the host's certificate. It turns TLS on."
        | values.ObjectName
        | optional,
      port
        | doc "The port, by name or number. Without it, the only one or `http`."
        | values.PortChoice
        | optional,
      path
        | doc "The prefix of the paths that lead here. Without it, all do."
        | values.RoutePath
        | optional,
      gateway
        | doc "A Gateway, as `name` or `namespace/name`: an HTTPRoute in place of an Ingress."
        | values.GatewayName
        | optional,
    },

  HealthCheck
    | doc "What a working service answers: an HTTP request, unless another check is given."
    = {
      enabled
        | doc "Whether the check runs."
        | Bool
        | default = true,
      endpoint
        | doc "The path to request."
        | values.UrlPath
        | default = "/health",
      port
        | doc "The port of `endpoint`, by name or number. Without it, the only one or `http`."
        | values.PortChoice
        | optional,
      headers
        | doc "Headers to send with the request."
        | Keys values.HeaderName
        | { _ | all_of [Text, values.Name] }
        | optional,
      tcp
        | doc "A port that accepts connections, in place of `endpoint`."
        | values.PortChoice
        | optional,
      grpc
        | doc "A port that answers gRPC's health check, in place of `endpoint`."
        | values.PortChoice
        | optional,
      command
        | doc "A program that exits with 0, in place of `endpoint`."
        | Array Text
        | optional,
      start_period
        | doc "Seconds that the service may take to start. In Kubernetes it has 300 without it."
        | values.WholeSeconds
        | optional,
      interval
        | doc "Seconds between checks."
        | values.WholeSeconds
        | default = 10,
      timeout
        | doc "Seconds to wait for an answer."
        | values.WholeSeconds
        | default = 5,
      healthy_threshold
        | doc "Successes in a row after which the service gets traffic."
        | values.PositiveCount
        | default = 2,
      unhealthy_threshold
        | doc "Failures in a row after which the service counts as broken."
        | values.PositiveCount
        | default = 3,
      liveness
        | doc "Another check for when to restart the service. Without it, this one serves."
        | LivenessCheck
        | optional,
    },

  LivenessCheck
    | doc "What it leaves out is as in the health check."
    = {
      enabled
        | doc "With false, the service is never restarted for its health."
        | Bool
        | optional,
      endpoint
        | doc "The path to request."
        | values.UrlPath
        | optional,
      port
        | doc "The port of `endpoint`, by name or number. Without it, the only one or `http`."
        | values.PortChoice
        | optional,
      headers
        | doc "Headers to send with the request."
        | Keys values.HeaderName
        | { _ | all_of [Text, values.Name] }
        | optional,
      tcp
        | doc "A port that accepts connections, in place of `endpoint`."
        | values.PortChoice
        | optional,
      grpc
        | doc "A port that answers gRPC's health check, in place of `endpoint`."
        | values.PortChoice
        | optional,
      command
        | doc "A program that exits with 0, in place of `endpoint`."
        | Array Text
        | optional,
      interval
        | doc "Seconds between checks."
        | values.WholeSeconds
        | optional,
      timeout
        | doc "Seconds to wait for an answer."
        | values.WholeSeconds
        | optional,
      unhealthy_threshold
        | doc "Failures in a row after which the service is restarted."
        | values.PositiveCount
        | optional,
    },
}
