# Well-known kinds outside the catalog that have no namespace, as "group/Kind", for workspaces that
# do not have their CRDs.
[
  "admissionregistration.k8s.io/MutatingAdmissionPolicy",
  "admissionregistration.k8s.io/MutatingAdmissionPolicyBinding",
  "argoproj.io/ClusterAnalysisTemplate",
  "argoproj.io/ClusterWorkflowTemplate",
  "cert-manager.io/ClusterIssuer",
  "certificates.k8s.io/ClusterTrustBundle",
  "cilium.io/CiliumClusterwideNetworkPolicy",
  "external-secrets.io/ClusterExternalSecret",
  "external-secrets.io/ClusterSecretStore",
  "gateway.networking.k8s.io/GatewayClass",
  "karpenter.k8s.aws/EC2NodeClass",
  "karpenter.sh/NodePool",
  "keda.sh/ClusterTriggerAuthentication",
  "kueue.x-k8s.io/ClusterQueue",
  "kyverno.io/ClusterPolicy",
  "postgresql.cnpg.io/ClusterImageCatalog",
  "snapshot.storage.k8s.io/VolumeSnapshotClass",
  "snapshot.storage.k8s.io/VolumeSnapshotContent",
]
