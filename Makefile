PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraint requirements.lock

.PHONY: install install-dev install-oracles demo test test-fast lint lock

install: .venv/installed
install-dev: .venv/installed-dev

.venv/installed: requirements.lock pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock uv
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dask,embeddings]' --group dev
	touch $@

# Apart from the rest because it needs a C compiler. Without it, the tests that compare with it are skipped.
install-oracles: install
	$(INSTALL) --group oracles

demo: install
	$(BIN)/hottopic run examples/week.csv --collection demo

test: install-dev
	$(BIN)/pytest --numprocesses 2 --dist worksteal

test-fast: install-dev
	$(BIN)/pytest -m "not slow" --numprocesses 2 --dist worksteal

lint: install-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lock: install
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev --group oracles pyproject.toml --output-file requirements.lock
