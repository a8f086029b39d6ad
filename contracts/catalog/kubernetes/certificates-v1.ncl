# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let values = import "values.ncl" in
let text = import "text.ncl" in
let rec
  CertificateSigningRequest = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | CertificateSigningRequestSpec,
    status | lib.Nullable CertificateSigningRequestStatus | optional,
  },

  CertificateSigningRequestSpec = {
    expirationSeconds
      | lib.Nullable (lib.Bounded { min = 600, max = 2147483647, whole = true })
      | optional,
    extra | lib.Nullable { _ | lib.Nullable (Array String) } | optional,
    groups | lib.Nullable (Array (lib.Nullable String)) | optional,
    request | values.Bytes,
    signerName | text.Text,
    uid | lib.Nullable String | optional,
    usages
      | Array (lib.Choice [
        "any", "cert sign", "client auth", "code signing", "content commitment", "crl sign",
        "data encipherment", "decipher only", "digital signature", "email protection",
        "encipher only", "ipsec end system", "ipsec tunnel", "ipsec user", "key agreement",
        "key encipherment", "microsoft sgc", "netscape sgc", "ocsp signing", "s/mime",
        "server auth", "signing", "timestamping",
      ])
      | lib.Length { min = 1 },
    username | lib.Nullable String | optional,
  },

  CertificateSigningRequestStatus = {
    certificate | lib.Nullable values.Bytes | optional,
    conditions | lib.Nullable (Array (lib.Nullable CertificateSigningRequestCondition)) | optional,
  },

  CertificateSigningRequestCondition = {
    lastTransitionTime | lib.Nullable values.Time | optional,
    lastUpdateTime | lib.Nullable values.Time | optional,
    message | lib.Nullable String | optional,
    reason | lib.Nullable String | optional,
    status | lib.Nullable String | optional,
    type | lib.Nullable String | optional,
  },

  CertificateSigningRequestList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array CertificateSigningRequest) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include CertificateSigningRequest,
  include CertificateSigningRequestCondition,
  include CertificateSigningRequestList,
  include CertificateSigningRequestSpec,
  include CertificateSigningRequestStatus,
}
