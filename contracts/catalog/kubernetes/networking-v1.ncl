# Generated from Kubernetes v1.34.3 by scripts/generate_kubernetes.py.
let lib = import "../../lib.ncl" in
let pods = import "pods.ncl" in
let text = import "text.ncl" in
let text-or-empty = import "text-or-empty.ncl" in
let values = import "values.ncl" in
let meta-v1 = import "meta-v1.ncl" in
let rec
  HTTPIngressPath = {
    backend | IngressBackend,
    path | lib.Nullable String | optional,
    pathType | lib.Choice ["Exact", "ImplementationSpecific", "Prefix"],
  },

  IngressBackend = {
    resource | lib.Nullable pods.TypedLocalObjectReference | optional,
    service | lib.Nullable IngressServiceBackend | optional,
  },

  IngressServiceBackend = { name | text.Identifier, port | ServiceBackendPort },

  ServiceBackendPort = {
    name | lib.Nullable text-or-empty.PortName | optional,
    number | lib.Nullable values.PortOrZero | optional,
  },

  HTTPIngressRuleValue = { paths | Array HTTPIngressPath | lib.Length { min = 1 } },

  IPAddress = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable IPAddressSpec | optional,
  },

  IPAddressSpec = { parentRef | ParentReference },

  ParentReference = {
    group | lib.Nullable String | optional,
    name | text.Text,
    namespace | lib.Nullable String | optional,
    resource | text.Text,
  },

  IPAddressList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array IPAddress) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  IPBlock = { cidr | text.Cidr, except | lib.Nullable (Array text.Cidr) | optional },

  Ingress = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | IngressSpec,
    status | lib.Nullable IngressStatus | optional,
  },

  IngressSpec = {
    defaultBackend | lib.Nullable IngressBackend | optional,
    ingressClassName | lib.Nullable text.Name | optional,
    rules | lib.Nullable (Array (lib.Nullable IngressRule)) | optional,
    tls | lib.Nullable (Array (lib.Nullable IngressTLS)) | optional,
  },

  IngressRule = {
    host | lib.Nullable text-or-empty.Host | optional,
    http | lib.Nullable HTTPIngressRuleValue | optional,
  },

  IngressTLS = {
    hosts | lib.Nullable (Array text.Host) | optional,
    secretName | lib.Nullable text-or-empty.Name | optional,
  },

  IngressStatus = { loadBalancer | lib.Nullable IngressLoadBalancerStatus | optional },

  IngressLoadBalancerStatus = {
    ingress | lib.Nullable (Array (lib.Nullable IngressLoadBalancerIngress)) | optional,
  },

  IngressLoadBalancerIngress = {
    hostname | lib.Nullable String | optional,
    ip | lib.Nullable String | optional,
    ports | lib.Nullable (Array (lib.Nullable IngressPortStatus)) | optional,
  },

  IngressPortStatus = {
    error | lib.Nullable String | optional,
    port | lib.Nullable values.Int32 | optional,
    protocol | lib.Nullable (lib.Choice ["SCTP", "TCP", "UDP", ""]) | optional,
  },

  IngressClass = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | IngressClassSpec,
  },

  IngressClassSpec = {
    controller | text.Controller,
    parameters | lib.Nullable IngressClassParametersReference | optional,
  },

  IngressClassParametersReference = {
    apiGroup | lib.Nullable text.Name | optional,
    kind | text.PathSegment,
    name | text.PathSegment,
    namespace | lib.Nullable text.DnsLabel | optional,
    scope | lib.Nullable (lib.Choice ["Cluster", "Namespace"]) | optional,
  },

  IngressClassList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array IngressClass) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  IngressList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array Ingress) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  NetworkPolicy = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | lib.Nullable NetworkPolicySpec | optional,
  },

  NetworkPolicySpec = {
    egress | lib.Nullable (Array (lib.Nullable NetworkPolicyEgressRule)) | optional,
    ingress | lib.Nullable (Array (lib.Nullable NetworkPolicyIngressRule)) | optional,
    podSelector | lib.Nullable meta-v1.LabelSelector | optional,
    policyTypes
      | lib.Nullable (std.contract.all_of [
        Array (lib.Choice ["Egress", "Ingress"]),
        lib.Length { max = 2 },
      ])
      | optional,
  },

  NetworkPolicyEgressRule = {
    ports | lib.Nullable (Array (lib.Nullable NetworkPolicyPort)) | optional,
    to | lib.Nullable (Array (lib.Nullable NetworkPolicyPeer)) | optional,
  },

  NetworkPolicyPort = {
    endPort | lib.Nullable values.Port | optional,
    port | lib.Nullable values.PortOrName | optional,
    protocol | lib.Nullable (lib.Choice ["SCTP", "TCP", "UDP"]) | optional,
  },

  NetworkPolicyPeer = {
    ipBlock | lib.Nullable IPBlock | optional,
    namespaceSelector | lib.Nullable meta-v1.LabelSelector | optional,
    podSelector | lib.Nullable meta-v1.LabelSelector | optional,
  },

  NetworkPolicyIngressRule = {
    from | lib.Nullable (Array (lib.Nullable NetworkPolicyPeer)) | optional,
    ports | lib.Nullable (Array (lib.Nullable NetworkPolicyPort)) | optional,
  },

  NetworkPolicyList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array NetworkPolicy) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  },

  ServiceCIDR = {
    apiVersion | lib.Nullable String | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ObjectMeta | optional,
    spec | ServiceCIDRSpec,
    status | lib.Nullable ServiceCIDRStatus | optional,
  },

  ServiceCIDRSpec = { cidrs | Array text.Cidr | lib.Length { min = 1 } },

  ServiceCIDRStatus = {
    conditions | lib.Nullable (Array (lib.Nullable meta-v1.Condition)) | optional,
  },

  ServiceCIDRList = {
    apiVersion | lib.Nullable String | optional,
    items | lib.Nullable (Array ServiceCIDR) | optional,
    kind | lib.Nullable String | optional,
    metadata | lib.Nullable meta-v1.ListMeta | optional,
  }
in
{
  include HTTPIngressPath,
  include HTTPIngressRuleValue,
  include IPAddress,
  include IPAddressList,
  include IPAddressSpec,
  include IPBlock,
  include Ingress,
  include IngressBackend,
  include IngressClass,
  include IngressClassList,
  include IngressClassParametersReference,
  include IngressClassSpec,
  include IngressList,
  include IngressLoadBalancerIngress,
  include IngressLoadBalancerStatus,
  include IngressPortStatus,
  include IngressRule,
  include IngressServiceBackend,
  include IngressSpec,
  include IngressStatus,
  include IngressTLS,
  include NetworkPolicy,
  include NetworkPolicyEgressRule,
  include NetworkPolicyIngressRule,
  include NetworkPolicyList,
  include NetworkPolicyPeer,
  include NetworkPolicyPort,
  include NetworkPolicySpec,
  include ParentReference,
  include ServiceBackendPort,
  include ServiceCIDR,
  include ServiceCIDRList,
  include ServiceCIDRSpec,
  include ServiceCIDRStatus,
}
