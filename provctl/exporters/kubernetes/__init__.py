"""The Kubernetes target. `manifests` is the way in."""
