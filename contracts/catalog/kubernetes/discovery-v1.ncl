# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let text = import "text.ncl" in
let core-v1 = import "core-v1.ncl" in
let text-or-empty = import "text-or-empty.ncl" in
let values = import "values.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let rec
  Endpoint = {
    addresses | Array (lib.Nullable String) | lib.Length { min = 1, max = 100 },
    conditions | lib.Nullable EndpointConditions | optional,
    deprecatedTopology | lib.Nullable { _ | lib.Nullable String } | optional,
    hints | lib.Nullable EndpointHints | optional,
    hostname | lib.Nullable text.DnsLabel | optional,
    nodeName | lib.Nullable text.Name | optional,
    targetRef | lib.Nullable core-v1.ObjectReference | optional,
    zone | lib.Nullable String | optional,
  },

  EndpointConditions = {
    ready | lib.Nullable Bool | optional,
    serving | lib.Nullable Bool | optional,
    terminating | lib.Nullable Bool | optional,
  },

  EndpointHints = {
    forNodes
      | lib.Nullable (std.contract.all_of [Array ForNode, lib.Length { max = 8 }])
      | optional,
    forZones
      | lib.Nullable (std.contract.all_of [Array (lib.Nullable ForZone), lib.Length { max = 8 }])
      | optional,
  },

  ForNode = { name | text.Name },

  ForZone = { name | lib.Nullable text-or-empty.LabelValue | optional },

  EndpointPort = {
    appProtocol | lib.Nullable text.LabelKey | optional,
    name | lib.Nullable text-or-empty.DnsLabel | optional,
    port | lib.Nullable values.Int32 | optional,
    protocol | lib.Nullable (lib.Choice ["SCTP", "TCP", "UDP"]) | optional,
  },

  EndpointSlice = {
    addressType | lib.Choice ["FQDN", "IPv4", "IPv6"],
    apiVersion | lib.Nullable String | optional,
    endpoints
      | lib.Nullable (std.contract.all_of [Array Endpoint, lib.Length { max = 1000 }])
      | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    ports | lib.Nullable (Array (lib.Nullable EndpointPort)) | optional,
  },

  EndpointSliceList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array EndpointSlice) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include Endpoint,
  include EndpointConditions,
  include EndpointHints,
  include EndpointPort,
  include EndpointSlice,
  include EndpointSliceList,
  include ForNode,
  include ForZone,
}
