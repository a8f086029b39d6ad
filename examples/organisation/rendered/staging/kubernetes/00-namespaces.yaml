apiVersion: v1
kind: Namespace
metadata:
  name: shop-staging
  labels:
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
