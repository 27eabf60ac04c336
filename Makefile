# `make run ARGS=--lan` passes options to the server. So does `make demo`.
ARGS ?=

TOOLS := $(CURDIR)/.tools
BIN := $(TOOLS)/venv/bin
SWIFT_CODE := Package.swift Sources Tests
PYTHON := env PYTHONPATH=$(CURDIR)/Tools $(BIN)/python
STRICT := -Xswiftc -warnings-as-errors -Xcc -Werror

.PHONY: build run demo test test-swift test-browser lint format bench screenshots clean

build:
	@scripts/install-packages build
	swift build --configuration release --product ils

run: build
	@exec .build/release/ils serve $(ARGS)

demo: build
	@scripts/install-tools claude
	@exec $(PYTHON) -m demo $(ARGS)

test: test-swift test-browser

test-swift:
	@scripts/install-packages build test
	@scripts/install-tools claude
	swift build --build-tests $(STRICT)
	scripts/isolate swift test --skip-build --no-parallel $(ARGS)

test-browser:
	@scripts/install-packages build test
	@scripts/install-tools claude test
	swift build --product ils $(STRICT)
	scripts/isolate $(BIN)/pytest $(ARGS)

lint:
	@scripts/install-packages lint
	@scripts/install-tools lint test
	swift format lint --strict --recursive $(SWIFT_CODE)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	cd Web && export DENO_DIR=$(TOOLS)/deno DENO_NO_UPDATE_CHECK=1 && \
		$(BIN)/deno fmt --check && $(BIN)/deno lint && $(BIN)/deno check scripts/app.js
	clang -fsyntax-only -Wall -Wextra -Werror -I Sources/CHostSystem/include -I Sources/CWebAssets/include Sources/C*/*.c
	shellcheck scripts/* .ci/run

format:
	@scripts/install-tools lint
	swift format --in-place --recursive $(SWIFT_CODE)
	$(BIN)/ruff format
	cd Web && DENO_DIR=$(TOOLS)/deno DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt

bench: build
	@scripts/install-tools claude
	scripts/isolate $(PYTHON) -m bench

screenshots: build
	@scripts/install-packages test
	@scripts/install-tools claude test
	scripts/isolate $(PYTHON) -m screenshots docs/images

clean:
	rm -rf .build .tools
