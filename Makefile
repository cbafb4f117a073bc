# Needs Rust, Python 3.10 or later, and make. Everything else is installed under .venv*/.

PYTHON ?= python3
FREE_THREADED_PYTHON ?= python3.14t
# The benchmark's peer needs a JAX that only Python 3.12 and later can install.
BENCH_PYTHON ?= $(shell for python in $(PYTHON) python3.12 python3.13 python3.14 \
	$$(pyenv root 2>/dev/null)/versions/3.*/bin/python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 12))' 2>/dev/null \
	&& echo $$python && break; done)
PORT ?= 8000
# The folder for conda-forge's Rust, Emscripten and node. Set to nothing, those on PATH are used.
WASM_TOOLS ?= .venv-wasm
WITH_WASM_TOOLS = $(if $(WASM_TOOLS),PATH="$(abspath $(WASM_TOOLS))/bin:$$PATH")

UNOPTIMISED := --config profile.dev.package.minesweeper.opt-level=0
GENERATED_STUB = $$(find target/stubs -name '*.pyi')
UV := .venv-uv/bin/uv
NOTICES := THIRD-PARTY-LICENSES.yml
SOURCES := Cargo.toml Cargo.lock pyproject.toml $(NOTICES) \
	$(shell find src python -name '*.rs' -o -name '*.py' -o -name '*.pyi' -o -name '*.js' -o -name '*.css' \
		-o -name '*.pt')

# The last step of the wheel's build keeps to one core, so the Rust tests run beside it.
ifeq ($(MAKECMDGOALS),test)
MAKEFLAGS += --jobs=2
endif
# Cargo counts its own jobs, and would warn that it cannot share make's.
unexport MAKEFLAGS MFLAGS
# uv installs no bytecode, so without a cache every test's subprocess would compile numpy again.
unexport PYTHONDONTWRITEBYTECODE

INTEGRATIONS := test-trainers test-language test-jax test-rllib test-notebooks
.PHONY: run wheel docs site test test-rust test-python test-oldest test-free-threaded test-integrations \
	test-jax-oldest $(INTEGRATIONS) serve test-docs test-pyodide test-site test-site-firefox \
	lint lint-rust lint-python licenses lint-licenses stubs lint-stubs bench clean

run: .venv/installed
	.venv/bin/python examples/quickstart.py

wheel: dist/built

# The manual, whose first page is manual/docs/index.html.
docs: manual/.buildinfo

# The manual, the lessons and the game as a static site, which needs micromamba. See docs/guides/teaching.md.
site: site/index.html

serve: site/index.html
	$(PYTHON) -m http.server --bind 127.0.0.1 --directory site $(PORT)

test: test-python test-rust

# The crate is optimised once, with its tests. The few examples in its comments need no speed.
test-rust:
	cargo test --locked --tests --features training
	cargo test --locked --doc $(UNOPTIMISED)

test-python: .venv/installed
	.venv/bin/python -m pytest -q -n auto --dist worksteal

# The tests of the parts that lean on numpy or Gymnasium, on the oldest that are supported.
test-oldest: .venv-oldest/installed
	.venv-oldest/bin/python -m pytest -q $(addprefix tests/,batch bindings display episode game rl \
		format/test_printed_boards.py format/test_storage.py llm/test_text_env.py test_docs.py)

# The tests of the bindings, threads and signals, without a GIL. That takes a wheel of its own.
test-free-threaded: .venv-free-threaded/created dist-free-threaded/built
	$(call install,.venv-free-threaded,dist-free-threaded)
	.venv-free-threaded/bin/python -c 'import sys, minesweeper; sys.exit(sys._is_gil_enabled())'
	.venv-free-threaded/bin/python -m pytest -q tests/bindings -k 'not memory'
	.venv-free-threaded/bin/python -m pytest -q tests/proof tests/rl tests/solver \
		-k 'ctrl_c or thread or split'

# Against the real libraries. RLlib and gymnax each pin a Gymnasium, so each has its own virtualenv.
test-integrations: $(INTEGRATIONS) test-jax-oldest
test-trainers test-language: .venv-trainers/installed
test-jax: .venv-jax/installed
test-rllib: .venv-rllib/installed
test-notebooks: .venv-notebooks/installed .venv-vscode/created
$(INTEGRATIONS): test-%:
	$(<D)/bin/python -m pytest -q --durations=5 tests/integrations/$*

test-jax-oldest: .venv-jax-oldest/installed
	$(<D)/bin/python -m pytest -q tests/integrations/jax/test_jax_strictness.py

test-docs: manual/.buildinfo .venv-publishing/installed
	.venv-publishing/bin/python -m pytest -q tests/integrations/docs

# The engine's tests under Pyodide, in node.
test-pyodide: .venv/installed .venv-pyodide/created site/index.html
	$(WITH_WASM_TOOLS) .venv/bin/python -m pytest -q --durations=5 tests/integrations/pyodide

test-site: .venv-notebooks/installed site/index.html .venv-site-0.3.0/site/index.html
	.venv-notebooks/bin/python -m pytest -q --durations=5 tests/integrations/site

# Only the tests that turn on the browser itself: its layout, storage and locks.
test-site-firefox: .venv-notebooks/installed .venv-firefox/created site/index.html
	BROWSER=firefox PYTHONPATH=.venv-firefox .venv-notebooks/bin/python -m pytest -q \
		tests/integrations/site -k 'laptop or reload_a or one_tab'

lint: lint-rust lint-python lint-licenses lint-stubs

lint-rust: .venv/created
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	PYO3_PYTHON=$(CURDIR)/.venv/bin/python cargo clippy --locked --all-targets --all-features -- -D warnings
	cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings

lint-python: .venv-lint/installed
	.venv-lint/bin/ruff check
	.venv-lint/bin/ruff format --check
	.venv-lint/bin/mypy --strict python

# The types and docstrings of the native members, for editors. They are taken from the wheel's build.
stubs: target/stubs/built
	cp $(GENERATED_STUB) python/minesweeper/_core.pyi

lint-stubs: target/stubs/built
	diff python/minesweeper/_core.pyi $(GENERATED_STUB) || { echo 'Run: make stubs'; exit 1; }

target/stubs/built: .venv/created dist/built
	.venv/bin/maturin generate-stubs -q --profile release --locked --interpreter .venv/bin/python --out $(@D)
	touch $@

# The notices of the crates in the wheel. Run this after a change to Cargo.lock. Where the tool
# writes NOT FOUND, paste in the text from the crate's own files, which later runs will keep.
BUNDLE_LICENSES := .venv-licenses/bin/cargo-bundle-licenses
bundle_licenses = RUST_LOG=error $(BUNDLE_LICENSES) --features python --prefer MIT --format yaml \
	--previous $(NOTICES)

licenses: $(BUNDLE_LICENSES)
	$(bundle_licenses) --output $(NOTICES)
	! grep -n 'NOT FOUND' $(NOTICES)

lint-licenses: $(BUNDLE_LICENSES)
	$(bundle_licenses) | diff $(NOTICES) - || { echo 'Run make licenses.'; exit 1; }
	! grep -n 'NOT FOUND' $(NOTICES)

$(BUNDLE_LICENSES):
	cargo install -q --debug --locked --root .venv-licenses cargo-bundle-licenses@5.0.0

ifdef AGAINST
bench: .venv/installed
	.venv/bin/python benches/compare.py $(AGAINST) $(addprefix --only ,$(SECTIONS))
else
bench: .venv-bench/installed
	.venv-bench/bin/python benches/run.py $(SECTIONS)
endif

clean:
	rm -rf .venv .venv-* dist dist-* manual site target

# uv downloads PyTorch once for all the virtualenvs, and links it into each.
$(UV):
	$(PYTHON) -m venv .venv-uv
	.venv-uv/bin/pip install -q 'uv>=0.8'

# $(call virtualenv,python,dependency groups)
define virtualenv
$(UV) venv -q --clear --python $(1) $(@D)
$(UV) pip install -q --python $(@D)/bin/python $(addprefix --group ,$(2))
touch $@
endef

.venv/created: pyproject.toml | $(UV)
	$(call virtualenv,$(PYTHON),build test oracles)

.venv-trainers/created: pyproject.toml | $(UV)
	$(call virtualenv,$(PYTHON),build test trainers language)

$(patsubst %,.venv-%/created,oldest jax jax-oldest rllib notebooks lint): .venv-%/created: pyproject.toml | $(UV)
	$(call virtualenv,$(PYTHON),$* test)

.venv-site/created: pyproject.toml web/requirements.txt | $(UV)
	$(call virtualenv,$(PYTHON),build site)
	$(UV) pip install -q --python $(@D)/bin/python anywidget --constraint web/requirements.txt

.venv-docs/created: pyproject.toml | $(UV)
	$(call virtualenv,$(PYTHON),docs)

.venv-docs/node_modules: .venv-docs/created
	$(WITH_WASM_TOOLS) npm install --silent --prefix $(@D) minisearch@7.2.0
	touch $@

.venv-publishing/created: pyproject.toml | $(UV)
	$(call virtualenv,$(PYTHON),build test publishing)

# Release 0.3.0's first page and lessons in its own JupyterLite, for a test to deploy the site over.
.venv-site-0.3.0/site/index.html: | $(UV)
	$(UV) venv -q --clear --python $(PYTHON) .venv-site-0.3.0
	$(UV) pip install -q --python .venv-site-0.3.0/bin/python jupyterlite-core==0.8.8 \
		jupyterlite-pyodide-kernel==0.8.8 jupyter-server
	cp -R tests/fixtures/site-v1/lite .venv-site-0.3.0
	cd .venv-site-0.3.0/lite && ../bin/jupyter-lite build --no-sourcemaps --output-dir ../site/lite >/dev/null
	cp tests/fixtures/site-v1/*.* $(@D)

# Pure Python, in a folder for each thing that a test under Pyodide may be given.
.venv-pyodide/created: | $(UV)
	$(UV) pip install -q --python $(PYTHON) --target $(@D)/pytest pytest
	for version in 1.2.2 1.4.0; do \
		$(UV) pip install -q --python $(PYTHON) --target $(@D)/gymnasium-$$version --no-deps \
		gymnasium==$$version cloudpickle farama-notifications typing-extensions || exit; done
	touch $@

# VS Code's two widget managers with the loader that they expect, and the ipywidgets of the older.
.venv-vscode/created: | $(UV)
	$(UV) pip install -q --python $(PYTHON) --target $(@D)/ipywidgets7 --no-deps \
		'ipywidgets==7.*' ipython-genutils
	cd $(@D) && for archive in $$(npm pack --silent requirejs@2.3.7 \
		@vscode/jupyter-ipywidgets7@2.0.4 @vscode/jupyter-ipywidgets8@1.0.9); do \
		mkdir -p $${archive%-*} && tar -xzf $$archive -C $${archive%-*} --strip-components=1 || exit; done
	touch $@

# Playwright 1.66 sends a command that Firefox 153 does not know.
.venv-firefox/created: | $(UV)
	$(UV) pip install -q --python $(PYTHON) --target $(@D) 'playwright==1.60.*'
	touch $@

.venv-wasm/bin/emcc:
	micromamba create -q -y -p "$(CURDIR)/.venv-wasm" --override-channels -c conda-forge \
		rust=1.93.1 rust-std-wasm32-unknown-emscripten=1.93.1 emscripten=4.0.9 python=3.14

.venv-free-threaded/created: pyproject.toml | $(UV)
	$(call virtualenv,$(FREE_THREADED_PYTHON),build free-threaded)

.venv-bench/created: pyproject.toml | $(UV)
	$(call virtualenv,$(or $(BENCH_PYTHON),$(error set BENCH_PYTHON to Python 3.12 or later)),bench)

# $(call wheel,Cargo's options), with the virtualenv that is the first prerequisite
define wheel
rm -rf $(@D)
$(<D)/bin/maturin build $(1) --locked --interpreter $(<D)/bin/python --out $(@D)
touch $@
endef

dist/built: .venv/created $(SOURCES)
	$(call wheel,--release)

# Unoptimised, this builds several times sooner, and has every assertion on in the bindings.
dist-free-threaded/built: .venv-free-threaded/created $(SOURCES)
	$(call wheel,$(UNOPTIMISED))

# Rust's messages name their source files, so the crates' folder on this machine is cut from those.
# conda-forge's binaryen is too old for its Emscripten, which does not run binaryen at -O1.
dist-wasm/built: .venv-site/created $(SOURCES) .cargo/config.toml | $(WASM_TOOLS:%=%/bin/emcc)
	rm -rf $(@D)
	$(WITH_WASM_TOOLS) cargo fetch -q --locked
	$(WITH_WASM_TOOLS) MATURIN_PYEMSCRIPTEN_PLATFORM_VERSION=2026_0 \
		CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS="$$(printf -- '--remap-path-prefix=%s= ' \
			$${CARGO_HOME:-~/.cargo}/registry/src/*)" \
		.venv-site/bin/maturin build --release --locked --target wasm32-unknown-emscripten \
		--interpreter python3.14 --target-dir target/wasm --out $(@D) $(if $(WASM_TOOLS),-- -Clink-arg=-O1)
	touch $@

MANUAL := $(wildcard *.md examples/*.py examples/*/*.py benches/*.py) \
	$(shell find docs web/manual -type f -not -name '*.pyc')

# A warning fails the build.
manual/.buildinfo: .venv-docs/installed .venv-docs/node_modules $(MANUAL)
	rm -rf $(@D)
	.venv-docs/bin/sphinx-build -q -W -E -c web/manual -d .venv-docs/doctrees . $(@D) \
		|| { rm -f $@; exit 1; }

site/index.html: .venv-site/created dist-wasm/built manual/.buildinfo \
		$(wildcard web/*.* web/*/*.* examples/*.ipynb)
	$(WITH_WASM_TOOLS) .venv-site/bin/python web/build.py

# $(call install,virtualenv,the wheel's folder)
install = $(UV) pip install -q --python $(1)/bin/python --reinstall-package minesweeper-rs $(2)/*.whl

# The tests run against the wheel that users would get.
%/installed: %/created dist/built
	$(call install,$*,dist)
	touch $@
