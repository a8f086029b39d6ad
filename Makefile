# Each target builds the virtual environment that it needs.
PYTHON ?= python3

.PHONY: demo test lint benchmark

demo: .venv/ready
	@.venv/bin/provctl render --mode enterprise

test: .venv-dev/ready
	.venv-dev/bin/pytest --numprocesses auto --dist loadgroup

lint: .venv-dev/ready
	.venv-dev/bin/ruff check
	.venv-dev/bin/ruff format --check
	.venv-dev/bin/mypy
	.venv-dev/bin/lint-imports

benchmark: .venv-dev/ready
	PATH="$$PATH:$(CURDIR)/.tools/bin" .venv-dev/bin/python -m benchmarks

# These print to standard error, so that `make demo > platform.yaml` holds only the manifests.
.venv/ready: pyproject.toml
	@$(PYTHON) -m venv .venv >&2
	@.venv/bin/pip install --quiet --disable-pip-version-check --editable . >&2
	@.venv/bin/python -m compileall -q provctl >&2
	@touch $@

.venv-dev/ready: pyproject.toml
	$(PYTHON) -m venv .venv-dev
	.venv-dev/bin/pip install --quiet --disable-pip-version-check --editable '.[test,lint]'
	.venv-dev/bin/python -m compileall -q provctl
	touch $@
