# Each target first installs what it needs into a virtual environment. PYTHON must be 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BENCH_VENV ?= .venv-bench

.PHONY: demo test lint schema bench

demo: $(VENV)/.has-run
	$(VENV)/bin/moderator demo

test: $(VENV)/.has-test
	$(VENV)/bin/pytest -n auto

lint: $(VENV)/.has-lint node_modules/.has-lint
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy --strict moderator
	$(VENV)/bin/lint-imports
	node_modules/.bin/eslint --max-warnings 0

# After any change to the events or to an edition's keys.
schema: $(VENV)/.has-run
	$(VENV)/bin/python -m tools.log_schema

# Apart, so that what the comparison installs cannot slow the product's imports.
bench: $(BENCH_VENV)/.has-bench
	$(BENCH_VENV)/bin/python -m tests.benchmarks

$(VENV)/.has-run: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.has-test $(VENV)/.has-lint: $(VENV)/.has-%: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

node_modules/.has-lint: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

$(BENCH_VENV)/.has-bench: pyproject.toml | $(BENCH_VENV)/bin/pip
	$(BENCH_VENV)/bin/pip install --quiet --disable-pip-version-check --editable '.[bench]'
	@touch $@

$(VENV)/bin/pip $(BENCH_VENV)/bin/pip: %/bin/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $*
