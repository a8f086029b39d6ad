apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: default-deny
  namespace: shop-staging
  labels:
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
spec:
  podSelector: {}
  policyTypes:
  - Ingress
  - Egress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: allow-dns
  namespace: shop-staging
  labels:
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
spec:
  podSelector: {}
  policyTypes:
  - Egress
  egress:
  - to:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: kube-system
    ports:
    - protocol: UDP
      port: 53
    - protocol: TCP
      port: 53
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: allow-platform
  namespace: shop-staging
  labels:
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
spec:
  podSelector: {}
  policyTypes:
  - Ingress
  - Egress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: allow-ingress-cart
  namespace: shop-staging
  labels:
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: cart
      app.kubernetes.io/part-of: provisioning
  policyTypes:
  - Ingress
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: web
          app.kubernetes.io/part-of: provisioning
    ports:
    - protocol: TCP
      port: 8080
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: allow-egress-cart
  namespace: shop-staging
  labels:
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: cart
      app.kubernetes.io/part-of: provisioning
  policyTypes:
  - Egress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: allow-ingress-web
  namespace: shop-staging
  labels:
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: web
      app.kubernetes.io/part-of: provisioning
  policyTypes:
  - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: allow-egress-web
  namespace: shop-staging
  labels:
    app.kubernetes.io/part-of: provisioning
    app.kubernetes.io/instance: shop-staging
    app.kubernetes.io/managed-by: provctl
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: web
      app.kubernetes.io/part-of: provisioning
  policyTypes:
  - Egress
  egress:
  - to:
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: cart
          app.kubernetes.io/part-of: provisioning
    ports:
    - protocol: TCP
      port: 8080
