# A workspace also depends on its bases, policies and imports, which may be changed or deleted
# without it. So the workspace hooks take no file names, and look at the whole repository.
- id: provctl-validate
  name: provctl validate
  description: Check every workspace against its mode's contracts and rules.
  entry: provctl validate --tracked workspace
  language: python
  pass_filenames: false
  always_run: true

- id: provctl-fix
  name: provctl validate --fix
  description: Mend what has only one plausible reading, and report the rest.
  entry: provctl validate --fix --tracked workspace
  language: python
  pass_filenames: false
  always_run: true

- id: provctl-render-check
  name: provctl render --check
  description: Fail when the rendered folder no longer matches its workspace.
  entry: provctl render --check --tracked
  # For a whole repository: args: [envs, --all, --out, rendered]
  args: [--out, rendered]
  language: python
  pass_filenames: false
  always_run: true

- id: provctl-test
  name: provctl test
  description: Run the tests of every policy.
  entry: provctl test
  language: python
  pass_filenames: false
  always_run: true

- id: provctl-contract
  name: provctl validate --contract
  description: Check changed data files against the contract that `args` names.
  entry: provctl validate --only-manifests
  args: [--contract, kubernetes]
  language: python
  types_or: [yaml, json, toml]
  exclude: (^|/)(\.[^/]*|kustomization\.yaml)$
  require_serial: true
