# `make run ARGS=--lan` passes options to the server. So does `make demo`.
ARGS ?=
PREFIX ?= $(HOME)/.local

TOOLS := $(CURDIR)/.tools
BIN := $(TOOLS)/venv/bin
SWIFT_CODE := Package.swift Sources Tests App Tools/AppCheck
PYTHON := env PYTHONPATH=$(CURDIR)/Tools $(BIN)/python
STRICT := -Xswiftc -warnings-as-errors -Xcc -Werror

.PHONY: build run demo test test-swift test-browser lint check-app app format install bench screenshots clean

build:
	@scripts/install-packages build
	swift build --configuration release --product ils

run: build
	@exec .build/release/ils serve $(ARGS)

install: build
	install -d "$(PREFIX)/bin"
	install .build/release/ils "$(PREFIX)/bin/ils"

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

lint: check-app
	@scripts/install-packages lint
	@scripts/install-tools claude lint test
	swift format lint --strict --recursive $(SWIFT_CODE)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	cd Web && export DENO_DIR=$(TOOLS)/deno DENO_NO_UPDATE_CHECK=1 && \
		$(BIN)/deno fmt --check && $(BIN)/deno lint && $(BIN)/deno check scripts/app.js
	clang -fsyntax-only -Wall -Wextra -Werror -I Sources/CHostSystem/include -I Sources/CWebAssets/include Sources/C*/*.c
	shellcheck scripts/* .ci/run
	scripts/lint-workflows

check-app:
	scripts/check-app

# Needs Xcode.
app:
	xcodebuild -quiet -project App/ILS.xcodeproj -scheme "ILS iPhone" -destination "generic/platform=iOS Simulator" \
		-derivedDataPath .build/xcode CODE_SIGNING_ALLOWED=NO build

format:
	@scripts/install-tools lint
	swift format --in-place --recursive $(SWIFT_CODE)
	$(BIN)/ruff format
	cd Web && DENO_DIR=$(TOOLS)/deno DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt

# `make bench ARGS="history skills"` chooses groups, and ARGS=--help lists the options.
bench: build
	@scripts/install-packages bench test
	@scripts/install-tools claude test
	scripts/isolate $(PYTHON) -m bench $(ARGS)

screenshots: build
	@scripts/install-packages test
	@scripts/install-tools claude test
	scripts/isolate $(PYTHON) -m screenshots docs/images

clean:
	rm -rf .build .tools
