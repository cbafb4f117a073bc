# Needs Rust, Python 3.10 or later, and make. Everything else is installed under .venv*/.

PYTHON ?= python3
FREE_THREADED_PYTHON ?= python3.14t
# The benchmark's peer needs a JAX that only Python 3.12 and later can install.
BENCH_PYTHON ?= $(shell for python in $(PYTHON) python3.12 python3.13 python3.14 \
	$$(pyenv root 2>/dev/null)/versions/3.*/bin/python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 12))' 2>/dev/null \
	&& echo $$python && break; done)

SOURCES := Cargo.toml Cargo.lock pyproject.toml \
	$(shell find src python -name '*.rs' -o -name '*.py' -o -name '*.pyi' -o -name '*.js' -o -name '*.css')

.PHONY: run test test-oldest test-free-threaded test-integrations test-language lint bench wheel clean

run: .venv/installed
	.venv/bin/python examples/quickstart.py

test: .venv/installed
	cargo test --locked
	.venv/bin/python -m pytest -q

# The Python tests again, on the oldest numpy and Gymnasium that are supported.
test-oldest: .venv-oldest/installed
	.venv-oldest/bin/python -m pytest -q

# The Python tests again without a GIL, which takes a wheel of its own.
test-free-threaded: .venv-free-threaded/created $(SOURCES)
	rm -rf dist-free-threaded
	.venv-free-threaded/bin/maturin build --release --locked --interpreter .venv-free-threaded/bin/python --out dist-free-threaded
	.venv-free-threaded/bin/pip install -q --force-reinstall --no-deps dist-free-threaded/*.whl
	.venv-free-threaded/bin/pip install -q dist-free-threaded/*.whl
	.venv-free-threaded/bin/python -m pytest -q

# Against the real libraries, in a virtualenv each: RLlib pins a Gymnasium of its own.
INTEGRATIONS := trainers rllib notebooks
test-integrations: $(INTEGRATIONS:%=test-%) test-language

$(INTEGRATIONS:%=test-%): test-%: .venv-%/installed
	.venv-$*/bin/python -m pytest -q tests/integrations/$*

# Inspect and TRL share the trainers' PyTorch. These tests fetch a small model from its hub.
test-language: .venv-trainers/installed
	.venv-trainers/bin/python -m pytest -q tests/integrations/language

lint: .venv/installed
	.venv/bin/pip install -q --group lint
	cargo fmt --check
	rustfmt --edition 2024 --check fuzz/files.rs
	PYO3_PYTHON=$(CURDIR)/.venv/bin/python cargo clippy --locked --all-targets --all-features -- -D warnings
	cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy --strict python
	.venv/bin/python -m mypy.stubtest minesweeper._core

bench: .venv-bench/installed
	.venv-bench/bin/python benches/run.py $(SECTIONS)

wheel: dist/built

clean:
	rm -rf .venv .venv-* dist dist-* target

# $(call virtualenv,python,dependency groups)
define virtualenv
$(1) -m venv $(@D)
$(@D)/bin/pip install -q 'pip>=25.1'
$(@D)/bin/pip install -q $(addprefix --group ,$(2))
touch $@
endef

.venv/created: pyproject.toml
	$(call virtualenv,$(PYTHON),build test oracles)

.venv-oldest/created: pyproject.toml
	$(call virtualenv,$(PYTHON),oldest test)

.venv-free-threaded/created: pyproject.toml
	$(call virtualenv,$(FREE_THREADED_PYTHON),build test)

$(INTEGRATIONS:%=.venv-%/created): .venv-%/created: pyproject.toml
	$(call virtualenv,$(PYTHON),$* test $(if $(filter trainers,$*),language))

.venv-bench/created: pyproject.toml
	$(call virtualenv,$(or $(BENCH_PYTHON),$(error set BENCH_PYTHON to Python 3.12 or later)),bench)

dist/built: .venv/created $(SOURCES)
	rm -rf dist
	.venv/bin/maturin build --release --locked --interpreter .venv/bin/python --out dist
	touch $@

# Everything runs against the wheel that users would get.
%/installed: %/created dist/built
	$*/bin/pip install -q --force-reinstall --no-deps dist/*.whl
	$*/bin/pip install -q dist/*.whl
	touch $@
