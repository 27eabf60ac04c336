# `make run ARGS=--lan` passes options to the server. So does `make demo`.
ARGS ?=
PREFIX ?= $(HOME)/.local

TOOLS := $(CURDIR)/.tools
BIN := $(TOOLS)/venv/bin
SWIFT_CODE := Package.swift Sources Tests App Tools/AppCheck Tools/PhoneBench
PYTHON := env PYTHONPATH=$(CURDIR)/Tools $(BIN)/python
SWIFT_TEST := scripts/isolate swift test --skip-build --no-parallel
SECOND_HALF := (Screen|Scenario|SafeWriter|MCP|Plugin|Skill|Settings|ProjectFolder|RefusedChange|SSHLibrary)Tests
PYTEST := scripts/isolate $(BIN)/pytest
NETWORK_PYTEST := scripts/isolate-network $(BIN)/pytest --numprocesses=0 Tests/Network
STRICT := -Xswiftc -warnings-as-errors -Xcc -Werror

.PHONY: build run demo install package test test-build test-swift test-browser test-network test-app-check test-package test-libssh2
.PHONY: lint check-app app ui-test format bench bench-twicc stress screenshots clean

build:
	@scripts/install-packages build
	scripts/build-release

run: build
	@exec .build/release/ils serve $(ARGS)

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -s .build/release/ils "$(DESTDIR)$(PREFIX)/bin/ils"

package:
	@scripts/install-packages build package
	PORTABLE=1 scripts/build-release
	scripts/package

demo: build
	@scripts/install-tools claude
	@exec $(PYTHON) -m demo $(ARGS)

# The tests mostly wait for other programs, so the Python tests and two halves of the Swift tests run side by side.
# The first half reports as it goes, and the others after it. The server is the release build, since it is linked
# differently and is what users run. The three targets below use the debug build, which is quicker to make.
test: export ILS_TEST_SERVER = $(CURDIR)/.build/release/ils
test: build test-build
	@$(PYTEST) >.build/pytest.log 2>&1 & python=$$!; \
		$(NETWORK_PYTEST) >.build/pytest-network.log 2>&1 & network=$$!; \
		$(SWIFT_TEST) --ignore-lock --filter '$(SECOND_HALF)' >.build/swift-test.log 2>&1 & second=$$!; \
		$(SWIFT_TEST) --ignore-lock --skip '$(SECOND_HALF)'; status=$$?; \
		wait $$second || status=1; wait $$python || status=1; wait $$network || status=1; \
		cat .build/swift-test.log .build/pytest-network.log .build/pytest.log; exit $$status

test-swift: test-build
	$(SWIFT_TEST) $(ARGS)

test-browser: test-build
	$(PYTEST) $(ARGS)

test-network: test-build
	$(NETWORK_PYTEST) $(ARGS)

# Plants faults in a copy of the iPhone app, which `check-app` must find.
test-app-check: check-app
	@scripts/install-tools test
	$(PYTEST) Tests/AppCheck

test-build:
	@scripts/install-packages build test
	@scripts/install-tools claude oldest-claude test
	@if command -v micromamba >/dev/null; then scripts/install-from-conda ntfy=2.21.0 bin/ntfy .tools/ntfy; fi
	@if command -v micromamba >/dev/null; then scripts/install-from-conda gitea=1.25.5 bin/gitea .tools/gitea; fi
	swift build --build-tests $(STRICT)

test-libssh2: test-build
	scripts/test-libssh2

test-package: package
	@scripts/install-tools claude test
	$(PYTEST) Tests/Package

lint: check-app
	@scripts/install-packages lint
	@scripts/install-tools claude lint test
	swift format lint --strict --recursive $(SWIFT_CODE)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	cd Web && export DENO_DIR=$(TOOLS)/deno DENO_NO_UPDATE_CHECK=1 && \
		$(BIN)/deno fmt --check && $(BIN)/deno lint && $(BIN)/deno check scripts/app.js scripts/sign-in.js scripts/certificate.js && \
		$(BIN)/deno check scripts/worker.js
	scripts/list-web-assets | diff Sources/CWebAssets/assets.c -
	clang -fsyntax-only -Wall -Wextra -Werror -I Sources/CHostSystem/include -I Sources/CWebAssets/include Sources/C*/*.c
	shellcheck scripts/* .ci/run
	scripts/lint-workflows

check-app:
	@scripts/install-packages build
	scripts/check-app

# Needs Xcode. It signs ad hoc, since an unsigned app cannot use the Keychain.
app:
	for scheme in "ILS iPhone" "ILS iPhone with Push"; do \
		xcodebuild -quiet -project App/ILS.xcodeproj -scheme "$$scheme" -destination "generic/platform=iOS Simulator" \
			-derivedDataPath .build/xcode CODE_SIGN_IDENTITY=- build || exit 1; \
	done

# Needs Xcode.
ui-test: build
	@scripts/install-tools claude
	$(PYTHON) -m ui_test

format:
	@scripts/install-tools lint
	scripts/list-web-assets >Sources/CWebAssets/assets.c
	swift format --in-place --recursive $(SWIFT_CODE)
	$(BIN)/ruff format
	cd Web && DENO_DIR=$(TOOLS)/deno DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt

# `make bench ARGS="history skills"` chooses groups, and ARGS=--help lists the options.
bench: build
	@scripts/install-packages bench test
	@scripts/install-tools claude test
	scripts/build-release PhoneBench
	scripts/isolate $(PYTHON) -m bench $(ARGS)

# Needs Linux and micromamba.
bench-twicc: build
	@scripts/install-tools claude test
	@scripts/install-twicc
	scripts/isolate unshare --net --map-root-user sh -c 'PATH=$$PATH:/usr/sbin; ip link set lo up && $(PYTHON) -m bench twicc $(ARGS)'

# Linux only. The mount namespace holds the disk that is filled.
stress: build
	@scripts/install-tools claude test
	scripts/isolate unshare --mount $(PYTHON) -m stress $(ARGS)

screenshots: build
	@scripts/install-packages test
	@scripts/install-tools claude test
	scripts/isolate $(PYTHON) -m screenshots docs/images

clean:
	rm -rf .build .tools dist
