# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let values = import "values.ncl" in
let rec
  BoundObjectReference = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    name | lib.Nullable String | optional,
    uid | lib.Nullable String | optional,
  },

  SelfSubjectReview = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    status | lib.Nullable SelfSubjectReviewStatus | optional,
  },

  SelfSubjectReviewStatus = { userInfo | lib.Nullable UserInfo | optional },

  UserInfo = {
    extra | lib.Nullable { _ | lib.Nullable (Array String) } | optional,
    groups | lib.Nullable (Array (lib.Nullable String)) | optional,
    uid | lib.Nullable String | optional,
    username | lib.Nullable String | optional,
  },

  TokenRequest = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable TokenRequestSpec | optional,
    status | lib.Nullable TokenRequestStatus | optional,
  },

  TokenRequestSpec = {
    audiences | lib.Nullable (Array (lib.Nullable String)) | optional,
    boundObjectRef | lib.Nullable BoundObjectReference | optional,
    expirationSeconds | lib.Nullable values.Int64 | optional,
  },

  TokenRequestStatus = {
    expirationTimestamp | lib.Nullable values.Time | optional,
    token | lib.Nullable String | optional,
  },

  TokenReview = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | TokenReviewSpec,
    status | lib.Nullable TokenReviewStatus | optional,
  },

  TokenReviewSpec = {
    audiences | lib.Nullable (Array (lib.Nullable String)) | optional,
    token | lib.Nullable String | optional,
  },

  TokenReviewStatus = {
    audiences | lib.Nullable (Array (lib.Nullable String)) | optional,
    authenticated | lib.Nullable Bool | optional,
    error | lib.Nullable String | optional,
    user | lib.Nullable UserInfo | optional,
  }
in
{
  include BoundObjectReference,
  include SelfSubjectReview,
  include SelfSubjectReviewStatus,
  include TokenRequest,
  include TokenRequestSpec,
  include TokenRequestStatus,
  include TokenReview,
  include TokenReviewSpec,
  include TokenReviewStatus,
  include UserInfo,
}
