"""Runs the iPhone app's UI test on a new simulator, against the demo server. It needs Xcode."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import demo
from sandbox.home import RELEASE_BUILD, ROOT, Sandbox

DEVICE = os.environ.get("ILS_SIMULATOR", "iPhone 16")
OUTPUT = ROOT / ".build/ui-test"
RESULTS = OUTPUT / "results.xcresult"


@contextmanager
def simulator() -> Iterator[str]:
    """Creates a new simulator, since a used one would be paired already."""
    device = subprocess.check_output(["xcrun", "simctl", "create", "ILS UI test", DEVICE], text=True).strip()
    try:
        subprocess.run(["xcrun", "simctl", "bootstatus", device, "-b"], check=True)
        yield device
    finally:
        subprocess.run(["xcrun", "simctl", "shutdown", device])
        subprocess.run(["xcrun", "simctl", "delete", device])


def xcodebuild(device: str) -> list[str]:
    project = ["-project", str(ROOT / "App/ILS.xcodeproj"), "-scheme", "ILS iPhone"]
    return ["xcodebuild", *project, "-destination", f"id={device}", "-derivedDataPath", str(ROOT / ".build/xcode")]


def main() -> None:
    shutil.rmtree(OUTPUT, ignore_errors=True)
    OUTPUT.mkdir(parents=True)
    with simulator() as device, Sandbox(RELEASE_BUILD) as sandbox:
        # First, since a pairing code lasts only ten minutes.
        subprocess.run([*xcodebuild(device), "-quiet", "build-for-testing"], check=True)
        demo.furnish(sandbox)
        sandbox.start()
        # xcodebuild hands this to the test without its prefix.
        environment = {**os.environ, "TEST_RUNNER_ILS_PAIRING_LINK": sandbox.pairing_link()}
        options = ["-parallel-testing-enabled", "NO", "-resultBundlePath", str(RESULTS)]
        outcome = subprocess.run([*xcodebuild(device), *options, "test-without-building"], env=environment)
    export = ["export", "attachments", "--path", str(RESULTS), "--output-path", str(OUTPUT / "screenshots")]
    subprocess.run(["xcrun", "xcresulttool", *export], check=outcome.returncode == 0)
    sys.exit(outcome.returncode)


if __name__ == "__main__":
    main()
