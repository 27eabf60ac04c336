"""Requests generated from docs/openapi.yaml meet no 500, and no reply outside the reference."""

import re
import subprocess
import sys
from pathlib import Path

from sandbox.home import ROOT

# Routes that start programs, open ports, reach other hosts, never end, or would revoke the test's own token.
LEFT_OUT = re.compile(
    r"""
      ^POST\ .*/(messages|continue|retry|prepare|rewind|truncate|commit|check|install|update|marketplaces|test|input)$
    | ^POST\ .*/(send|suggestion|setup|terminals|connect|tunnel/.*)$
    | /(events|live|chat/stream|chat/ws/.*|skills/search|skills/preview|mcp-registry|plugins/.*able)$
    | ^PUT\ .*/server/remote$
    | ^DELETE\ .*/(devices|plugins|marketplaces)/
    """,
    re.VERBOSE,
)

CONFIG = """
[[operations]]
include-path-regex = "^/api/v1/(sessions|chat/cancel)/"
parameters = { "path.id" = "%(session)s" }

[[operations]]
include-path-regex = "^/api/v1/projects/"
parameters = { "path.id" = "%(project)s" }
"""


def test_generated_requests_get_replies_that_the_reference_describes(server, client, session, tmp_path):
    list(client.chat(session, "Hi"))
    project = client.call("GET", f"/sessions/{session}")["projectId"]
    (tmp_path / "schemathesis.toml").write_text(CONFIG % {"session": session, "project": project})
    left_out = re.sub(r"(?<!\\)\s", "", LEFT_OUT.pattern)
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", ROOT / "docs/openapi.yaml", f"--url={server.url}"),
        f"--header=Authorization: Bearer {client.token}",
        f"--exclude-name-regex={left_out}",
        "--checks=not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
        *("--phases=fuzzing", "--seed=1", "--max-examples=10", "--generation-database=none", "--no-shrink"),
        *("--suppress-health-check=all", "--warnings=off", "--continue-on-failure"),
    ]
    result = subprocess.run(command, cwd=tmp_path, env=server.environment, capture_output=True, text=True, timeout=500)
    assert result.returncode == 0, result.stdout[-20_000:] + result.stderr
    assert int(re.search(r"Tested: (\d+)", result.stdout)[1]) > 60
