PYTHON ?= python3
BIN := .venv/bin

.PHONY: run cluster test install client library compiled lint lint-python lint-client bench bench-all docs

run: install
	$(BIN)/twistd -n gamed $(ARGS)

cluster: install .venv/installed-cluster
	exec $(BIN)/python -m gamed.ctl.trial $(ARGS)

test: install
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(ARGS)

install: client compiled

client: .venv/installed node_modules/.package-lock.json
	$(BIN)/python bundle.py

library: client
	npm pack ./web/client/library

compiled: .venv/installed
	$(BIN)/python -m gamed.compiled
	$(BIN)/gamedctl compile

lint: lint-python lint-client

lint-python: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-client: client
	npx tsc
	npx tsc --project tools
	npx biome ci
	node tools/compat tsconfig.json web/static/*.css gamed/*/*/static/*.css

bench: install
	$(BIN)/python -m bench.versus cost

bench-all: bench
	$(BIN)/python -m bench.versus scale capacity
	$(BIN)/python -m bench.idle_lobby
	$(BIN)/python -m bench.plaza_crowd
	$(BIN)/python -m bench.first_visit
	$(BIN)/python -m bench.fencing_grid
	$(BIN)/python -m bench.puzzles
	$(BIN)/python -m bench.endgame_balance
	$(BIN)/python -m bench.lobby_crowd
	$(BIN)/python -m bench.long_history
	$(BIN)/python -m bench.community
	$(BIN)/python -m bench.checkpoint_cost
	$(BIN)/python -m bench.swiss
	$(BIN)/python -m bench.schedules
	$(BIN)/python -m bench.cluster
	$(BIN)/python -m bench.neighbours
	$(BIN)/python -m bench.kills
	$(BIN)/python -m bench.soak

docs: .venv/installed
	$(BIN)/python -m gamed.ctl.reference docs/protocol.md

# A default editable install would hide twisted/plugins from twistd.
.venv/installed: setup.cfg pyproject.toml
	@$(PYTHON) -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "gamed needs Python 3.11 or later with venv (Debian: python3-venv)"; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]' --config-settings editable_mode=compat
	touch $@

.venv/installed-cluster: .venv/installed
	$(BIN)/pip install --quiet --editable '.[cluster]' --config-settings editable_mode=compat
	touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "gamed needs Node.js and npm (Debian: npm)"; exit 1; }
	npm ci --no-audit --no-fund
