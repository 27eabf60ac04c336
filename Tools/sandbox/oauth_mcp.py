"""An MCP server over HTTP that wants an OAuth login, and is its own authorization server."""

import hashlib
import json
import secrets
import threading
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from sandbox.mcp_server import result_of


class OAuthServer(ThreadingHTTPServer):
    """With `only_localhost`, it refuses every other redirect address, as many providers do."""

    def __init__(self, only_localhost: bool = False) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.only_localhost = only_localhost
        self.token = secrets.token_hex()
        self.challenges: dict[str, str] = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    server: OAuthServer

    def log_message(self, *_: Any) -> None:
        pass

    def send(self, status: int, body: object = None, **headers: str) -> None:
        data = b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self) -> None:
        url, address = self.server.url, urlsplit(self.path)
        if address.path.startswith("/.well-known/oauth-protected-resource"):
            self.send(200, {"resource": f"{url}/mcp", "authorization_servers": [url]})
        elif address.path == "/.well-known/oauth-authorization-server":
            endpoints = {f"{name}_endpoint": f"{url}/{name}" for name in ("authorization", "token", "registration")}
            methods = {"response_types_supported": ["code"], "code_challenge_methods_supported": ["S256"]}
            self.send(200, {"issuer": url, **endpoints, **methods})
        elif address.path == "/authorization":
            query, code = dict(parse_qsl(address.query)), secrets.token_hex()
            self.server.challenges[code] = query["code_challenge"]
            self.send(302, Location=f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}")
        else:
            self.send(405)

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if self.path == "/registration":
            self.register(json.loads(body))
        elif self.path == "/token":
            self.exchange(dict(parse_qsl(body)))
        elif self.headers["Authorization"] != f"Bearer {self.server.token}":
            metadata = f"{self.server.url}/.well-known/oauth-protected-resource"
            self.send(401, WWW_Authenticate=f'Bearer resource_metadata="{metadata}"')
        elif "id" in (request := json.loads(body)):
            self.send(200, {"jsonrpc": "2.0", "id": request["id"], "result": result_of(request["method"])})
        else:
            self.send(202)

    def register(self, client: dict[str, Any]) -> None:
        if self.server.only_localhost and {urlsplit(uri).hostname for uri in client["redirect_uris"]} != {"localhost"}:
            self.send(400, {"error": "invalid_redirect_uri"})
        else:
            self.send(201, {**client, "client_id": secrets.token_hex()})

    def exchange(self, form: dict[str, str]) -> None:
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        if self.server.challenges.pop(form.get("code", ""), None) == urlsafe_b64encode(digest).decode().rstrip("="):
            self.send(200, {"access_token": self.server.token, "token_type": "Bearer", "expires_in": 3600})
        else:
            self.send(400, {"error": "invalid_grant"})
