PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
ENV := .venv/installed
NOTEBOOKS = $(wildcard book/*.ipynb book/*/*.ipynb)

.PHONY: book serve lab pdf test lint browser refresh results bench lock

book: $(ENV) ## Build the HTML book in _build/html
	$(BIN)/jupyter-book build . --warningiserror

serve: book ## Show it at http://localhost:8000
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

lab: $(ENV) ## Open the notebooks; stored figures show only in trusted ones
	$(BIN)/jupyter trust $(NOTEBOOKS)
	$(BIN)/jupyter lab book/index.ipynb --ServerApp.root_dir=.

pdf: book browser ## Print the whole book to _build/keep-them-guessing.pdf
	$(BIN)/python -m book._tools.pdf

test: lint book browser ## Every check
	$(BIN)/pytest -n 2 --dist loadscope --nbval --nbval-current-env $(NOTEBOOKS)
	$(BIN)/pytest -n 2 --dist worksteal

lint: $(ENV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

browser: $(ENV)
	@command -v chromium >/dev/null || \
	if [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; \
	then apt-get update -qq && apt-get install -y -qq chromium; \
	else $(BIN)/playwright install chromium; fi

refresh: $(ENV) ## Rerun the notebooks (or ONLY=...) and store their outputs
	$(BIN)/python -m book._tools.refresh $(ONLY)

results: $(ENV) ## Rerun the long studies (or ONLY=...) and store their results
	$(BIN)/python -m gamelib.experiments.results $(ONLY)

bench: book browser ## Time everything (or ONLY=...) beside its peers, in an environment of its own
	@command -v lrsnash >/dev/null || { echo "The benchmarks need lrsnash, from lrslib."; exit 1; }
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python -m pip install --quiet --requirement requirements.txt
	.venv-bench/bin/python -m pip install --quiet --group bench
	for topic in $(or $(ONLY),equilibria trees cambio fish interfaces notebooks live); \
	do .venv-bench/bin/python -m benchmarks.$$topic || exit; done

lock: ## Pin requirements.txt to pyproject.toml; needs uv
	uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header \
		--no-annotate --extra cluster --group book --group test --output-file requirements.txt
	echo "-e ." >> requirements.txt

$(ENV): requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	touch $@
