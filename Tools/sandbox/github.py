"""A loopback mock of GitHub's search, its git hosting, and the MCP registry.

It keeps to what GitHub documents: a code search needs a token and gives no stars. The repositories are real, and
`git http-backend` serves them.

For tests in other languages: `python github.py FOLDER` prints the port. There, POST /control/publish takes the
arguments of `publish`, POST /control/set sets attributes, and GET /control/requests lists the calls so far.
"""

import base64
import json
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

Json = dict[str, Any]

TOKEN = "mock-token"
HOLD_LIMIT_SECONDS = 70


class GitHub(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.repositories: dict[str, Json] = {}
        # Records in the registry's server.json format.
        self.mcp_servers: list[Json] = []
        # While above 0, the API says that its quota is used up for this many seconds.
        self.limited_seconds = 0
        # While true, clones wait.
        self.holds_clones = False
        self.requests: list[str] = []
        self.git_environment = {"PATH": "/usr/bin:/bin", "HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1"}
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def environment(self) -> dict[str, str]:
        """The environment variables that point ILS at this mock."""
        address = f"http://127.0.0.1:{self.server_port}"
        return dict.fromkeys(["ILS_GITHUB_API", "ILS_GITHUB_URL", "ILS_MCP_REGISTRY"], address)

    def close(self) -> None:
        self.holds_clones = False
        self.shutdown()
        self.server_close()

    def publish(
        self,
        repository: str,
        files: dict[str, str],
        links: dict[str, str] | None = None,
        stars: int = 0,
        description: str | None = None,
        private: bool = False,
    ) -> None:
        """Commits files to `owner/name`, which is made if need be. One that starts with #! is executable."""
        folder = self.folder / f"{repository}.git"
        for name in [*files, *(links or {})]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text)
            (folder / name).chmod(0o755 if text.startswith("#!") else 0o644)
        for name, target in (links or {}).items():
            (folder / name).symlink_to(target)
        author = ["-c", "user.name=Mock", "-c", "user.email=mock@example.invalid"]
        for arguments in (["init", "-b", "main"], ["add", "-A"], [*author, "commit", "-m", "Publish"]):
            subprocess.run(["git", *arguments], cwd=folder, env=self.git_environment, check=True, capture_output=True)
        self.repositories[repository] = {
            "full_name": repository,
            "description": description,
            "private": private,
            "stargazers_count": stars,
            "pushed_at": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        }

    def publish_marketplace(self, repository: str, name: str, plugins: list[Json], stars: int = 0) -> None:
        """Each plugin is its catalog entry, with at least a `name` and a `version`. It gets one skill, `greet`."""
        entries = [{**plugin, "source": f"./{plugin['name']}"} for plugin in plugins]
        files = {
            ".claude-plugin/marketplace.json": json.dumps({"name": name, "owner": {"name": "Dev"}, "plugins": entries})
        }
        for plugin in plugins:
            manifest = {"name": plugin["name"], "version": plugin["version"]}
            files[f"{plugin['name']}/.claude-plugin/plugin.json"] = json.dumps(manifest)
            files[f"{plugin['name']}/skills/greet/SKILL.md"] = "---\ndescription: Greets the user\n---\nSay hello.\n"
        self.publish(repository, files, stars=stars)

    def skills(self, repository: str) -> dict[str, str]:
        folder = self.folder / f"{repository}.git"
        files = sorted(file for file in folder.rglob("SKILL.md") if not file.is_symlink())
        return {str(file.relative_to(folder)): file.read_text() for file in files}


class Handler(BaseHTTPRequestHandler):
    server: GitHub

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        action = self.path.removeprefix("/control/")
        if action in ("publish", "publish_marketplace"):
            getattr(self.server, action)(**json.loads(body))
        elif action == "set":
            vars(self.server).update(json.loads(body))
        else:
            return self.serve_git(body)
        self.send_json(200, {})

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        if address.path == "/control/requests":
            return self.send_json(200, self.server.requests)
        self.server.requests.append(self.path)
        if ".git/" in address.path:
            self.serve_git(b"")
        elif address.path == "/v0.1/servers":
            self.serve_registry(dict(parse_qsl(address.query)))
        else:
            self.serve_api(address.path, dict(parse_qsl(address.query)))

    def serve_api(self, path: str, query: dict[str, str]) -> None:
        login = self.headers.get("Authorization")
        if self.server.limited_seconds:
            reset = str(int(time.time()) + self.server.limited_seconds)
            headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": reset}
            self.send_json(403, {"message": "API rate limit exceeded"}, headers)
        elif login != f"Bearer {TOKEN}" and (login or path == "/search/code"):
            self.send_json(401, {"message": "Bad credentials" if login else "Requires authentication"})
        elif path in ("/search/code", "/search/repositories"):
            self.serve_search(path == "/search/code", query)
        elif repository := self.server.repositories.get(path.removeprefix("/repos/")):
            self.send_json(200, repository)
        else:
            self.send_json(404, {"message": "Not Found"})

    def serve_search(self, is_code: bool, query: dict[str, str]) -> None:
        words = re.findall(r'"([^"]*)"', query["q"].lower())
        items: list[Json] = []
        for name, repository in self.server.repositories.items():
            skills = self.server.skills(name)
            if is_code:
                brief = {"full_name": name, "description": repository["description"]}
                found = [path for path, text in skills.items() if all(word in (path + text).lower() for word in words)]
                items += [{"name": "SKILL.md", "path": path, "repository": brief} for path in found]
            elif all(word in f"{name} {repository['description']} {list(skills)}".lower() for word in words):
                items.append(repository)
        size = int(query.get("per_page", 30))
        start = (int(query.get("page", 1)) - 1) * size
        self.send_json(200, {"total_count": len(items), "incomplete_results": False, "items": items[start:][:size]})

    def serve_registry(self, query: dict[str, str]) -> None:
        found = [
            server for server in self.server.mcp_servers if query.get("search", "").lower() in server["name"].lower()
        ]
        start, size = int(query.get("cursor", 0)), int(query.get("limit", 30))
        page = [{"server": server} for server in found[start:][:size]]
        more = {"nextCursor": str(start + size)} if start + size < len(found) else {}
        self.send_json(200, {"servers": page, "metadata": {"count": len(page), **more}})

    def serve_git(self, body: bytes) -> None:
        deadline = time.monotonic() + HOLD_LIMIT_SECONDS
        while self.server.holds_clones and time.monotonic() < deadline:
            time.sleep(0.01)
        address = urlsplit(self.path)
        repository = self.server.repositories.get(address.path[1:].partition(".git/")[0])
        login = "Basic " + base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()
        if not repository or (repository["private"] and self.headers.get("Authorization") != login):
            return self.send(401, {"WWW-Authenticate": 'Basic realm="GitHub"'}, b"")
        environment = {
            **self.server.git_environment,
            "GIT_PROJECT_ROOT": str(self.server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": address.path,
            "QUERY_STRING": address.query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        output = subprocess.run(["git", "http-backend"], input=body, env=environment, capture_output=True).stdout
        head, _, content = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self.send(int(headers.pop("Status", "200").split()[0]), headers, content)

    def send_json(self, status: int, value: Any, headers: dict[str, str] | None = None) -> None:
        self.send(status, {"Content-Type": "application/json", **(headers or {})}, json.dumps(value).encode())

    def send(self, status: int, headers: dict[str, str], body: bytes) -> None:
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        # A clone that was held for too long has given up.
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(body)


if __name__ == "__main__":
    print(GitHub(Path(sys.argv[1])).server_port, flush=True)
    # Exits when the parent process closes stdin.
    sys.stdin.read()
