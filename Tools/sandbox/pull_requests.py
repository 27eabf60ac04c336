"""A loopback mock of GitHub's REST API for one repository's pull requests, as `gh` reaches it.

`gh` uses plain HTTP for the host `github.localhost`, and is pointed at the mock as its proxy. The repository is real.
"""

import json
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

Json = dict[str, Any]

HOST = "github.localhost"
ADDRESS = f"http://{HOST}/acme/app"
TOKEN = "mock-token"


class PullRequests(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.repository = Path()
        self.pulls: list[Json] = []
        self.check_runs: list[Json] = []
        self.statuses: list[Json] = []
        self.log = ""
        self.token = TOKEN
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def environment(self) -> dict[str, str]:
        return {
            "GH_HOST": HOST,
            "GH_TOKEN": TOKEN,
            "HTTP_PROXY": f"http://127.0.0.1:{self.server_port}",
            "NO_PROXY": "127.0.0.1",
        }

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def commit_of(self, branch: str) -> str:
        command = ["git", "-C", str(self.repository), "rev-parse", "--verify", "--quiet", f"refs/heads/{branch}"]
        return subprocess.run(command, capture_output=True, text=True, env={"PATH": "/usr/bin:/bin"}).stdout.strip()

    def answer(self, method: str, path: str, query: dict[str, str], body: Json) -> tuple[int, Any]:
        for pull in self.pulls:
            pull["head"]["sha"] = self.commit_of(pull["head"]["ref"])
        if (method, path) == ("GET", "pulls"):
            return 200, [pull for pull in reversed(self.pulls) if pull["head"]["label"] == query["head"]]
        if (method, path) == ("POST", "pulls"):
            return self.create(body)
        if method == "PUT" and (number := re.fullmatch(r"pulls/(\d+)/merge", path)):
            pull = self.pulls[int(number[1]) - 1]
            if body["sha"] != pull["head"]["sha"]:
                return 409, {"message": "Head branch was modified. Review and try the merge again."}
            pull.update(state="closed", merged_at="2026-01-01T00:00:00Z", method=body["merge_method"])
            return 200, {"merged": True}
        if re.fullmatch(r"commits/\w+/check-runs", path):
            return 200, {"total_count": len(self.check_runs), "check_runs": self.check_runs}
        if re.fullmatch(r"commits/\w+/status", path):
            return 200, {"total_count": len(self.statuses), "statuses": self.statuses}
        return 404, {"message": "Not Found"}

    def create(self, body: Json) -> tuple[int, Json]:
        branch, number = body["head"].split(":")[1], len(self.pulls) + 1
        if not (self.commit_of(branch) and self.commit_of(body["base"])):
            return 422, {"message": "Validation Failed", "errors": [{"field": "head", "code": "invalid"}]}
        head = {"label": body["head"], "ref": branch, "sha": self.commit_of(branch)}
        link = f"{ADDRESS}/pull/{number}"
        self.pulls.append(
            {**body, "number": number, "state": "open", "merged_at": None, "head": head, "html_url": link}
        )
        return 201, self.pulls[-1]


class Handler(BaseHTTPRequestHandler):
    server: PullRequests

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        body = json.loads(self.read_body() or "{}")
        path = url.path.removeprefix("/repos/acme/app/")
        if url.path == "/download":
            self.send(200, self.server.log.encode(), {"Content-Type": "text/plain"})
        elif self.headers.get("Authorization") != f"token {self.server.token}":
            self.send_json(401, {"message": "Bad credentials"})
        elif re.fullmatch(r"actions/jobs/\d+/logs", path):
            self.send(302, b"", {"Location": f"http://logs.{HOST}/download"})
        else:
            self.send_json(*self.server.answer(self.command, path, dict(parse_qsl(url.query)), body))

    do_POST = do_PUT = do_GET

    def read_body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def send_json(self, status: int, value: Any) -> None:
        self.send(status, json.dumps(value).encode(), {"Content-Type": "application/json"})

    def send(self, status: int, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
