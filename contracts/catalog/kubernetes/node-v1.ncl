# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let values = import "values.ncl" in
let lib = import "../../lib.ncl" in
let keys = import "keys.ncl" in
let text = import "text.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let text-or-empty = import "text-or-empty.ncl" in
let pods = import "pods.ncl" in
let rec
  Overhead = {
    podFixed
      | lib.Nullable (std.contract.all_of [
        keys.ContainerResource,
        { _ | lib.Nullable values.Amount },
      ])
      | optional,
  },

  RuntimeClass = {
    apiVersion | lib.Nullable String | optional,
    handler | text.DnsLabel,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    overhead | lib.Nullable Overhead | optional,
    scheduling | lib.Nullable Scheduling | optional,
  },

  Scheduling = {
    nodeSelector
      | lib.Nullable (std.contract.all_of [
        keys.LabelKey,
        { _ | lib.Nullable text-or-empty.LabelValue },
      ])
      | optional,
    tolerations | lib.Nullable (Array (lib.Nullable pods.Toleration)) | optional,
  },

  RuntimeClassList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array RuntimeClass) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include Overhead,
  include RuntimeClass,
  include RuntimeClassList,
  include Scheduling,
}
