apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- kubernetes/00-namespaces.yaml
- kubernetes/20-network.yaml
- kubernetes/30-cart.yaml
- kubernetes/30-web.yaml
