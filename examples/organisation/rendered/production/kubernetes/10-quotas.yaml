apiVersion: v1
kind: ResourceQuota
metadata:
  name: provisioning
  namespace: shop
  labels:
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop
    app.kubernetes.io/managed-by: provctl
spec:
  hard:
    requests.cpu: '512'
    limits.cpu: '512'
    requests.memory: 2048Gi
    limits.memory: 2048Gi
---
apiVersion: v1
kind: LimitRange
metadata:
  name: provisioning
  namespace: shop
  labels:
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop
    app.kubernetes.io/managed-by: provctl
spec:
  limits:
  - type: Container
    default:
      cpu: 500m
      memory: 512Mi
    defaultRequest:
      cpu: 100m
      memory: 128Mi
