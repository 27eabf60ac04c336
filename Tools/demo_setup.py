"""The demo's skills, MCP server and marketplace, and sample data for its GitHub and MCP registry mocks."""

import shutil
import sys
from pathlib import Path

from sandbox.client import Client
from sandbox.home import Sandbox

SKILLS = {
    "commit-message": ("Writes a commit message for the staged changes", "1. Read `git diff --staged`.\n2. Say why."),
    "review": ("Reviews a change for mistakes and missing tests", "Read the diff, and list the **risks** first."),
}

PLUGINS = [
    {"name": "greeter", "version": "1.0.0", "category": "productivity", "description": "A demo plugin that greets"},
    {"name": "test-helper", "version": "0.3.0", "category": "testing", "description": "A demo plugin to install"},
    {"name": "docs-helper", "version": "2.1.0", "category": "documentation", "description": "Another demo plugin"},
]

CHANGELOG = """---
description: Writes a changelog from the commits since the last tag
version: 1.2.0
---
# Changelog

Group the commits as in `template.md`.
"""


def write(sandbox: Sandbox, client: Client) -> None:
    """Goes through the API, so that the settings history has something to undo."""
    publish(sandbox)
    for name, (description, steps) in SKILLS.items():
        client.call("POST", "/skills", {"name": name, "description": description, "content": f"{steps}\n"})
    server = shutil.copy(Path(__file__).with_name("sandbox") / "mcp_server.py", sandbox.home)
    client.call("POST", "/mcp", {"name": "demo-server", "command": sys.executable, "args": [str(server)]})
    client.call("POST", "/marketplaces", {"repo": "demo/plugins"})
    client.call("POST", "/plugins/install", {"pluginName": "greeter", "marketplace": "demo-plugins"})


def publish(sandbox: Sandbox) -> None:
    files = {"SKILL.md": CHANGELOG, "template.md": "## Added\n\n## Fixed\n"}
    sandbox.github.publish("demo/changelog", files, description="A demo skill that writes changelogs")
    sandbox.github.publish_marketplace("demo/plugins", "demo-plugins", PLUGINS)
    # Nothing answers there, so checking it shows how a failure looks.
    remote = {"type": "streamable-http", "url": "http://127.0.0.1:9/mcp"}
    sandbox.github.mcp_servers.append(
        {"name": "example.demo/offline", "description": "A demo server that never answers", "remotes": [remote]}
    )
