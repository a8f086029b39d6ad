name: provctl
on: pull_request
permissions: {contents: read}
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 2}  # the merge, and the target branch as HEAD^
      - run: pipx install "${{ vars.PROVCTL_SOURCE }}"
      - run: provctl validate envs --strict --report github
      - run: provctl test --strict --report github
      - run: provctl render envs --all --target kubernetes --out rendered --check
      - run: provctl diff HEAD^ envs --all --format markdown >> "$GITHUB_STEP_SUMMARY"
      - run: provctl diff HEAD^ envs --all --rendered --format markdown >> "$GITHUB_STEP_SUMMARY"
