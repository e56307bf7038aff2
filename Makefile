PYTHON ?= python3
# Not ?=: some shells export HOST, which must not take the server off loopback.
HOST = 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet

PYTEST := $(BIN)/python -m pytest -n auto --dist worksteal
# Without bytecode, every process would compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve test test-fast test-postgres test-js test-release lint lint-js generate bench lock

serve: .venv/run.ok
	@exec $(BIN)/python -m scorekeeper serve --host $(HOST) --port $(PORT)

test: .venv/dev.ok
	$(PYTEST) $(ARGS)

# Leaves out the long random tests, and those that start a browser, a server or a command.
test-fast: .venv/dev.ok
	$(PYTEST) -m "not slow" $(ARGS)

# The tests that open a database, on a throw-away PostgreSQL. Needs PostgreSQL's programs.
test-postgres: .venv/dev.ok
	$(BIN)/python -m tests.support.postgres $(PYTEST) -m "database and not browser" $(ARGS)

# Installs the package, and generates clients from openapi.yaml. Needs the network, git and npm.
test-release: .venv/release.ok
	$(PYTEST) tests/release $(ARGS)

lint: .venv/dev.ok
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# These three need npm.
lint-js: node_modules/installed.ok
	npm run --silent lint

test-js: node_modules/installed.ok
	npm test --silent

# Rewrites openapi.yaml, the client's types and the tables in docs/ from their declarations.
generate: .venv/dev.ok node_modules/installed.ok
	$(BIN)/python -m scripts.generate
	npm run --silent types

# Needs wrk.
bench: .venv/run.ok
	$(BIN)/python -m benchmarks.throughput $(ARGS)

# Needs uv. ARGS=--upgrade moves the pins.
LOCK := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) $(ARGS) --group dev --group release -o requirements/release.txt
	$(LOCK) $(ARGS) --group dev -c requirements/release.txt -o requirements/dev.txt
	$(LOCK) $(ARGS) -c requirements/dev.txt -o requirements/run.txt

.venv/made.ok:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "scorekeeper needs Python 3.11 or newer; name one with PYTHON=")'
	$(PYTHON) -m venv .venv
	@touch $@

# Each file pins every package that it needs, so pip has nothing to resolve.
.venv/run.ok .venv/dev.ok .venv/release.ok: .venv/%.ok: requirements/%.txt .venv/made.ok
	$(PIP) install --no-compile --no-deps -r $<
	@touch $@

node_modules/installed.ok: package-lock.json
	npm ci --silent
	@touch $@
