# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let values = import "values.ncl" in
let rec
  Lease = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable LeaseSpec | optional,
  },

  LeaseSpec = {
    acquireTime | lib.Nullable values.MicroTime | optional,
    holderIdentity | lib.Nullable String | optional,
    leaseDurationSeconds | lib.Nullable values.Positive | optional,
    leaseTransitions | lib.Nullable values.Count | optional,
    preferredHolder | lib.Nullable String | optional,
    renewTime | lib.Nullable values.MicroTime | optional,
    strategy | lib.Nullable String | optional,
  },

  LeaseList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Lease) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include Lease,
  include LeaseList,
  include LeaseSpec,
}
