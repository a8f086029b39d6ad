"""Turns a Compose file or Kubernetes manifests into a workspace.

`compose` and `kubernetes` each fill a `Draft`. `secrets` and `addresses` put references in it,
`settle` has it judged, `tidy` shortens it and `text` writes it.
"""
