# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let values = import "values.ncl" in
let text = import "text.ncl" in
let rec
  APIService = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | APIServiceSpec,
    status | lib.Nullable APIServiceStatus | optional,
  },

  APIServiceSpec = {
    caBundle | lib.Nullable values.Bytes | optional,
    group | lib.Nullable String | optional,
    groupPriorityMinimum | lib.Bounded { min = 1, max = 20000, whole = true },
    insecureSkipTLSVerify | lib.Nullable Bool | optional,
    service | lib.Nullable ServiceReference | optional,
    version | text.Identifier,
    versionPriority | lib.Bounded { min = 1, max = 1000, whole = true },
  },

  ServiceReference = {
    name | lib.Nullable String | optional,
    namespace | lib.Nullable String | optional,
    port | lib.Nullable values.Port | optional,
  },

  APIServiceStatus = {
    conditions | lib.Nullable (Array (lib.Nullable APIServiceCondition)) | optional,
  },

  APIServiceCondition = {
    lastTransitionTime | lib.Nullable values.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  APIServiceList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array APIService) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include APIService,
  include APIServiceCondition,
  include APIServiceList,
  include APIServiceSpec,
  include APIServiceStatus,
  include ServiceReference,
}
