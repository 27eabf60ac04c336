"""What `make package` leaves, and the library, as a stranger gets them."""

import json
import re
import subprocess
import sys
import tarfile

import pytest

from sandbox.history import Transcript
from sandbox.home import ROOT, Sandbox

DIST = ROOT / "dist"

MANIFEST = """// swift-tools-version: 6.1
import PackageDescription

let package = Package(
    name: "Asker", platforms: [.macOS(.v14)],
    dependencies: [.package(url: %s, from: "1.0.0")],
    targets: [.executableTarget(name: "Asker", dependencies: [.product(name: "ILSKit", package: "ils")])])
"""

PROGRAM = """import Foundation
import ILSKit

let client = ILSClient(address: URL(string: CommandLine.arguments[1])!, token: CommandLine.arguments[2])
let session = try await client.createSession(path: "~/code/app", trust: true)
for try await update in client.chat("What does this project do?", in: session.id) {
    if case .event(.streamEvent(.text(let text))) = update { print(text, terminator: "") }
}
"""


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    [archive] = DIST.glob("ils-*.tar.gz")
    folder = tmp_path_factory.mktemp("elsewhere")
    with tarfile.open(archive) as contents:
        assert {name.split("/")[0] for name in contents.getnames()} == {archive.name.removesuffix(".tar.gz")}
    output("tar", "-xzf", archive, "-C", folder)
    [program] = folder.glob("*/ils")
    return program


@pytest.fixture
def server(unpacked):
    with Sandbox(unpacked) as sandbox:
        yield sandbox


def test_the_archive_chats_and_serves_its_pages(server):
    server.start()
    client = server.client()
    session = client.call("POST", "/sessions", {"path": str(server.project), "trust": True})["id"]
    deltas = [event["delta"]["text"] for event in client.chat(session, "Hi") if event["type"] == "streamEvent"]
    assert "".join(deltas) == "Hello from the mock."
    page = output("curl", "--silent", "--fail", f"{server.url}/pair")
    assert "import" in output("curl", "--silent", "--fail", server.url + re.search(r"/assets/\w+/app\.js", page)[0])


def test_the_archive_knows_time_zones_and_accents(server):
    """Both come from parts of Foundation that a static link could leave out."""
    transcript = Transcript(server.home / ".claude", server.project, start=1_780_000_000)  # 20:26 UTC on May 28
    transcript.prompt("Déjà vu")
    transcript.reply("Again.")
    transcript.save()
    server.start()
    client = server.client()
    while not client.call("GET", "/server/status")["index"]["complete"]:
        pass
    days = [client.call("GET", f"/usage?by=day&timeZone={zone}")["groups"][0]["key"] for zone in ("UTC", "Asia/Tokyo")]
    assert days == ["2026-05-28", "2026-05-29"]
    assert client.call("GET", "/search?q=deja")["total"] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="macOS has Swift's libraries itself")
def test_the_archive_needs_no_toolchain_and_brings_the_rarer_libraries(unpacked):
    libraries = output("ldd", unpacked)
    assert not re.search(r"swift|Foundation|not found", libraries) and str(ROOT) not in libraries
    assert f"{unpacked.parent}/libmicrohttpd" in libraries
    notices = " ".join(notice.name for notice in unpacked.parent.glob("licenses/*"))
    assert all(library in notices for library in ("swift", "icu", "microhttpd"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has glibc")
def test_nothing_needs_a_glibc_newer_than_ubuntu_22_04s(unpacked):
    needed = set(re.findall(r"GLIBC_(\S+)", output("objdump", "-p", unpacked, *unpacked.parent.glob("lib*"))))
    assert (
        needed and {version for version in needed if not re.fullmatch(r"2\.([12]?\d|3[0-5])(\.\d+)?", version)} == set()
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a .deb")
def test_the_deb_depends_on_the_package_of_every_library_that_it_loads(tmp_path):
    [package] = DIST.glob("ils_*.deb")
    output("dpkg-deb", "--extract", package, tmp_path)
    depends = {entry.split()[0] for entry in output("dpkg-deb", "--field", package, "Depends").split(",")}
    needed = re.findall(r"NEEDED\s+(\S+)", output("objdump", "-p", tmp_path / "usr/bin/ils"))
    unbundled = [library for library in needed if not (tmp_path / "usr/lib/ils" / library).exists()]
    owners = {output("dpkg-query", "--search", f"*/{library}").split(":")[0] for library in unbundled}
    assert len(owners) > 5 and owners <= depends and not any("cmark" in name for name in depends)
    with Sandbox(tmp_path / "usr/bin/ils") as sandbox:
        assert sandbox.run("--version").stdout.split() == ["ils", output("dpkg-deb", "-f", package, "Version").strip()]


def test_another_package_builds_on_ilskit_by_its_git_address(server, tmp_path):
    # By a version, since SwiftPM lets a branch do things that a release may not.
    output("git", "clone", "--quiet", ROOT, tmp_path / "ils")
    output("git", "tag", "--force", "1.0.0", cwd=tmp_path / "ils")
    asker = tmp_path / "asker"
    (asker / "Sources/Asker").mkdir(parents=True)
    (asker / "Package.swift").write_text(MANIFEST % json.dumps((tmp_path / "ils").as_uri()))
    (asker / "Sources/Asker/main.swift").write_text(PROGRAM)
    output("swift", "build", "--disable-dependency-cache", "--product", "Asker", cwd=asker)
    server.start()
    said = output(asker / ".build/debug/Asker", server.url, server.client().token, env=server.environment, timeout=60)
    assert said == "Hello from the mock."
