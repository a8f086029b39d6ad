"""The rules that a CRD states in CEL, under `x-kubernetes-validations`."""
