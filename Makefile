PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test lint wheel-trial bench

demo: .venv/installed
	$(BIN)/azul-records validate examples/games examples/corpus.jsonl.gz
	$(BIN)/azul-records validate examples/faults/color-on-wall.json; test $$? = 1
	$(BIN)/azul-records replay examples/games/two-players.json --at 3.4
	$(BIN)/azul-records replay examples/games/two-players.json -o out/game.html
	$(BIN)/azul-records report examples/corpus.jsonl.gz -o out/report.html
	@echo
	@echo "Now open the analysis board: $(BIN)/azul-records board"

test: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile --quiet

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

wheel-trial: .venv/installed-dev
	bash .ci/wheel-trial

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.throughput
	$(BIN)/python -m benchmarks.lanes
	$(BIN)/python -m benchmarks.layouts
	$(BIN)/python -m benchmarks.family
	$(BIN)/python -m benchmarks.search_speed
	$(BIN)/python -m benchmarks.review_speed
	$(BIN)/python -m benchmarks.board_latency

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[dev,cluster]"
	touch $@ .venv/installed

node_modules/installed: package.json package-lock.json
	npm ci --silent --no-audit --no-fund
	touch $@
