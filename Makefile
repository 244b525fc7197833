PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
BIN := .venv/bin
DEMO := SCOPA_LOGS_DB=demo/club.duckdb $(BIN)/scopa-logs
SAMPLES := $(addprefix sample_games/,season.jsonl presets spectator.jsonl typed)

.PHONY: demo test histories snapshots messages lint install-check bench bench-logs bench-grades bench-pages bench-diagnosis bench-intervals bench-names bench-reasons bench-bga fuzz

demo: .venv/.synced
	rm -rf demo
	$(DEMO) validate $(SAMPLES)
	$(DEMO) load $(SAMPLES)
	$(DEMO) analyze
	$(DEMO) report --all --html demo/site
	$(DEMO) stats league --event "Generated spring season"
	$(DEMO) report Libeccio
	@echo "The league, the players and the replays are in demo/site/index.html"

test: .venv/.synced
	$(BIN)/python -m compileall -q scopa_logs
	$(BIN)/pytest -n auto --dist worksteal -q

histories: .venv/.synced
	HISTORIES=300 FIRST_HISTORY=$$(date +%s) $(BIN)/pytest -n auto -q \
		-o tmp_path_retention_policy=failed tests/jobs/test_any_history.py

snapshots: .venv/.synced
	$(BIN)/pytest -q tests/cli/test_snapshots.py --snapshot-update

messages: .venv/.synced
	$(BIN)/python -m tests.catalogue

lint: .venv/.synced
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install-check: $(UV)
	UV=$(abspath $(UV)) bash .ci/install-check

bench: .venv/.synced
	$(BIN)/python -m benchmarks.scale

bench-logs bench-grades bench-pages bench-diagnosis bench-intervals bench-names bench-reasons: bench-%: .venv/.synced
	$(BIN)/python -m benchmarks.$*

bench-bga: .venv/.synced
	$(BIN)/python -m benchmarks.board_game_arena

fuzz: .venv/.synced
	$(UV) run --frozen --with atheris python -m tests.fuzz.run

.venv/.synced: pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --all-extras
	$(BIN)/python -m compileall -q scopa_logs
	touch $@

# Some systems ship Python without venv's installer, and there pip itself serves.
.tools/bin/uv:
	($(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv) \
		|| (rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv)
