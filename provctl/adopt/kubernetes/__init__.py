"""Reads Kubernetes manifests. `app` is the way in."""
